"""A group's own table, and the page that takes it."""

from tests.groups.cast import soup

FLATS = (
    "Flat\tPrice per night\tBedrooms\tFeatures\tLink\n"
    "Harbour loft\t€240\t2\twifi, balcony\thttps://flats.example/1\n"
    "Garden house\t€95\t3\twifi, garden\thttps://flats.example/2\n"
    "Attic\t€80\t1\twifi\t\n"
    "Old mill\t€150\t4\tgarden\t\n"
)
_LISTS = {"out": "[name=out][checked]", "sum": "[name=sum]"}


def fields_of(page):
    """What a browser would send from the page as it stands."""
    fields = {field["name"]: field.get("value", "") for field in page.select("input[type=hidden]")}
    fields |= {field["name"]: field["value"] for field in page.select(".doubts input")}
    fields |= {name: [f["value"] for f in page.select(s)] for name, s in _LISTS.items()}
    fields |= {option.parent["name"]: option["value"] for option in page.select("[selected]")}
    return fields | {"cells": page.select_one("[name=cells]").text.removeprefix("\n")}


def open_table(friend, cells=FLATS, path="/table/", **changes):
    fields = fields_of(soup(friend.post(path, {"cells": cells}).content))
    return friend._arrive(
        friend.post(path, fields | {"name": friend.name, "confirm": ""} | changes)
    )

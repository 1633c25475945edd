import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from groups.models import Decision, Group, Person
from recommender.models import Attribute, Catalogue, Item
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.flats import FLATS, fields_of, open_table
from tests.recommender.workbooks import workbook

pytestmark = pytest.mark.django_db

TABLES = Catalogue.objects.filter(listed=False)


def send(friend, **fields):
    return soup(friend.post("/table/", fields).content)


def test_the_preview_shows_how_each_column_was_read_and_stores_nothing():
    page = send(Friend("Ana"), cells=FLATS)

    assert dict(zip(texts(page, ".columns label"), texts(page, "[selected]"), strict=True)) == {
        "Flat": "The name",
        "Price per night": "A price",
        "Bedrooms": "A number",
        "Features": "Several tags",
        "Link": "A link",
    }
    assert texts(page, ".samples")[1] == "about €240 a night about €95 a night about €80 a night"
    assert (TABLES.count(), Person.objects.count()) == (0, 0)


def test_each_way_of_writing_a_value_is_shown_with_its_reading_however_far_down():
    walks = [*(f"{n} km" for n in range(1, 30)), "500m", "700m"]
    page = send(Friend("Ana"), cells="Hut,Walk,Sauna\n" + "".join(f"Hut,{w},x\n" for w in walks))

    assert texts(page, ".samples")[1:] == ["1 km 2 km 3 km 500m → 0.5 km", "x → yes"]


def test_a_workbook_that_is_refused_for_its_cover_sheet_says_that_it_has_others():
    content = workbook([["Read", "me"], ["Hello", "all"]], [["Hut", "Beds"], ["A", 4], ["B", 2]])

    page = send(Friend("Ana"), file=SimpleUploadedFile("huts.xlsx", content))

    assert "several sheets" in texts(page, ".error")[0]


def test_last_rows_that_say_little_are_pointed_out_and_kept():
    rows = [f"{name},€{price},2,Old town" for name, price in zip("ABC", (90, 70, 85), strict=True)]
    page = send(Friend("Ana"), cells="\n".join(["Flat,Rent,Beds,Area", *rows, "Our limit,€99,,"]))

    assert texts(page, ".rows[open] label:has(small) bdi") == ["Our limit"]
    assert not page.select(".rows [checked]")


@pytest.mark.parametrize("sealed", [{}, {"sealed": "on"}])
def test_a_group_decides_between_the_rows(sealed):
    ana = open_table(Friend("Ana"), question="Where shall we stay?", **sealed)
    ben, cleo = Friend("Ben").join(ana), Friend("Cleo").join(ana)
    for friend in (ana, ben, cleo):
        friend.play(lambda card: 5 if "Garden house" in card else 2)
    ana.do("end-round/")

    assert ben.board[0] == "Garden house"
    assert "about €95 a night" in ben.read(".board .facts")[0]
    links = ben.page(ben.on("Garden house")).select("a[href^='https://']")
    assert {link["href"] for link in links} == {"https://flats.example/2"}


def test_an_uploaded_workbook_is_stored_with_the_kinds_as_corrected():
    ana = Friend("Ana")
    rows = [["Flat", "Total", "Floor", "Phone"], ["Loft", 700, 3, 5551], ["Hut", 450.5, 0, 5552]]
    fields = fields_of(send(ana, file=SimpleUploadedFile("flats.xlsx", workbook(rows))))
    roles = [name for name in fields if name.startswith("role")]
    fields |= dict(zip(roles, ["name", "price", "choice", "dropped"], strict=True))

    ana.post("/table/", fields | {"name": "Ana", "confirm": ""})

    assert list(TABLES.get().items.order_by("pk").values_list("title", "values")) == [
        ("Loft", {"total": 700, "floor": "3"}),
        ("Hut", {"total": 450.5, "floor": "0"}),
    ]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"cells": '{"type": "FeatureCollection"}'}, "This is JSON"),
        ({"cells": " "}, "Paste some cells, or choose a file."),
        ({"cells": "Name\nOne"}, "A table needs a row of column names"),
        ({"name": " "}, "Type a name"),
        ({"question": "?" * 200}, "Ensure this value has at most 120"),
    ],
)
def test_a_fault_is_shown_with_the_cells_kept_and_nothing_stored(changes, error):
    fields = {"cells": FLATS, "name": "Ana", "confirm": ""} | changes

    page = send(Friend("Ana"), **fields)

    assert texts(page, ".error, .errorlist")[0].startswith(error)
    assert fields_of(page)["cells"].strip() == fields["cells"].strip()
    assert (TABLES.count(), Group.objects.count()) == (0, 0)


def test_a_double_tap_opens_one_room_but_edited_cells_open_another():
    ana = Friend("Ana")
    fields = fields_of(send(ana, cells=FLATS)) | {"name": "Ana", "confirm": ""}
    edited = fields | {"cells": FLATS.replace("€80", "€85")}

    first, again, other = (ana.post("/table/", sent).url for sent in (fields, fields, edited))

    assert first == again != other
    assert (TABLES.count(), Decision.objects.count()) == (2, 2)


def test_only_a_host_brings_a_table_to_a_group():
    ana, ben, _ = gather(options=MEALS)
    path = f"{ana.group}table/"

    assert ben.refusal(path, cells=FLATS, confirm="").startswith("Only a host")
    assert Friend("Eve").post(path, {"cells": FLATS, "confirm": ""}).status_code == 404
    ben.room = open_table(ana, path=path).room
    assert sorted(ben.play(3)) == ["Attic", "Garden house", "Harbour loft", "Old mill"]


def test_a_table_cannot_be_reached_except_through_its_decision(admin_client):
    open_table(Friend("Ana"))
    table, loft = TABLES.get(), Item.objects.get(title="Harbour loft")
    eve = Friend("Eve").open_room("films")
    pages = [eve.get(path) for path in ("/", f"{eve.group}new/", "/taste/?q=harbour+loft")]
    lists = ("catalogue/", "item/?q=harbour", "item/add/", "job/", "trainedmodel/")
    pages += [admin_client.get(f"/admin/recommender/{path}") for path in lists]
    pages.append(admin_client.get("/admin/"))

    for page in pages:
        assert page.status_code == 200
        assert [word for word in (table.slug, table.name, loft.title) if word in page.text] == []
    assert eve.post("/", {"name": "Eve", "catalogue": table.slug}).status_code == 200
    assert eve.post(f"/taste/{loft.pk}/", {"step": 5}).status_code == 404
    assert eve.get(f"{eve.room}options/i{loft.pk}/").status_code == 404
    assert admin_client.get(f"/admin/recommender/catalogue/{table.pk}/export/").status_code == 404
    for command in (["train", table.slug], ["evaluate", "--catalogue", table.slug]):
        with pytest.raises(CommandError, match=r"Choose from: films, series, destinations\.$"):
            call_command(*command)


ODD = (
    "Flat;Rent;Beds\nLoft;£900;2\nNook;£200 pw;Studio\nHut;£800;1\nBarn;£700;3\nTotal (4 flats);;6"
)


def test_odd_cells_and_a_total_are_shown_before_anything_counts():
    ana = Friend("Ana")
    page = send(ana, cells=ODD, name="Ana", confirm="")
    assert texts(page, ".doubts label") == ["Nook Rent: £200 pw", "Nook Beds: Studio"]
    assert not TABLES.exists()
    fields = fields_of(page) | {"name": "Ana", "confirm": ""}
    rent = page.select_one(".doubts input")["name"]
    barn = next(row.input["value"] for row in page.select(".rows label") if "Barn" in row.text)

    assert texts(send(ana, **fields | {rent: "lots"}), ".error") == ["“lots” is not a number."]
    ana.post("/table/", fields | {rent: "867", "out": [*fields["out"], barn]})

    assert [
        (i.title, i.values["rent"], i.values.get("beds")) for i in TABLES.get().items.all()
    ] == [
        ("Loft", 900, 2),
        ("Nook", 867, None),
        ("Hut", 800, 1),
    ]


@pytest.mark.parametrize("last", ["Sum:,", "All of them,600", ",600"])
def test_a_row_that_sums_up_is_left_out_in_sight_and_can_be_kept(last):
    page = send(ana := Friend("Ana"), cells=f"Name,Cost\nA,100\nB,200\nC,300\n{last}")
    assert texts(page, "h2")[0] == "3 options"

    assert texts(send(ana, **fields_of(page) | {"out": []}), "h2")[0] == "4 options"


def test_a_heading_among_the_rows_is_pointed_out():
    page = send(Friend("Ana"), cells="Hike,Km,Stars\nA,9,4\nDay 2,,\nB,7,3\nC,5,5")

    assert texts(page, ".rows[open] label:has(small) bdi") == ["Day 2"]


def test_a_number_far_from_the_others_counts_once_it_is_typed_again():
    page = send(ana := Friend("Ana"), cells="Hut,Cost\nA,2\nB,900\nC,800")
    [field] = (name for name in fields_of(page) if name.startswith("cell-"))
    assert "far from the others" in page.text

    page = send(ana, **fields_of(page) | {field: "2"})

    assert "far from the others" not in page.text


@pytest.mark.parametrize("letter", ["कि", "น้ำ", "e\u0301\u0323", "ß", "İ"])
def test_long_words_fit_their_columns_however_they_are_written(letter):
    long = letter * 200
    open_table(Friend("Ana"), f"Name,{long},Notes\n{long},1,{long * 2}\nHut,2,dry")

    for row in (*Attribute.objects.filter(catalogue__listed=False), *TABLES.get().items.all()):
        sized = [field for field in row._meta.fields if field.max_length]
        assert [f.name for f in sized if len(getattr(row, f.name)) > f.max_length] == []


def test_a_download_gives_back_all_that_was_brought_whatever_a_private_limit_says():
    note = " ".join(["a long story"] * 40)
    cells = "Flat;Rent;Notes;Address;Site\n" + "".join(
        f"Flat {n};£{900 + n};{note};{n} Mill St;https://flats.example/{n}\n" for n in range(30)
    )
    ana = open_table(Friend("Ana"), cells.replace("£929", "£929 + bills"))
    ben = Friend("Ben").join(ana)
    ben.want("under £910"), ben.finish(), ana.finish()

    lines = ana.get(f"{ana.room}download.csv").content.decode("utf-8-sig").splitlines()
    header, *rows = csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC)

    found = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert len(found) == 30
    assert [
        found["Flat 29"][name]
        for name in ("Rent (£)", "Rent, as written", "Notes", "Address", "Site")
    ] == [*(929, "£929 + bills", note, "29 Mill St", "https://flats.example/29")]

import pytest

from recommender.catalogue.shelf import shelf_for
from recommender.models import Attribute, Catalogue, Item

FLATS = [
    {"rent": 600, "size": 30, "rooms": 1, "area": "Docks", "balcony": 0, "extras": ["lift"]},
    {"rent": 780, "size": 45, "rooms": 2, "area": "Docks", "balcony": 1, "extras": []},
    {"rent": 950, "size": 60, "rooms": 2, "area": "Old Town", "balcony": 0, "extras": ["lift"]},
    {"rent": 1150, "size": 75, "rooms": 3, "area": "Old Town", "balcony": 1, "extras": ["garden"]},
    {"rent": 1400, "size": 95, "rooms": 4, "area": "Hill", "extras": ["garden", "lift"]},
    {},
]


@pytest.fixture
def films(db):
    return shelf_for(Catalogue.objects.get(slug="films"), None)


@pytest.fixture
def places(db):
    return shelf_for(Catalogue.objects.get(slug="destinations"), None)


@pytest.fixture
def flats(db):
    """A catalogue that declares no limits or nudges, and whose last item has no values."""
    catalogue = Catalogue.objects.create(slug="flats", name="Flats")
    declared = {
        "rent": {
            "shown_as": "money",
            "unit": "£ a month",
            "less_word": "cheaper",
            "more_word": "dearer",
        },
        "size": {"unit": "m²", "less_word": "smaller", "more_word": "bigger", "preferred": 1},
        "rooms": {},
        "area": {"kind": "choice"},
        "balcony": {"shown_as": "yes_no"},
        "extras": {"kind": "tags"},
    }
    for key, fields in declared.items():
        Attribute.objects.create(
            catalogue=catalogue, key=key, label=key.capitalize(), **{"kind": "number", **fields}
        )
    for number, values in enumerate(FLATS):
        Item.objects.create(catalogue=catalogue, title=f"Flat {number}", values=values)
    catalogue.revise()
    return shelf_for(catalogue, None)

import pytest

from recommender.importers.history.entries import Entry
from recommender.importers.history.matching import match
from recommender.models import Catalogue

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (Entry("Dune", 1984), "Dune (1984)"),
        (Entry("DUNE", 2021), "Dune (2021)"),
        (Entry("Der Wüstenplanet", 1985, imdb_id="tt0087182"), "Dune (1984)"),
        (Entry("Dune", 2021, tmdb_id=841), "Dune (1984)"),
        (Entry("Duna", 2021, aliases=("Dune",)), "Dune (2021)"),
        (Entry("le fabuleux destin d'amelie poulain", 2001), "Amélie (2001)"),
        (Entry("Dune"), ["Dune (2021)", "Dune (1984)"]),
        (Entry("Amelie"), ["Amélie (2001)"]),
        (Entry("Dune", 2020), ["Dune (2021)"]),
        (Entry("Twins", 2010), ["Twins (2010)", "Twins (2010)"]),
        (Entry("Dune", 2000), []),
        (Entry("Dune", 1984, imdb_id="tt9999999"), []),
        (Entry("?"), []),
        (Entry("Dune", 2021, imdb_id="tt0000001"), "Dune (2021)"),
        (Entry("Gift", 2015), ["The Gift (2015)"]),
    ],
    ids=str,
)
def test_a_film_is_matched_offered_as_a_choice_or_lacking(entry, expected):
    catalogue = Catalogue.objects.create(slug="shelf")
    for title, year, fields in [
        ("Dune", 1984, {"imdb_id": "tt0087182", "tmdb_id": 841}),
        ("Dune", 2021, {"renown": 9}),
        ("Dune", 2021, {"offered": False, "aliases": ["retired"], "imdb_id": "tt0000001"}),
        ("Amélie", 2001, {"aliases": ["Le Fabuleux Destin d’Amélie Poulain"]}),
        ("Twins", 2010, {}),
        ("Twins", 2010, {}),
        ("The Gift", 2015, {}),
    ]:
        catalogue.items.create(title=title, values={"year": year}, **fields)
    offered = {item.pk: str(item) for item in catalogue.items.filter(offered=True)}

    (found,) = match(catalogue, [entry])

    assert (offered.get(found.item_id) or [offered[pk] for pk in found.choices]) == expected

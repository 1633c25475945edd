from recommender.negotiation.critiques.drawbacks import main_drawback
from tests.recommender.negotiation.samples import position_of


def test_only_an_item_that_trails_most_has_a_drawback(flats):
    assert [main_drawback(flats, position) for position in range(7)] == [
        "Smaller than most", "", "", "", "Dearer than most", "", "",
    ]  # fmt: skip


def test_the_worst_of_several_is_named(films, places):
    assert main_drawback(films, position_of(films, "City Lights")) == "Older than most"
    assert main_drawback(places, position_of(places, "Okavango Delta")) == "Pricier than most"


def test_weather_is_that_of_the_month_if_there_is_one(places):
    goa = position_of(places, "Goa")
    assert [main_drawback(places, goa, month) for month in (None, 7, 1)] == [
        "Wet from Jun to Oct", "Wet in Jul", "",
    ]  # fmt: skip

from random import Random

import pytest
from django.utils import translation

from recommender.negotiation.cities import Whereabouts, city_meant, find_cities, parse_city

CITIES = {
    " BERLIN ": "Berlin, Germany",
    "münchen": "Munich, Bavaria, Germany",
    "Москва": "Moscow, Russia",
    "Roma": "Rome, Lazio, Italy",
    "sao paulo": "São Paulo, Brazil",
    "new york": "New York City, New York, United States",
    "Amsterd": "Amsterdam, North Holland, Netherlands",
    "Barcelnoa": "Barcelona, Catalonia, Spain",
    "Wakefield, West Yorkshire": "Wakefield, England, United Kingdom",
}
IN_FULL = {
    "Paris, US": "Paris, Texas, United States",
    "portland maine": "Portland, Maine, United States",
    "Cambridge, MA, USA": "Cambridge, Massachusetts, United States",
    "Cambridge UK": "Cambridge, England, United Kingdom",
    "Sydney NSW": "Sydney, New South Wales, Australia",
    "Halifax, NS": "Halifax, Nova Scotia, Canada",
    "Cairns Qld": "Cairns, Queensland, Australia",
    "Pune, Maharashtra, India": "Pune, Maharashtra, India",
    "washington, d.c.": "Washington, District of Columbia, United States",
    "St Paul MN": "Saint Paul, Minnesota, United States",
    "Dubai, U.A.E.": "Dubai, United Arab Emirates",
    "Córdoba, España": "Córdoba, Andalusia, Spain",
}


def test_cities_are_offered_as_people_type_them():
    assert {text: find_cities(text)[0].label for text in CITIES} == CITIES


def test_a_region_or_a_country_settles_which_is_meant():
    assert {text: city_meant(text).label for text in IN_FULL} == IN_FULL


@pytest.mark.parametrize(
    ("text", "country", "right"),
    [
        ("Córdoba", "ES", "Córdoba, Andalusia, Spain"),
        ("Newcastle", "GB", "Newcastle upon Tyne, England, United Kingdom"),
        ("Saint Petersburg", "US", "St. Petersburg, Florida, United States"),
        ("London", "CA", "London, Ontario, Canada"),
        ("Hyderabad", "PK", "Hyderabad, Sindh, Pakistan"),
        ("Leeds, Alabama", "US", "Leeds, England, United Kingdom"),
        ("Lisbon", "US", "Lisbon, Portugal"),
    ],
)
def test_a_city_with_a_rival_or_far_from_its_writer_is_asked_about(text, country, right):
    around = Whereabouts(country)

    assert city_meant(text, around) is None
    assert right in [city.label for city in find_cities(text, around)]


@pytest.mark.parametrize("language", ["en", "es"])
def test_whatever_is_offered_finds_itself_when_tapped(language):
    rng = Random(language)
    starts = ("".join(map(rng.choice, ("bcdfklmnpst", "aeiou", "lnrst"))) for _ in range(25))
    with translation.override(language):
        offered = [city for start in starts for city in find_cities(start)]

        assert len(offered) > 50
        assert [city_meant(city.label) for city in offered] == offered


@pytest.mark.parametrize("text", ["", " , ", "|", "qqqqzzzz"])
def test_nothing_is_made_up(text):
    assert find_cities(text) == []


def test_a_city_survives_a_button_and_nothing_else_does():
    city = find_cities("Paris, US")[0]
    assert parse_city(city.token) == city
    with pytest.raises(ValueError, match="not on offer"):
        parse_city('{"name":"X","latitude":"1","longitude":0}')

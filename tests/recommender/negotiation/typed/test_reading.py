import random

import pytest

from recommender.negotiation.limits.conditions import parse_condition
from recommender.negotiation.typed.reading import MAX_TEXT, Reading, read_wishes
from recommender.negotiation.wording import describe_condition
from tests.dates import FIXED_NOW
from tests.recommender.negotiation.samples import BERLIN, at_least, at_most, only, without

FILMS = {
    "comedy under 2h since 2010": "Only Comedy; 2 h or less; 2010 or later",
    "NO HORROR": "No Horror",
    "127 Hours": "?127 Hours",
    "48 hrs": "?48 hrs",
    "90": "?90",
    "18+": "?18+",
    "2 hours tops": "2 h or less",
    "ok for my 6 year old": "Fine for age 6",
    "90 min": "1 h 30 or less",
    "1h30": "1 h 30 or less",
    "1 h 30 min max": "1 h 30 or less",
    "under 1,5 hours": "1 h 30 or less",
    "under two hours": "2 h or less",
    "no longer than 100 mins": "1 h 40 or less",
    "no more than 2h": "2 h or less",
    "2h or less since 2010": "2 h or less; 2010 or later",
    "90 min since 2010": "1 h 30 or less; 2010 or later",
    "under 100": "1 h 40 or less",
    "between 2 and 3 hours": "2 h or more; 3 h or less",
    "from the 90s": "1990 or later; 1999 or earlier",
    "80's or later": "1980 or later",
    "after the 2000s": "2010 or later",
    "1995-2005": "1995 or later; 2005 or earlier",
    "from 2015": "2015 or later",
    "before 2000": "1999 or earlier",
    "nothing before 2000": "2000 or later",
    "2h 12+": "2 h or less; Fine for age 12",
    "Comedies, westerns or sci-fi movies": "Only Comedy, Sci-Fi or Western",
    "a funny scifi film": "Only funny; Only Sci-Fi",
    "action-packed": "Only action-packed",
    "no horror or war, comedy": "No Horror; No War; Only Comedy",
    "no horror, war or crime": "No Horror; No War; No Crime",
    "no horror and no war": "No Horror; No War",
    "nothing scary and in French": "No scary; Only French",
    "by charlie chaplin, unseen": "Only Charlie Chaplin; New to everyone",
    "no zombies or horror": "No zombie; No Horror",
    "no clowns or horror": "?no clowns or horror",
    "no clowns, horror or war": "?no clowns, horror or war",
    "no horror, funny or cosy": "?no horror, funny or cosy",
    "no zombies, horror or war": "?no zombies, horror or war",
    "no gory horror": "?no gory horror",
    "horror-free": "No Horror",
    "I hate horror": "No Horror",
    "neither horror nor war": "No Horror; No War",
    "neither horror, war nor crime": "No Horror; No War; No Crime",
    "comedy, nor horror nor war": "Only Comedy; No Horror; No War",
    "horror nor war": "?horror nor war",
    "not too long, comedy": "Only Comedy; ?not too long",
    "comedy with Tom Hanks": "Only Comedy; Only Tom Hanks",
    "comedy with my uncle": "Only Comedy; ?uncle",
    "under €80 in May": "?under €80 in May",
    "not from the 90s": "?not from the 90s",
    "I don't like horror": "No Horror",
    "sick of comedies and westerns": "No Comedy; No Western",
    "done with comedies": "?done with comedies",
    "horror is not for me": "?horror is not for me",
    "not only comedy": "?not only comedy",
    "can't do over 2h": "?can't do over 2h",
    "last 10 years": f"{FIXED_NOW.year - 10} or later",
    "from the past five years": f"{FIXED_NOW.year - 5} or later",
    "for a 7 year old": "Fine for age 7",
    "for a 7-year-old": "Fine for age 7",
    "10 years old": "?10 years old",
    "year 10": "?year 10",
    "80s or 90s": "1980 or later; 1999 or earlier",
    "70s, 80s or 90s": "1970 or later; 1999 or earlier",
    "70s or 90s": "?70s or 90s",
    "70s, 90s": "?70s, 90s",
    "comedy or under 2h": "?comedy or under 2h",
    "The Rocky Horror Picture Show": "?Rocky Horror Picture Show",
    "War Horse": "?War Horse",
    "Shrek 2": "?Shrek 2",
    "PG-13": "Fine for age 13",
    "rated pg13 or less": "Fine for age 13",
    "comedy for kids": "Only Comedy; Fine for age 7",
    "an hour and a half": "1 h 30 or less",
    "under 1:30 h": "1 h 30 or less",
    "90-120 min": "1 h 30 or more; 2 h or less",
}
PLACES = {
    "<€80": "Up to €80 a day",
    "max 90 euros per day": "Up to €90 a day",
    "100€/day": "Up to €100 a day",
    "under 100": "Up to €100 a day",
    "under $80": "Up to US$80 a day",
    "under 100 CAD": "Up to CA$100 a day",
    "under 100 zorkmids": "?under 100 zorkmids",
    "under €1.2k": "Up to €1,200 a day",
    "under 72,50 €": "Up to €72.50 a day",
    "dry beaches in Dec": "Dry in December; Only beach",
    "over 25°C": "Daytime highs at least 25 °C",
    "colder than -5": "?colder than -5",
    "cooler than -5 degrees": "Daytime highs up to -5 °C",
    "Spain and south korea": "Only South Korea or Spain",
    "anywhere but Europe": "Not Europe",
    "within 1,000 km": "Within 1,000 km of Berlin",
    "nearby": "Within 1,000 km of Berlin",
    "500 km from San Francisco, wine": "Within 500 km of San Francisco; Only wine",
    "within 500 km of Xyzzy": "?within 500 km of Xyzzy",
}
FLATS = {
    "old town, under £1,000 a month": "Only Old Town; Up to £1,000 a month",
    "rent at most 1450": "Up to £1,450 a month",
    "3+ rooms with a balcony": "Rooms at least 3; Balcony: yes",
    "over 50 m2, no balcony or lifts": "Size at least 50 m²; Balcony: no; No lift",
    "rooms under 3 rent under 800": "Rooms up to 3; Up to £800 a month",
}


@pytest.mark.parametrize(
    ("name", "cases"), [("films", FILMS), ("places", PLACES), ("flats", FLATS)]
)
def test_wishes_are_read_and_the_rest_is_named(request, name, cases):
    shelf = request.getfixturevalue(name)

    def understood(text):
        reading = read_wishes(shelf, text, BERLIN)
        chips = [describe_condition(shelf, condition) for condition in reading.conditions]
        return "; ".join([*chips, *(f"?{words}" for words in reading.unknown)])

    assert {text: understood(text) for text in cases} == cases


def test_a_month_and_relative_wishes_come_apart_from_limits(places):
    assert read_wishes(places, "beach in May under 80 a day, not Spain, warmer") == Reading(
        (only("themes", "beach"), at_most("daily_cost", 80), without("country", "Spain")),
        month=5,
        relative=(("highs", 1),),
    )


def test_a_distance_is_not_understood_without_a_home(places):
    assert read_wishes(places, "hot, within 500 km") == Reading(
        (at_least("highs", 28),), unknown=("within 500 km",)
    )


def test_a_long_text_is_refused(films):
    with pytest.raises(ValueError, match="300 characters"):
        read_wishes(films, "a" * (MAX_TEXT + 1))


@pytest.mark.parametrize("name", ["films", "places", "flats"])
def test_any_jumble_gives_valid_limits_and_quotes_only_what_was_typed(request, name):
    shelf, rng = request.getfixturevalue(name), random.Random(4)
    pieces = " ".join([*FILMS, *PLACES, *FLATS]).split()
    pieces += ["", "-", ",", "1.2.3", "9" * 90, "٣", "²", "\x00", "\u0301", "😀", "<b>", "%s", "0"]
    understood = 0
    for _ in range(600):
        text = rng.choice([" ", ", ", ""]).join(rng.choices(pieces, k=rng.randrange(8)))[:MAX_TEXT]
        reading = read_wishes(shelf, text, BERLIN)
        understood += len(reading.conditions)
        assert (
            tuple(parse_condition(shelf, c.token) for c in reading.conditions) == reading.conditions
        )
        assert [words for words in reading.unknown if not words or words not in text] == []
    assert understood > 20

"""A typed wish brings up rows, and only a tap on one counts."""

import pytest

from groups.models import Critique, Limit
from tests.groups.cast import Friend, gather, soup, texts
from tests.groups.flats import open_table
from tests.groups.trips.trips import trip

pytestmark = pytest.mark.django_db

FOUR = ["More", "Less", "Never", "Must have"]


def own_limits(friend):
    return friend.read(".own-limits b", "limits/")


def test_however_a_sentence_turns_it_gets_the_same_row_with_nothing_chosen():
    [ana] = gather("films", names=["Ana"])
    sentences = ["anything bar horror", "horror suits me", "NO HORROR!", "can't say no to horrors"]

    assert [ana.offers(text) for text in sentences] == [[["Horror Genres", *FOUR]]] * 4
    assert not ana.page("search/?q=no+horror").select(".wishes .held, .wishes .primary, [checked]")
    assert not Limit.objects.exists()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("anything past 2 hours is ok", [["2 h or less", "2 h or more"]]),
        ("90-120 min", [["2 h or less", "1 h 30 or more", "Both"]]),
        ("from the 80s", [["1989 or earlier", "1980 or later", "Both"]]),
        ("pre-2000", [["2000 or earlier", "2000 or later"]]),
        ("rated PG-13", [["Fine for age 13", "Rated 13+ or above"]]),
        ("for a 7 year old", [["Fine for age 7", "Rated 7+ or above"]]),
        ("something by Tarantino", [FOUR]),
        ("westerns or musicals", [FOUR, FOUR, ["Must have one"]]),
        ("something funnier", [FOUR]),
        ("nada de terror", [FOUR]),
        ("whatever you lot fancy", []),
    ],
)
def test_each_thing_that_is_named_gets_all_that_could_be_meant(text, rows):
    [ana] = gather("films", names=["Ana"])

    assert [row[1:] for row in ana.offers(text)][-len(rows) :] == rows


@pytest.mark.parametrize(
    ("text", "label", "limit"),
    [
        ("stay in the UK", "Must have", "Only United Kingdom"),
        ("not the US", "Never", "Not United States"),
        ("nowhere too hot", "Up to", "Daytime highs up to 28 °C"),
        ("500 km from Porto", "Within", "Within 500 km of Porto"),
    ],
)
def test_places_are_found_as_people_name_them(text, label, limit):
    [ana] = trip({"Ana": "Leeds"})

    ana.tap(text, label)

    assert own_limits(ana)[1:] == [limit]


def test_a_tables_own_units_and_names_are_found():
    ana = open_table(Friend("Ana"), "Flat,Size (m2),Lift,Rent\nA,40,yes,£900\nB,70,no,£1200")

    assert ana.offers("50 m2, a lift, $900") == [
        ["Size", "Up to 50 m²", "At least 50 m²"],
        ["Lift", "Lift: yes", "Lift: no"],
        ["$900 We cannot convert this. Try another currency."],
    ]


def test_a_tap_replaces_another_on_its_row_and_a_second_tap_takes_it_back():
    [ana] = gather("films", names=["Ana"])

    ana.tap("war", "Must have"), ana.tap("war", "Never")
    assert own_limits(ana) == ["No War"]
    dialog = soup(ana.tap("war", "Less").content)
    assert (texts(dialog, ".wishes .held"), own_limits(ana)) == (["Less"], [])
    ana.tap("war", "Less")
    assert not Critique.objects.exists()


def test_more_of_something_steers_from_the_start_and_rules_nothing_out():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ben.tap("fewer cartoons, less animation", "Less")
    assert ana.read(".critiques") == []
    for friend in (ana, ben):
        friend.answer(Up=5, Heat=5 if friend is ana else 4).finish()

    assert ana.board[0] == "Heat"
    assert ana.read(".critiques li .grow") == ["Less Animation Ben"]
    ben.press("Take back")
    assert ana.board[0] == "Up"


def test_a_choice_that_was_not_on_offer_is_refused():
    [ana] = gather("films", names=["Ana"])
    token = ana.page("search/?q=war").select(".wishes button")[2]["value"]

    ana.refusal("wishes/", q="comedy", take=token)

    assert own_limits(ana) == []


def test_what_cannot_be_private_is_not_published_under_that_tick_and_a_row_says_who_sees_it():
    [ana] = gather("films", names=["Ana"])
    less = ana.page("search/?q=war").select(".wishes button")[1]["value"]

    dialog = soup(ana.tap("war", "Never", private="on").content)
    assert texts(dialog, ".seen-by") == ["Only you see this."]
    assert "Only a dealbreaker" in ana.refusal("wishes/", q="war", take=less, private="on")
    assert (Critique.objects.count(), own_limits(ana)) == (0, ["No War"])

    dialog = soup(ana.tap("comedy", "Never").content)
    assert texts(dialog, ".seen-by")[0].startswith("The group sees this.")


def test_a_dealbreaker_that_was_tapped_in_the_open_can_be_made_private_there():
    ana, ben = gather("films", names=("Ana", "Ben"))
    token = soup(ben.tap("war", "Never").content).select_one("[name=hide]")["value"]
    assert "No War" in ana.page("limits/").select_one("main").text

    dialog = soup(ben.do("wishes/", q="war", hide=token).content)

    assert (texts(dialog, ".seen-by"), own_limits(ben)) == (["Only you see this."], ["No War"])
    assert [limit.is_private for limit in Limit.objects.all()] == [True]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("not too long, and black and white is fine", ["Length"]),
        ("something with Black", ["Jack Black Cast"]),
        ("no subtitles or cartoons", ["Language", "Animation Genres"]),
        ("nothing gory", ["Violence and gore"]),
        ("less depressing", ["Heaviness"]),
    ],
)
def test_everyday_words_find_what_they_mean_and_no_namesake(text, titles):
    [ana] = gather("films", names=["Ana"])

    assert [row[0] for row in ana.finish().offers(text)] == titles

import json
import re

import pytest

from groups.models import Option, Person
from recommender.models import Item
from tests.groups.cast import HTMX, Friend, soup, texts
from tests.groups.trips.trips import tapped, trip
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Cambridge", "“Cambridge, England"),
        ("Manchster", "“Manchester, England"),
        ("Xyzzy", "nearest"),
    ],
)
def test_a_city_in_doubt_is_asked_about_before_anyone_is_seated(typed, advice):
    ana = Friend("Ana").open_room("destinations")

    page = soup(Friend("Ben").post(ana.invite, {"name": "Ben", "home": typed}).content)

    assert advice in texts(page, ".errorlist")[0]
    assert ana.read(".person bdi") == ["Ana"]


def test_nobody_is_dealt_a_members_own_city_unless_it_is_suggested(pair):
    ana, ben = pair
    ben.answer(Berlin=5), ana.answer(Berlin=5, Lisbon=3, Prague=3)
    assert "Berlin" not in ben.board
    assert "One of you lives in Berlin" in ben.read(".versus", ben.on("Berlin"))[0]

    ben.do(ben.on("Berlin") + "propose/")

    assert ana.board[0] == "Berlin"
    assert ana.read(".brief span")[0] == "You live here."


def test_a_weekend_stays_near_home_and_a_fortnight_need_not():
    ana, ben = trip({"Ana": "Boston", "Ben": "Philadelphia"}, span="weekends")
    dealt = {*ana.play(4), *ben.play(4)}
    places = Item.objects.filter(title__in=dealt, catalogue__slug="destinations")
    assert {place.values["continent"] for place in places} == {"North America"}

    for friend in (ana, ben):
        friend.answer(Rome=5)
    assert ana.board[0] != "Rome"
    assert "would take you longer to reach" in ana.read(".versus", ana.on("Rome"))[0]
    assert "each way, for only 2 nights" in ana.page(ana.on("Rome")).text

    ana.do("trip/", span="14", comfort=1.0)
    assert ana.board[0] == "Rome"


def test_closer_is_a_critique_in_hours(pair):
    ana, ben = pair
    ben.answer(Prague=5), ana.do("trip/", span="14", comfort=1.0)
    assert ana.board[0] == "Lisbon"

    ana.press("closer (under"), ben.press("Me too")

    assert ana.board[0] == "Prague"


def test_a_typed_place_is_put_on_the_map_and_checked_against_travel_limits(pair):
    ana, ben = pair
    ana.want("under 4 hours")

    ben.do("add/", options="Magdeburg, DE\nWakefield, England\nGran’s cottage")

    assert ana.read(".read, .verdict", ana.on("Magdeburg, DE")) == [
        "Taken to be Magdeburg, Saxony-Anhalt, Germany",
        "Meets: Within 4 h of Berlin",
    ]
    assert ana.read(".verdict", ana.on("Wakefield, England")) == ["Breaks: Within 4 h of Berlin"]
    assert ana.read(".verdict", ana.on("Gran’s cottage"))[0].startswith("Unchecked")


@pytest.mark.parametrize("is_taken_in", [False, True], ids=["waiting", "in force"])
def test_a_private_home_shows_to_nobody_else_not_even_on_the_map(pair, is_taken_in):
    ana, ben = pair
    # With one place left, only the secret itself could tell the worlds apart.
    ana.want("Portugal"), ana.want("city and food and nightlife")
    looks = ["", "limits/", "options/", ana.on("Lisbon"), "download.json", "counting/"]

    def play(city):
        ben.do("traveller/", home=city, private_home="on")
        ben.want("under 30 hours")
        assert f"from {city.split(',')[0]}" in ben.page(ben.on("Lisbon")).text
        if is_taken_in:
            ana.do(ana.on("Lisbon") + "settle/", now="", overrule="")

    def look():
        screen = ana.get(f"{ana.invite}screen/", headers=HTMX).text
        return screens(ana, looks[: 2 if is_taken_in else None]), re.sub("<time.*", "", screen)

    first, second = in_each_world(["Toronto, CA", "Valencia, ES"], play, look)

    assert first == second
    assert 'class="map"' in first[0][0][1]


def test_a_private_home_counts_once_it_is_taken_in(pair):
    ana, ben = pair
    ana.answer(Prague=5, Lisbon=5), ben.answer(Prague=5, Lisbon=5)
    ana.do("trip/", span="weekends", comfort=1.0)
    assert ana.board[0] == "Prague"

    ben.do("traveller/", home="Valencia, ES", private_home="on")
    ana.do("traveller/", home="Madrid, Spain")
    ana.do("result/")

    assert ana.board[0] == "Lisbon"
    assert len(ana.page().select(".map .home")) == 1


def test_a_home_from_an_earlier_release_is_offered_as_private_and_is_not_used_unasked():
    ana = Friend("Ana").open_room("destinations")
    ben = Friend("Ben").open_room("films")
    leeds = {"name": "Leeds", "country": "GB", "latitude": 53.8, "longitude": -1.55}
    Person.objects.filter(seats__name="Ben").update(home=leeds)

    form = ben.page(ana.invite)

    assert form.select_one("#home")["value"] == "Leeds, United Kingdom"
    assert form.select("[name=private_home][checked]")


def all_that_others_get(friend):
    paths = ["", "limits/", "options/", friend.on("Lisbon"), "download.json"]
    return "".join(text for _status, text in screens(friend, paths))


@pytest.mark.parametrize(
    ("change", "own"),
    [
        ({"home": "Oviedo, Spain", "private_home": "on"}, ["Within 7 h of Oviedo"]),
        ({"home": "Leeds, UK"}, ["Within 7 h of Leeds"]),
        ({"home": ""}, []),
    ],
)
def test_whatever_names_a_members_city_follows_it(change, own):
    ana, ben = trip({"Ana": "Paris", "Ben": "Oviedo"})
    ben.want("under 7 hours")
    for friend in (ana, ben):
        friend.answer(Prague=5).finish()
    ben.press("closer")
    assert "Within 7 h of Oviedo" in all_that_others_get(ana)

    ben.do("traveller/", **change)

    assert "Oviedo" not in all_that_others_get(ana)
    assert [words for words in ben.read(".own-limits b", "limits/") if "7 h" in words] == own


def test_a_private_home_keeps_its_city_off_its_owners_cards_alone_until_a_last_call():
    ana, ben = trip({"Ana": "Paris", "Ben": ""})
    ben.do("traveller/", home="Lisbon, PT", private_home="on")
    assert "Lisbon" not in ben.play(2)

    ana.answer(Lisbon=5).finish().settle("Lisbon")

    assert ben.card == "Lisbon"


def test_a_pasted_place_is_the_catalogues_own_or_else_is_asked_about(pair):
    ana, _ben = pair
    pasted = "cornwall\nValencia, Spain\nWhitby\nPerth"

    asked = soup(ana.do("add/", options=pasted).content)
    assert texts(asked, "legend")[0] == "Whitby"
    assert not Option.objects.exclude(proposer=None).exists()
    scottish = next(f["value"] for f in asked.select("[name=place3]") if "Scotland" in f["value"])
    ana.do("add/", options=pasted, place2="typed", place3=scottish)

    added = Option.objects.exclude(proposer=None)
    assert [option.item.values["country"] for option in added if option.item] == [
        "United Kingdom",
        "Spain",
    ]
    assert [ana.read(".read", ana.on(o.title)) for o in added if not o.item] == [
        ["Not on our map. For travel times, edit it to the nearest big town and its country."],
        [],
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Lisbon, La Rochelle, Nod",
        "Lisbon la rochelle",
        "a) La Rochelle b) Lisbon",
        "[19:02] Jo: we could split the cost of Lisbon, or maybe La Rochelle?",
    ],
)
def test_each_place_that_a_line_names_is_offered(pair, line):
    ana, town = pair[0], tapped("La Rochelle, France")

    offered = texts(soup(ana.do("add/", options=line).content), "fieldset label")
    ana.do("add/", options=line, place0=[ana.ref("Lisbon"), town])

    assert "Split, Croatia" not in offered
    added = Option.objects.exclude(proposer=None)
    assert sorted(str(option.item or option.title) for option in added) == [town, "Lisbon"]


def test_a_small_town_is_offered_with_where_it_is_as_it_may_not_be_the_one_meant(pair):
    offered = texts(soup(pair[0].do("add/", options="St Ives by the sea\nHull?").content), "label")

    assert "Saint Ives, England, United Kingdom (near Cambridge)" in offered
    assert "Kingston upon Hull, England, United Kingdom" in offered


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Tuscany", "Siena, Italy"),
        ("Nice!", "Nice, France"),
        ("Porto https://a.example/", "Porto, Portugal"),
        ("Oslo £420 pp", "Oslo, Norway"),
    ],
)
def test_an_entry_that_may_not_be_meant_is_offered_and_can_be_left_out(pair, line, entry):
    asked = soup(pair[0].do("add/", options=line).content)
    pair[0].do("add/", options=line, place0="out")

    assert "We add the place alone." in asked.text
    assert entry in texts(asked, "fieldset label")
    assert not Option.objects.exclude(proposer=None).exists()


@pytest.mark.parametrize(("choice", "barred"), [("Never", "Cuenca"), ("Must have", "Granada")])
def test_a_limit_on_countries_holds_for_a_town_that_we_placed(pair, choice, barred):
    ana, _ben = pair
    ana.tap("spain", choice)

    said = ana.do("add/", options="Aunt Vi’s barn\nCuenca, Spain\nGranada, Nicaragua")

    toast = json.loads(said.headers["HX-Trigger"])["done"]["toast"]
    assert re.findall("“(.*?),", toast) == [barred]


def test_nothing_is_claimed_of_the_way_to_a_place_that_we_cannot_find():
    [ana] = trip({"Ana": "Leeds"}, span="weekends")
    ana.do("add/", options="Aunt Vi’s barn")
    ana.answer(London=4).do(ana.on("Aunt Vi’s barn") + "reply/", step=4), ana.finish()

    assert ana.board[0] == "London"
    assert "longer to reach" not in ana.read(".versus", ana.on("Aunt Vi’s barn"))[0]


def test_cities_near_the_group_are_offered_first_to_whoever_joins():
    [ana] = trip({"Ana": "Leeds"})

    page = soup(Friend("Ben").post(ana.invite, {"name": "Ben", "home": "Perth"}).content)
    as_typed = soup(Friend("Ben").get(page.select_one("#home")["hx-get"] + "&home=perth").content)

    assert texts(page, ".city .chip") == texts(as_typed, ".chip")
    assert texts(as_typed, ".chip")[0] == "Perth, Scotland, United Kingdom (near Dundee)"


def test_a_town_that_the_catalogue_has_is_its_entry_under_any_name(pair):
    asked = soup(pair[0].do("add/", options="Nueva York").content)
    pair[0].do("add/", options="Split, HR")

    assert asked.select_one("[name=place0]")["value"] == pair[0].ref("New York")
    assert Option.objects.exclude(proposer=None).get().item.title == "Split"


@pytest.mark.parametrize(
    ("line", "local"),
    [
        ("sevilla", "Sevilla, Andalusia"),
        ("Gent", "Gent, Flanders"),
        ("Luzern", "Luzern"),
        ("Donostia", "Donostia / San Sebastián"),
    ],
)
def test_a_place_is_not_offered_again_under_its_local_name(pair, line, local):
    offered = texts(soup(pair[0].do("add/", options=f"{line}?").content), "fieldset label")

    assert offered
    assert not [label for label in offered if label.startswith(f"{local},")]


def test_a_town_beside_an_entry_that_goes_by_its_name_too_stays_itself(pair):
    offered = texts(soup(pair[0].do("add/", options="Giza").content), "fieldset label")
    pair[0].do("add/", options="Giza, Egypt")

    assert [label.partition(",")[0] for label in offered[:2]] == ["Cairo", "Giza"]
    assert Option.objects.exclude(proposer=None).get().title == "Giza, Egypt"

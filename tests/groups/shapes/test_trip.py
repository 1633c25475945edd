import re
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from groups.models import Decision, Outcome, Person
from recommender.amounts.rates import rate
from recommender.models import Item
from tests.groups.caches import forget_boards
from tests.groups.cast import HTMX, Friend, soup, texts
from tests.groups.shapes.calendars import event
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

MAY = {"first_day": "2038-05-01", "last_day": "2038-05-31"}
SECOND, THIRD = ("2038-05-14", "2038-05-17"), ("2038-05-21", "2038-05-24")


def trip(homes, **form):
    """From the home page, as "Pick a trip"."""
    host, *others = (Friend(name) for name in homes)
    host._arrive(host.post("/", {"name": host.name, "catalogue": "destinations", **form}))
    host.do("traveller/", home=homes[host.name])
    return host, *(friend.join(host, home=homes[friend.name]) for friend in others)


@pytest.fixture
def pair():
    ana, ben = trip({"Ana": "Berlin", "Ben": "Leeds"}, **MAY)
    ana.mark(5, *SECOND).mark(5, *THIRD), ben.mark(3, *SECOND).mark(5, *THIRD)
    for friend in (ana, ben):
        friend.answer(Lisbon=5, Prague=4).finish()
    return ana, ben


def daily(title):
    return Item.objects.get(title=title, catalogue__slug="destinations").values["daily_cost"]


def test_the_first_place_follows_the_join_page_and_one_more():
    ana, ben = Friend("Ana").open_room("destinations"), Friend("Ben")
    assert "The group will see it" in ben.get(ana.invite).text

    opening = soup(ben.join(ana, home="leeds").get(ben.room).content).select_one(".opening")
    card = soup(ben.do(opening["action"], asked="mood", budget="400", per="trip").content)

    assert not opening.select("[name=home], .calendar")
    assert re.match(r"About [\d h]+ from Leeds by .* \([\d,]+ miles\)", texts(card, ".way")[0])
    assert ben.read(".own-limits b", "limits/") == ["From Leeds", "Up to £400 for the trip"]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Cambridge", "“Cambridge, GB”"), ("Manchster", "“Manchester, GB”"), ("Xyzzy", "nearest")],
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


def test_one_range_of_dates_is_on_the_outcome_in_the_summary_and_in_the_calendar_file(pair):
    ana, ben = pair
    assert ben.read(".trip-dates") == ["Fri 21 May – Mon 24 May 2038. Everyone is free."]

    ana.settle("Lisbon")

    ranges = set(re.findall(r"\w{3} \d+ May – \w{3} \d+ May", ben.page().text))
    assert ranges == {"Fri 21 May – Mon 24 May"}
    assert "21 May" in ben.read("#summary")[0]
    assert (event(ben).start, event(ben).end) == (date(2038, 5, 21), date(2038, 5, 25))
    assert event(ben)["location"] == "Lisbon"


def test_a_host_never_settles_on_dates_that_they_have_not_seen(pair):
    ana, ben = pair
    button = ana.page().select_one("#settle")

    ben.mark(1, "2038-05-23")

    assert "just moved" in ana.refusal(button["formaction"], start=button["value"])


def test_a_deadline_waits_for_dates_that_half_can_do():
    ana, *others = trip({"Ana": "Berlin", "Ben": "", "Cleo": ""}, **MAY)
    ana.mark(5, *SECOND).answer(Lisbon=5)
    Decision.objects.update(deadline=timezone.now())
    assert ana.outcome is None

    others[0].mark(3, *SECOND)
    Decision.objects.update(deadline=timezone.now())

    assert ana.outcome == "Lisbon"
    assert "2 of 3 said they can come" in ana.read(".why")[0]


def test_weather_and_its_limits_go_by_the_month_of_the_best_dates():
    [ana] = trip({"Ana": "Chicago"}, first_day="2038-02-01", last_day="2038-07-31", span="weeks")
    ana.do("limits/on/highs/", test="min", amount="75")

    def istanbul():
        return ana.read(".verdict", ana.on("Istanbul"))

    ana.mark(3, "2038-02-06", "2038-02-13")
    assert istanbul() == ["Breaks: Daytime highs at least 75 °F"]
    ana.mark(5, "2038-07-06", "2038-07-13")
    assert istanbul() == ["Meets: Daytime highs at least 75 °F"]
    assert re.fullmatch(r"Highs of \d+ °F in July", ana.read(".weather")[0])


@pytest.mark.parametrize(
    ("home", "typed", "per", "kept"),
    [
        ("Leeds", "400", "trip", "Up to £400 for the trip"),
        ("Leeds", "450 euros", "trip", "Up to €450 for the trip"),
        ("Leeds", "£80 a day", "trip", "Up to £80 a day"),
        ("Madrid", "1.200", "trip", "Up to €1,200 for the trip"),
        ("Madrid", "72,50 €", "day", "Up to €72.50 a day"),
        ("Toronto", "$900", "trip", "Up to CA$900 for the trip"),
        ("Toronto", "US$1k total", "day", "Up to US$1,000 for the trip"),
        ("Boston", "9000 MXN", "trip", "Up to MX$9,000 for the trip"),
        ("Boston", "3 grand", "trip", "Up to US$3,000 for the trip"),
        ("Oslo", "6000 kr", "trip", "Up to NOK 6,000 for the trip"),
    ],
)
def test_a_budget_is_kept_as_it_was_meant_and_survives_being_saved_again(home, typed, per, kept):
    [ana] = trip({"Ana": home})

    ana.do("deck/begin/", budget=typed, per=per)
    form = ana.page("traveller/")
    again = {name: form.select_one(f"[name={name}]")["value"] for name in ("home", "budget")}
    ana.do("traveller/", **again, per=form.select_one("[name=per] [selected]")["value"])

    assert ana.read(".own-limits b", "limits/")[1:] == [kept]


@pytest.mark.parametrize("typed", ["300-400", "lots", "500 AED", "6000 kr", "0", "90 a week"])
def test_a_budget_in_doubt_is_refused_and_nothing_beside_it_is_saved(typed):
    [ana] = trip({"Ana": "Leeds"})

    ana.refusal("traveller/", home="Madrid", budget=typed, per="trip")

    assert ana.read(".own-limits b", "limits/") == ["From Leeds"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("under 5 hours", "Within 5 h of Leeds"),
        ("max 4h30 of travel", "Within 4 h 30 of Leeds"),
        ("within 300 miles", "Within 300 miles of Leeds"),
        ("under 3 h from Paris", "Within 3 h of Paris"),
        ("under 400", "Up to £400 for the trip"),
        ("under £90", "Up to £90 a day"),
        ("under 200 CAD a day", "Up to CA$200 a day"),
        ("€120 for the trip", "Up to €120 for the trip"),
        ("over 70 °F", "Daytime highs at least 70 °F"),
    ],
)
def test_typed_wishes_are_read_in_hours_and_in_the_writers_own_units(typed, read):
    [ana] = trip({"Ana": "Leeds"})

    ana.want(typed)

    assert ana.read(".own-limits b", "limits/")[1:] == [read]


def test_a_budget_for_the_trip_is_exact_in_its_own_currency_and_covers_a_fare(pair):
    ana, ben = pair
    stay = 3 * daily("Lisbon") * rate("EUR", "GBP")
    ben.do("traveller/", budget=f"{stay + 50.01:.2f}", per="trip")

    ben.do(ben.on("Lisbon") + "fare/", fare="50"), ana.do("result/")
    assert ana.board[0] == "Lisbon"
    assert "with your £50 fare" in ben.read(".cost")[0]
    assert ana.read(".cost")[0].startswith("Roughly €")

    ben.do(ben.on("Lisbon") + "fare/", fare="£51 return")
    assert (ana.board[0], ben.read(".ruled-out")[0][:11]) == ("Lisbon", "Breaks your")
    ana.do("result/")
    assert ana.board[0] == "Prague"


def test_comfort_is_a_control_that_budgets_follow(pair):
    ana, ben = pair
    ben.do("traveller/", budget=f"€{daily('Lisbon') - 1}", per="day"), ana.do("result/")
    assert ana.board[0] != "Lisbon"
    assert ben.read(".out-of-reach")[0].startswith("You liked Lisbon, but it breaks your")
    assert not ana.read(".out-of-reach")

    ana.do("trip/", span="long-weekends", comfort=0.7, **MAY)

    assert ana.board[0] == "Lisbon"
    assert "3 nights · Simple: hostels, cooking" in ben.events[-1]


def test_closer_is_a_critique_in_hours(pair):
    ana, ben = pair
    ben.answer(Prague=5), ana.do("trip/", span="14", comfort=1.0)
    assert ana.board[0] == "Lisbon"

    ana.press("closer (under"), ben.press("Me too")

    assert ana.board[0] == "Prague"


def test_a_typed_place_is_put_on_the_map_and_checked_against_travel_limits(pair):
    ana, ben = pair
    ana.want("under 4 hours")

    ben.do("add/", options="Magdeburg\nYork, England\nGran’s cottage")

    assert ana.read(".read, .verdict", ana.on("Magdeburg")) == [
        "Taken to be Magdeburg, DE",
        "Meets: Within 4 h of Berlin",
    ]
    assert ana.read(".verdict", ana.on("York, England")) == ["Breaks: Within 4 h of Berlin"]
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

    first, second = in_each_world(["Toronto", "Valencia, ES"], play, look)

    assert first == second
    assert 'class="map"' in first[0][0][1]


def test_a_private_home_counts_once_it_is_taken_in(pair):
    ana, ben = pair
    ana.answer(Prague=5, Lisbon=5), ben.answer(Prague=5, Lisbon=5)
    ana.do("trip/", span="weekends", comfort=1.0)
    assert ana.board[0] == "Prague"

    ben.do("traveller/", home="Valencia, ES", private_home="on")
    ana.do("traveller/", home="Madrid")
    ana.do("result/")

    assert ana.board[0] == "Lisbon"
    assert len(ana.page().select(".map .home")) == 1


def test_a_home_from_an_earlier_release_is_offered_as_private_and_is_not_used_unasked():
    ana = Friend("Ana").open_room("destinations")
    ben = Friend("Ben").open_room("films")
    leeds = {"name": "Leeds", "country": "GB", "latitude": 53.8, "longitude": -1.55}
    Person.objects.filter(seats__name="Ben").update(home=leeds)

    form = ben.page(ana.invite)

    assert form.select_one("#home")["value"] == "Leeds, GB"
    assert form.select("[name=private_home][checked]")


def test_the_outcome_leads_to_booking_and_asks_how_it_was_only_afterwards(pair):
    ana, ben = pair
    ana.settle("Lisbon")

    links = {
        a.text.strip(): parse_qs(urlsplit(a["href"]).query)
        for a in ben.page().select(".next-steps a")
    }
    assert links["Find flights"]["q"] == [
        "Flights to Lisbon, Portugal from Leeds, United Kingdom on 2038-05-21 through 2038-05-24"
    ]
    assert links["Find lodging"]["checkout"] == ["2038-05-24"]
    ben.press("I’ve booked")
    assert ana.read(".booked") == ["Booked: Ben."]
    onward = ana.page().select(".next-steps a")[-1]["href"]
    assert ana.page(onward).select_one("[name=question]")["value"] == "What shall we do in Lisbon?"

    assert not ben.read(".how-was-it")
    past = str(timezone.now().date() - timedelta(days=2))
    Outcome.objects.update(details={"start": past, "end": past})
    ben.press("I’m in"), forget_boards()
    assert ben.read(".how-was-it")


def test_bookings_outlive_a_reopening_that_changes_nothing(pair):
    ana, ben = pair
    ana.settle("Lisbon"), ben.press("I’ve booked")

    ana.press("Reopen"), ana.settle("Lisbon")
    assert ana.read(".booked") == ["Booked: Ben."]

    ana.press("Reopen"), ben.mark(1, *THIRD), ana.settle("Lisbon")
    assert not ana.read(".booked")


def test_a_home_and_a_whole_budget_stay_with_their_trip(pair):
    ana, ben = pair
    ben.do("traveller/", budget="400", per="trip"), ben.want("under 9 hours")

    ben.room = ana.start("destinations", preset="several").room

    assert ben.read(".own-limits b", "limits/") == ["Within 9 h of Leeds"]


def test_a_trip_has_a_frozen_final_round_among_its_places(pair):
    ana, ben = pair

    ana.press("Have everyone rank the best few", "menu/")
    ben.play(3)

    assert "Lisbon" in ben.read(".ranking b")
    assert ben.refusal("add/", options="Mars").startswith("The finalists are fixed.")


def test_dates_can_be_found_later_and_those_who_have_finished_are_asked():
    ana, ben = trip({"Ana": "Berlin", "Ben": "Leeds"})
    for friend in (ana, ben):
        friend.answer(Lisbon=5).finish()
    ana.settle()
    assert "Lisbon" in ana.page().select_one(".next-steps .primary")["href"]

    ana.do("reopen/"), ana.do("trip/", span="weekends", comfort=1.0, **MAY)

    assert soup(ben.get(ben.room).content).select(".days-due")
    assert not ben.page().select(".days-due")

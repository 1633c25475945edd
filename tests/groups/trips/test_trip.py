import re
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from groups.models import Decision, Outcome
from tests.groups.caches import forget_boards
from tests.groups.cast import Friend, soup, texts
from tests.groups.shapes.calendars import event
from tests.groups.trips.trips import MAY, SECOND, THIRD, tapped, trip

pytestmark = pytest.mark.django_db


def test_the_first_place_follows_the_join_page_and_one_more():
    ana, ben = Friend("Ana").open_room("destinations"), Friend("Ben")
    assert "The group will see it" in ben.get(ana.invite).text

    opening = soup(ben.join(ana, home="leeds").get(ben.room).content).select_one(".opening")
    card = soup(ben.do(opening["action"], asked="favourites", budget="400", per="trip").content)

    assert not opening.select("[name=home], .calendar")
    assert re.match(r"About [\d h]+ from Leeds by .* \([\d,]+ miles\)", texts(card, ".way")[0])
    assert ben.read(".own-limits b", "limits/") == ["From Leeds", "Up to £400 for the trip"]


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

    ana.tap(typed, read.replace("Daytime highs a", "A"))

    assert ana.read(".own-limits b", "limits/")[1:] == [read]


def test_the_outcome_leads_to_booking_and_asks_how_it_was_only_afterwards(pair):
    ana, ben = pair
    ana.settle("Lisbon")

    links = {
        a.text.strip(): parse_qs(urlsplit(a["href"]).query)
        for a in ben.page().select(".next-steps a")
    }
    assert links["Find flights"]["q"] == [
        f"Flights to Lisbon, Portugal from {tapped('Leeds')} on 2038-05-21 through 2038-05-24"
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

from datetime import UTC, date, datetime

import pytest
from django.utils import timezone
from icalendar import Calendar

from groups.models import Decision
from groups.presets import PRESETS
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, Friend, gather, plan, soup, texts

pytestmark = pytest.mark.django_db

JULY = {"first_day": "2038-07-02", "last_day": "2038-07-04", "span": "days"}


def answer_all(friend, steps):
    """By the first word of each card that has one in `steps`."""
    return friend.play(lambda card: next((s for w, s in steps.items() if w in card), 3))


def slots(friend):
    return {
        texts(s, ".slot")[0]: texts(s, ".entry h3") for s in friend.page().select(".plan section")
    }


def event(friend):
    [found] = Calendar.from_ical(friend.get(friend.room + "calendar/").content).events
    return found


def test_every_preset_is_offered_in_plain_words_and_has_a_set_up_page():
    ana, *_ = gather(options=MEALS)
    links = ana.page(f"{ana.group}new/").select(".further a")

    assert len(links) == len(PRESETS) == 10
    assert all(ana.page(link["href"]).select("form") for link in links)


def test_when_takes_yes_if_need_be_or_no_and_draws_a_heat_map():
    ana, ben, cleo = plan("when", **JULY)
    assert ana.read(".steps span") == ["No", "If need be", "Yes"]

    assert ana.play(5) == ["Fri 2 Jul 2038", "Sat 3 Jul 2038", "Sun 4 Jul 2038"]
    answer_all(ben, {"Fri": 5, "Sat": 1, "Sun": 3}), cleo.play(5)

    assert ana.read(".why") == [
        "Everyone is free.",
        "Everyone can come, 2 of 3 easily.",
        "1 of 3 can’t come.",
    ]
    assert [(a["class"], a.b.text) for a in ana.page().select(".heat a")] == [
        (["step-5"], "3"),
        (["step-4"], "2"),
        (["step-4"], "3"),
    ]


def test_any_member_can_propose_a_week_as_one_option_and_it_is_those_days_in_the_calendar():
    ana, ben = plan("when", names=("Ana", "Ben"), **JULY)
    ben.do("add-dates/", start="2038-07-10", end="2038-07-17", zone="America/Los_Angeles")
    for friend in (ana, ben):
        answer_all(friend, {"–": 5})

    ana.press("Settle on Sat 10 Jul – Sat 17 Jul 2038")

    assert (event(ben).start, event(ben).end) == (date(2038, 7, 10), date(2038, 7, 18))


def test_a_time_of_day_is_an_instant_and_users_text_stays_text_in_the_calendar():
    question = "Dinner; then, drinks\\ END:VEVENT"
    [ana] = plan("when", names=["Ana"], question=question, **JULY)
    ana.do("add-dates/", start="2038-07-02", time="19:00", zone="Europe/Berlin")
    answer_all(ana, {"19:00": 5})

    ana.press("Settle on")

    assert event(ana).start == datetime(2038, 7, 2, 17, tzinfo=UTC)
    assert event(ana)["summary"] == f"Ana and friends: {question}"


@pytest.mark.parametrize(
    "form",
    [
        {"last_day": "2038-07-01"},
        {"last_day": "2039-07-01"},
        {"first_day": "01/02/2038"},
        {"span": "weeks"},
    ],
)
def test_impossible_dates_are_explained(form):
    page = soup(Friend("Ana").post("/new/when/", {"name": "Ana", **JULY, **form}).content)

    assert len(texts(page, ".errorlist")) == 1


def test_a_number_is_the_median_of_favourites_unless_a_host_picks_a_rule():
    ana, ben, cleo = plan("how-much", ["2 nights", "3 nights", "7 nights"])
    answer_all(ana, {"2": 5, "3": 2, "7": 4})
    answer_all(ben, {"2": 2, "3": 5, "7": 4})
    answer_all(cleo, {"2": 2, "3": 2, "7": 5})

    assert ana.board[0] == "3 nights"
    assert "1 would go lower and 1 higher" in ana.read(".caveat")[0]
    ana.do("counting/choose/", rule="average")
    assert ana.board[0] == "7 nights"


def test_pick_several_keeps_to_its_total_and_has_something_for_everyone():
    options = ["Museum 2h", "Gallery 2 h", "Castle 120 min", "Surfing 2h", "Opera 5h"]
    ana, ben, cleo = plan("several", options, within="4 h")
    for friend in (ana, ben):
        answer_all(friend, {"Museum": 5, "Gallery": 4, "Castle": 4, "Surfing": 3, "Opera": 5})
    answer_all(cleo, {"Museum": 2, "Gallery": 2, "Castle": 2, "Surfing": 5, "Opera": 5})

    ana.press("Settle on this plan")

    assert sorted(cleo.board) == ["Museum 2h", "Surfing 2h"]
    assert cleo.read(".caveat") == ["Together they take 4 h of your 4 h."]


def test_a_double_bill_goes_by_the_catalogues_lengths_and_limits():
    ana, ben = plan("several", names=("Ana", "Ben"), catalogue="films", count=2, within="3h30")
    ben.want("no horror")
    for friend in (ana, ben):
        friend.answer(The_Godfather=5, Up=4, Shrek=4, Halloween=5).finish()

    assert sorted(ana.board) == ["Shrek", "Up"]


def test_when_nothing_is_feasible_the_board_says_why_and_cannot_be_settled():
    [ana] = plan("several", ["Opera €200"], names=["Ana"], within="€50")
    ana.play(5)

    assert ana.read(".obstacle")[0].startswith("Nothing fits in the time or money")
    ana.refusal("settle/", plan="")


def test_a_watchlist_orders_everything():
    ana, ben = plan("watchlist", [*MEALS, "Curry"], names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Pizza=2, Sushi=1, Tacos=5, Curry=4)

    assert ana.board == ["Tacos", "Curry", "Pizza", "Sushi"]


def test_triage_gives_each_option_a_class():
    ana, ben = plan("triage", MEALS, names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=3, Tacos=1)

    assert slots(ana) == {"Must": ["Pizza"], "Maybe": ["Sushi"], "Skip": ["Tacos"]}


def test_a_season_minds_who_attends_and_what_comes_first():
    ana, ben = plan("schedule", MEALS, names=("Ana", "Ben"), slots="Monday\nTuesday\nFriday")
    ana.answer(Pizza=5, Sushi=5, Tacos=5), ben.answer(Pizza=5, Sushi=1, Tacos=5)

    ben.do("timetable/", attends=[0, 2])
    ana.do("timetable/order/", first=ana.ref("Tacos"), then=ana.ref("Pizza"))

    assert slots(ana) == {"Monday": ["Tacos"], "Tuesday": ["Sushi"], "Friday": ["Pizza"]}


def test_a_day_plan_fills_a_slot_up_to_its_length():
    [ana] = plan("schedule", ["A 1h", "B 2h", "C 2h"], names=["Ana"], slots="Morning, 3 h")
    answer_all(ana, {"A": 4, "B": 5, "C": 3})

    assert sorted(slots(ana)["Morning, 3 h"]) == ["A 1h", "B 2h"]


def test_chores_go_by_preference_with_an_even_load():
    ana, ben = plan("share", ["Cook", "Shop", "Wash", "Dry"], names=("Ana", "Ben"))
    ana.answer(Cook=5, Shop=5, Wash=5, Dry=4), ben.answer(Cook=2, Shop=2, Wash=3, Dry=3)

    assert {name: sorted(chores) for name, chores in slots(ana).items()} == {
        "Ana": ["Cook", "Shop"],
        "Ben": ["Dry", "Wash"],
    }


def test_a_host_settles_only_the_plan_that_they_saw():
    ana, ben = plan("watchlist", MEALS, names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=4, Tacos=3)
    seen = ana.page().select_one("#settle")["value"]

    ben.answer(Pizza=1)

    assert ana.refusal("settle/", plan=seen).startswith("The board has just moved.")


def test_any_member_runs_a_poll_in_the_chat_with_one_vote_each():
    ana, ben, _ = gather(options=MEALS)
    room = ben.room

    ben.start(options=["Salt", "Sweet"], preset="poll", question="Popcorn?")
    ana.press("Salt"), ben.press("Salt"), ben.press("Sweet"), ben.press("Sweet")

    assert ben.room == room
    assert ana.read(".poll button") == ["Salt1 Ana", "Sweet1 Ben"]
    assert ana.read(".list a b", ana.group) == ["Where shall we eat?"]


@pytest.fixture
def travellers():
    dates = {"first_day": "2038-07-03", "last_day": "2038-07-17"}
    ana, ben = plan("trip", names=("Ana", "Ben"), places="destinations", **dates)
    for friend, first_week in ((ana, 5), (ben, 1)):
        weeks = {"Sat 3 Jul": first_week, "Sat 10 Jul –": 3}
        answer_all(friend, weeks | {"5 nights": 5, "Treat": 5, "Mid-range": 4})
        friend.answer(Lisbon=5)
    return ana, ben


def test_a_whole_trip_keeps_to_everyones_dates_and_shows_that_months_weather(travellers):
    ana, _ = travellers

    assert slots(ana) == {
        "Where": ["Lisbon"],
        "Which week": ["Sat 10 Jul – Sat 17 Jul 2038"],
        "How long": ["5 nights"],
        "Comfort": ["Treat ourselves"],
    }
    assert ana.read(".caveat")[0].startswith(
        "The trip runs Sat 10 Jul – Thu 15 Jul 2038. Typical for July: daytime highs 28 °C."
    )


def test_a_private_budget_lowers_the_comfort_and_the_calendar_holds_nothing_private(travellers):
    ana, ben = travellers
    ben.want("under 100 a day")
    ana.do("end-round/")
    ben.do(ben.on("Lisbon") + "fare/", fare="€777")

    ana.press("Settle on this plan")

    assert slots(ana)["Where"] == ["Lisbon"]
    assert slots(ana)["Comfort"] != ["Treat ourselves"]
    assert "with your €777 fare" in ben.read(".cost")[0]
    assert "without getting there" in ana.read(".cost")[0]
    assert ben.get(ben.room + "calendar/").content == ana.get(ana.room + "calendar/").content
    assert event(ben)["description"].splitlines() == ana.board


def test_a_fare_in_another_currency_is_refused_by_name(travellers):
    assert "in €" in travellers[0].refusal(travellers[0].on("Lisbon") + "fare/", fare="$300")


def test_when_no_week_suits_everyone_the_board_asks_for_another(travellers):
    ana, ben = travellers
    ben.do(ana.page().select(".plan .entry")[1]["href"] + "answer/", step=1)

    assert ana.read(".obstacle")[0].startswith("No week is known to suit everyone.")


def test_a_guess_about_a_date_is_never_a_no():
    ana, *_ = plan("when", **JULY)
    ana.play(1)

    assert (
        ana.read(".spread li", ana.page().select_one(".entry")["href"])[1]
        == "Ben Guess: If need be"
    )


def test_a_single_chore_still_says_who_does_it():
    ana, ben = plan("share", ["Dishes"], names=("Ana", "Ben"))
    ana.play(2), ben.play(5)

    ana.press("Settle on this plan")

    assert slots(ana) == {"Ben": ["Dishes"]}


def test_a_trip_has_a_frozen_final_round_among_its_places(travellers):
    ana, ben = travellers

    ana.press("Hold a short final round", "menu/")
    ben.play(3)

    assert "Lisbon" in ben.read(".ranking b")
    assert ben.refusal("add/", options="Mars").startswith("The finalists are fixed.")
    assert slots(ana)["How long"] == ["5 nights"]


def test_a_deadline_passes_over_a_date_that_nobody_answered():
    friends = plan("when", names=("Ana", "Ben", "Cleo", "Dan"), **JULY)
    for friend, busy in zip(friends, (["Fri", "Sun"], ["Sat"], ["Sun"], ["Fri"]), strict=True):
        answer_all(friend, dict.fromkeys(busy, 1))
    friends[0].do("add-dates/", start="2038-07-10")

    Decision.objects.update(deadline=timezone.now())

    assert friends[1].outcome == "Sat 3 Jul 2038"


def test_a_trip_never_goes_in_a_week_that_nobody_answered(travellers):
    ana, ben = travellers
    ben.do(ana.page().select(".plan .entry")[1]["href"] + "answer/", step=1)

    ana.do("add-dates/", start="2038-08-07", end="2038-08-14")

    assert ana.read(".obstacle")[0].startswith("No week is known to suit everyone.")


def test_a_trips_limits_and_leader_are_those_of_its_plan():
    dates = {"first_day": "2038-02-06", "last_day": "2038-02-20"}
    [ana] = plan("trip", names=["Ana"], places="destinations", **dates)
    ana.do("limits/on/highs/", test="min", amount="22")
    ana.play(3)
    ana.answer(Istanbul=5, Bangkok=4)

    assert ana.read(".verdict", ana.on("Istanbul")) == ["Breaks: Daytime highs at least 22 °C"]
    assert ana.read(".entry h3", "options/")[0] == slots(ana)["Where"][0] == "Bangkok"


def test_what_fits_is_found_however_far_down_it_is():
    options = [*(f"Show {n}, €50" for n in range(45)), "Park €5", "Museum €10"]
    [ana] = plan("several", options, names=["Ana"], within="€20")
    for title in options:
        ana.do(ana.on(title) + "reply/", step=5 if "Show" in title else 3)

    assert sorted(ana.board) == ["Museum €10", "Park €5"]


@pytest.mark.parametrize("trouble", ["struck", "refused", "far down"])
def test_what_must_come_second_is_never_planned_alone(trouble):
    fillers = [f"Walk {n}" for n in range(42 if trouble == "far down" else 1)]
    [ana] = plan("schedule", ["First", "Second", *fillers], names=["Ana"], slots="Mon\nTue")
    for title in fillers:
        ana.do(ana.on(title) + "reply/", step=4)
    ana.answer(First=1 if trouble == "refused" else 3, Second=5).finish()
    ana.do("timetable/order/", first=ana.ref("First"), then=ana.ref("Second"))
    if trouble == "struck":
        ana.do(ana.on("First") + "strike/")

    assert ana.board == ["First", "Second"] or "Second" not in ana.board
    assert "Second" in ana.board or "Second is left out" in " ".join(ana.read(".caveat"))


def test_a_large_share_out_that_was_shown_can_be_settled_whichever_process_is_asked():
    ana, ben, _ = plan("share", [f"Chore {n}, {5 + n % 7} min" for n in range(200)])
    ana.answer_card(5), ben.answer_card(2), ana.finish()
    shown = ana.page().select_one("#settle")["value"]
    forget_boards()

    ana.do("settle/", plan=shown)

    assert len(ben.board) == 200

import re
from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from groups.models import Decision
from tests.groups.cast import Friend, plan, soup, texts
from tests.groups.shapes.calendars import counts, event, marks
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

FRIDAY, SATURDAY, SUNDAY = "2038-07-02", "2038-07-03", "2038-07-04"
JULY = {"first_day": FRIDAY, "last_day": SUNDAY, "span": "days"}
TWO = ("Ana", "Ben")


def test_days_are_marked_on_one_screen_and_no_card_follows():
    ana, ben, cleo = plan("when", **JULY)
    assert len(soup(ana.get(ana.room).content).select(".opening button.day")) == 3

    ana.mark(5, FRIDAY, SUNDAY), cleo.mark(5, FRIDAY, SUNDAY)
    ben.mark(5, FRIDAY).mark(1, SATURDAY).mark(3, SUNDAY)

    assert ana.card is None
    assert ana.read(".why") == [
        "Everyone is free.",
        "Everyone can come, 2 of 3 easily.",
        "1 of 3 can’t come.",
    ]
    assert counts(ana) == [3, 2, 3]


@pytest.mark.parametrize(
    ("span", "best"),
    [
        ("weekends", "Sat 10 Jul – Sun 11 Jul 2038"),
        ("long-weekends", "Fri 9 Jul – Mon 12 Jul 2038"),
        ("weeks", "Wed 7 Jul – Tue 13 Jul 2038"),
        ("4", "Wed 7 Jul – Sun 11 Jul 2038"),
    ],
)
def test_the_best_run_is_found_wherever_it_starts(span, best):
    ana, ben = plan("when", names=TWO, first_day="2038-07-01", last_day="2038-07-31", span=span)
    ana.mark(5, "2038-07-01", "2038-07-13"), ben.mark(5, "2038-07-07", "2038-07-31")

    assert ana.board[0] == best


def test_an_unmarked_day_is_neither_a_yes_nor_a_no():
    ana, ben = plan("when", names=TWO, **JULY | {"span": "weekends"})
    ana.mark(5, SATURDAY, SUNDAY), ben.mark(5, SATURDAY, SUNDAY).mark("", SUNDAY)

    assert ana.read(".why") == ["1 of 2 said they can come."]
    assert marks(ben) == {SATURDAY: 5}


def test_an_answer_to_a_last_call_marks_the_calendar():
    ana, ben = plan("when", names=TWO, **JULY)
    ana.mark(5, SATURDAY).settle()

    assert ben.play(3) == ["Sat 3 Jul 2038"]
    assert (ana.outcome, Decision.objects.get().marked_days.last().days) == (
        "Sat 3 Jul 2038",
        {SATURDAY: 3},
    )


def test_without_a_script_a_second_tap_takes_a_mark_off():
    [ana] = plan("when", names=["Ana"], **JULY)
    for day in (FRIDAY, SATURDAY, FRIDAY):
        ana.post(ana.room + "deck/days/", {"step": 5, "day": day})

    assert marks(ana) == {SATURDAY: 5}


def test_a_day_that_is_not_on_offer_is_refused_with_the_rest_of_its_stroke():
    [ana] = plan("when", names=["Ana"], **JULY)

    assert "have changed" in ana.refusal("deck/days/", step=5, day=[SUNDAY, "2038-07-05"])
    assert marks(ana) == {}


@pytest.mark.parametrize("preset", ["when", "trip"])
def test_the_sealed_days_of_two_show_as_the_winner_alone(preset):
    form = {"span": "1", "places": "destinations", "sealed": "on"}
    ana, ben = plan(preset, names=TWO, **JULY | form)
    ana.mark(5, FRIDAY, SUNDAY).finish()
    looks = ["", "?card=days", "download.json", f"{ana.invite}screen/"]

    first, second = in_each_world(
        [FRIDAY, SUNDAY],
        lambda day: ben.mark(5, *sorted([day, SATURDAY])),
        lambda: screens(ana, looks),
    )

    assert first == second
    ben.mark(5, SATURDAY, SUNDAY).finish()
    assert (counts(ana), ana.read(".best", "?card=days")) == ([], [])
    ana.answer(Lisbon=5) if preset == "trip" else None
    ana.settle()
    assert event(ana).start == date.fromisoformat(SATURDAY)
    assert not re.search(r"\d of \d|Everyone is free", ana.read(".outcome")[0])


def test_any_member_can_propose_a_week_as_one_option_and_it_is_those_days_in_the_calendar():
    ana, ben = plan("when", names=TWO, **JULY)
    ben.do("add-dates/", start="2038-07-10", end="2038-07-17", zone="America/Los_Angeles")
    assert ana.play(5) == ben.play(5) == ["Sat 10 Jul – Sat 17 Jul 2038"]

    ana.press("Settle on Sat 10 Jul – Sat 17 Jul 2038")

    assert (event(ben).start, event(ben).end) == (date(2038, 7, 10), date(2038, 7, 18))


def test_a_time_of_day_is_an_instant_and_users_text_stays_text_in_the_calendar():
    question = "Dinner; then, drinks\\ END:VEVENT"
    [ana] = plan("when", names=["Ana"], question=question, **JULY)
    ana.do("add-dates/", start=FRIDAY, time="19:00", zone="Europe/Berlin")
    ana.play(5)

    ana.press("Settle on")

    assert event(ana).start == datetime(2038, 7, 2, 17, tzinfo=UTC)
    assert event(ana)["summary"] == f"Ana and friends: {question}"


@pytest.mark.parametrize(
    "form",
    [
        {"last_day": "2038-07-01"},
        {"last_day": "2039-07-01"},
        {"last_day": ""},
        {"first_day": "01/02/2038"},
        {"first_day": "2020-01-01", "last_day": "2020-01-05"},
        {"span": "weeks"},
    ],
)
def test_impossible_dates_are_explained(form):
    page = soup(Friend("Ana").post("/new/when/", {"name": "Ana", **JULY, **form}).content)

    assert len(texts(page, ".errorlist")) == 1


def test_a_guess_about_a_date_is_never_a_no():
    ana, *_ = plan("when", **JULY)
    ana.mark(1, FRIDAY, SUNDAY)

    opinions = ana.read(".spread li", ana.page().select_one(".entry")["href"])
    assert opinions[1] == "Ben Guess: If need be"


def test_a_deadline_passes_over_a_date_that_nobody_answered():
    friends = plan("when", names=("Ana", "Ben", "Cleo", "Dan"), **JULY)
    busy = ([FRIDAY, SUNDAY], [SATURDAY], [SUNDAY], [FRIDAY])
    for friend, days in zip(friends, busy, strict=True):
        friend.mark(3, FRIDAY, SUNDAY).do("deck/days/", step=1, day=days)
    friends[0].do("add-dates/", start="2038-07-10")

    Decision.objects.update(deadline=timezone.now())

    assert friends[1].outcome == "Sat 3 Jul 2038"

"""Nothing settles on a day that has passed, whoever settles it and whatever was cached."""

from datetime import UTC, date, datetime

import pytest

from tests.groups.cast import HTMX, Friend, plan
from tests.groups.shapes.calendars import event

pytestmark = pytest.mark.django_db

JANUARY = {"first_day": "2027-01-02", "last_day": "2027-01-20", "span": "1"}


def marked(preset, **form):
    """The 4th suits them best, and the 12th will do."""
    friends = plan(preset, places="destinations", **JANUARY, **form)
    for friend in friends:
        friend.mark(5, "2027-01-04", "2027-01-05").mark(3, "2027-01-12", "2027-01-13")
        friend.answer(Lisbon=5) if preset == "trip" else None
        friend.page(), friend.finish()
    return friends[0]


@pytest.mark.parametrize("by", ["deadline", "host"])
@pytest.mark.parametrize("sealed", ["", "on"])
@pytest.mark.parametrize("preset", ["when", "trip"])
def test_the_best_days_that_are_still_ahead_win(preset, sealed, by, time_machine):
    ana = marked(preset, sealed=sealed)
    if by == "deadline":
        ana.do("deadline/", deadline="2027-01-04T12:30")
    time_machine.move_to(datetime(2027, 1, 4, 11, 58, tzinfo=UTC))
    ana.page(), Friend("TV").get(f"{ana.invite}screen/", headers=HTMX)

    time_machine.move_to(datetime(2027, 1, 4, 12, 1 if by == "host" else 31, tzinfo=UTC))
    if by == "host":
        ana.settle()

    assert event(ana).start == date(2027, 1, 12)


@pytest.mark.parametrize("preset", ["when", "trip"])
def test_a_button_from_before_midnight_does_not_settle_on_yesterday(preset, time_machine):
    ana = marked(preset)
    button = ana.page().select_one("#settle")

    time_machine.move_to(datetime(2027, 1, 5, 0, 1, tzinfo=UTC))

    sent = {"start": button["value"]} if button.has_attr("name") else {}
    assert ana.refusal(button["formaction"], **sent).startswith("The board has just moved")


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", 4), ("Asia/Tokyo", 12)])
def test_a_day_lasts_as_long_as_it_does_for_whoever_set_the_calendar_up(zone, day, time_machine):
    ana = marked("when", zone=zone)
    time_machine.move_to(datetime(2027, 1, 4, 19, tzinfo=UTC))

    ana.settle()

    assert event(ana).start == date(2027, 1, day)


def test_a_time_of_day_passes_by_the_clock_and_the_room_says_when_nothing_is_left(time_machine):
    [ana] = plan("when", names=["Ana"], first_day="2027-01-01", last_day="2027-01-01")
    ana.do("add-dates/", start="2027-01-01", time="15:00")
    ana.play(5)
    assert len(ana.read("h3", "options/")) == 2

    time_machine.move_to(datetime(2027, 1, 1, 15, 1, tzinfo=UTC))
    assert len(ana.read("h3", "options/")) == 1
    time_machine.move_to(datetime(2027, 1, 2, 0, 1, tzinfo=UTC))
    assert ana.read("[data-region=board] h2") == ["All these dates have passed"]


@pytest.mark.parametrize(("by", "day"), [("host", 4), ("deadline", 12)])
def test_only_a_host_settles_on_a_single_day_that_is_half_gone(by, day, time_machine):
    [ana] = plan("when", names=["Ana"], **JANUARY | {"span": "days"})
    ana.mark(5, "2027-01-04").mark(3, "2027-01-12").page()
    ana.do("deadline/", deadline="2027-01-04T23:00")
    assert ana.read(".too-soon")
    time_machine.move_to(datetime(2027, 1, 4, 22, 59, tzinfo=UTC)), ana.page()

    ana.settle() if by == "host" else time_machine.move_to(datetime(2027, 1, 4, 23, 1, tzinfo=UTC))

    assert event(ana).start == date(2027, 1, day)


def test_a_deadline_does_not_fall_back_on_a_day_that_most_have_not_marked(time_machine):
    friends = plan("when", **JANUARY | {"span": "days"})
    for friend, day in zip(friends, (7, 8, 9), strict=True):
        friend.mark(5, "2027-01-04").mark(5, f"2027-01-0{day}")
    friends[0].do("deadline/", deadline="2027-01-05T22:00")

    time_machine.move_to(datetime(2027, 1, 5, 22, 1, tzinfo=UTC))

    assert friends[0].outcome is None


def test_the_next_in_line_is_not_a_day_that_is_half_gone(time_machine):
    [ana] = plan("when", names=["Ana"], **JANUARY | {"span": "days"})
    ana.mark(3, "2027-01-04").mark(5, "2027-01-12").settle()
    time_machine.move_to(datetime(2027, 1, 4, 23, tzinfo=UTC))

    ana.press("Not available? Next")

    assert ana.outcome is None


@pytest.mark.parametrize("sealed", [False, True])
def test_a_pair_with_no_day_in_common_get_none_at_the_deadline(sealed, time_machine):
    ana, ben = plan("when", names=["Ana", "Ben"], sealed=sealed, **JANUARY | {"span": "days"})
    ana.mark(5, "2027-01-11").finish(), ben.mark(5, "2027-01-14").finish()
    ana.do("deadline/", deadline="2027-01-02T22:00")

    time_machine.move_to(datetime(2027, 1, 2, 22, 1, tzinfo=UTC))

    assert ana.outcome is None

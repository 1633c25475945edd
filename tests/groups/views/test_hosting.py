from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from groups.models import Answer, Decision, Member, Outcome
from tests.groups.cast import MEALS, Friend, gather

pytestmark = pytest.mark.django_db


@pytest.fixture
def friends():
    """Pizza leads, then Sushi. Cleo has answered nothing."""
    ana, ben, cleo = gather(options=MEALS)
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=4, Tacos=3)
    return ana, ben, cleo


def let_the_deadline_pass():
    Decision.objects.update(deadline=timezone.now() - timedelta(seconds=1))


def test_the_leader_is_put_to_whoever_missed_it_and_then_settles_itself(friends):
    ana, ben, cleo = friends

    ana.press("Settle on Pizza")
    assert ben.read("[data-region=controls] p") == ["Last call on Pizza: asking Cleo."]
    assert cleo.answer_card(4) == "Pizza"

    assert ben.read("#summary")[0] == (
        "Where shall we eat? Pizza All 3 of you like it, and 2 love it. "
        f"3 of 3 answered. {ben.room}"
    )


def test_a_host_may_go_on_without_someone_and_the_outcome_says_so(friends):
    ana, ben, _ = friends
    ana.press("Settle on Pizza")

    ana.press("Go on without them")

    assert ben.read(".turnout")[0].startswith("2 of 3 answered.")


def test_when_the_host_vanishes_a_deadline_still_finishes_it(friends):
    ana, _, cleo = friends
    ana.do("deadline/", deadline="2999-01-01T12:00")
    let_the_deadline_pass()

    assert cleo.outcome == "Pizza"
    assert cleo.events[-1] == "The deadline settled it: Pizza."
    assert Outcome.objects.count() == 1


def test_a_veto_at_the_last_call_unseats_the_leader(friends):
    ana, _, cleo = friends
    ana.press("Settle on Pizza")

    cleo.answer_card(1)

    assert (ana.outcome, ana.board[0]) == (None, "Sushi")
    assert ana.events[-1] == "Pizza lost the lead at the last call."


def test_after_two_leaders_fall_the_least_vetoed_is_offered_without_another_call():
    ana, ben, cleo = gather("films")
    ana.answer(Up=5, Heat=5).finish()
    ben.answer(Up=5, Heat=4)
    for _ in range(2):
        ana.settle()
        cleo.answer_card(1)

    assert ana.read(".caveat")[0].startswith("Two leaders have fallen")
    ana.settle("Up")
    assert ben.outcome == "Up"


def test_a_host_never_settles_on_something_that_lost_the_lead_unseen(friends):
    ana, _, cleo = friends
    cleo.answer(Pizza=1)

    assert ana.refusal(ana.on("Pizza") + "settle/").startswith("The board has just moved.")
    assert ana.outcome is None


def test_a_host_can_overrule_the_board_and_the_outcome_says_so(friends):
    ana, ben, _ = friends

    ana.press("Settle on this instead", ana.on("Tacos"))

    assert ben.outcome == "Tacos"
    assert ben.read(".turnout")[0].startswith("A host chose it over the board’s leader.")


def test_not_available_moves_to_the_next_once_however_often_it_is_tapped(friends):
    ana, ben, _ = friends
    ana.do(ana.on("Pizza") + "settle/", now="")

    for _ in range(2):
        ana.do(ana.on("Pizza") + "not-available/")

    assert ben.outcome == "Sushi"
    assert ben.events[-2:] == ["Ana took Pizza off the board.", "Ana settled on Sushi."]


def test_nothing_but_reopening_changes_an_outcome(friends):
    ana, ben, cleo = friends
    ana.do(ana.on("Pizza") + "settle/", now="")
    summary = ana.read("#summary")

    assert cleo.refusal(cleo.on("Pizza") + "reply/", step=1).startswith("This has been settled")
    cleo.refusal("add/", options="Curry")
    ana.refusal("counting/choose/", rule="average")
    ana.do(ana.on("Sushi") + "settle/", overrule="")
    ana.do(f"{ana.group}members/{Member.objects.get(name=ben.name).pk}/remove/")
    Friend("Dan").join(ana)
    cleo.refusal("away/", on="")
    assert ana.read("#summary") == summary

    ana.press("Reopen")
    assert (cleo.outcome, cleo.events[-1]) == (None, "Ana reopened the decision.")
    assert cleo.answer(Pizza=1).finish().board[0] != "Pizza"


def test_a_deadline_is_an_instant_typed_in_the_hosts_own_zone(friends):
    friends[0].do("deadline/", deadline="2999-07-02T20:00", zone="Asia/Kolkata")

    assert Decision.objects.get().deadline == datetime(2999, 7, 2, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "form",
    [
        {"deadline": "2001-01-01T00:00"},
        {"deadline": "soon"},
        {"deadline": "9999-12-31T23:59", "zone": "America/Adak"},
        {"deadline": "2999-01-01T00:00", "zone": "../etc"},
    ],
)
def test_a_bad_deadline_is_refused(friends, form):
    friends[0].refusal("deadline/", **form)

    assert Decision.objects.get().deadline is None


def test_an_answer_after_the_deadline_is_refused(friends):
    path = friends[2].on("Pizza") + "reply/"
    let_the_deadline_pass()

    friends[2].refusal(path, step=1)

    assert Answer.objects.count() == 6


def test_a_deadline_with_no_answers_settles_nothing():
    ana, *_ = gather("films")
    let_the_deadline_pass()

    assert ana.outcome is None
    assert "nothing to settle on" in ana.events[-1]


def test_removing_whoevers_day_it_is_changes_the_rule_out_loud(friends):
    ana, ben, _ = friends
    seat = Member.objects.get(name=ben.name).pk
    ana.do("counting/choose/", rule="most-respected", respected=seat)

    ana.do(f"{ana.group}members/{seat}/remove/")

    assert ana.events[-1] == "It was their day, so we count by “Nobody hates it” again."


@pytest.mark.parametrize("grounds", ["strike", "limit", "new round"])
def test_a_last_call_whose_grounds_changed_never_settles_by_itself(grounds):
    ana, ben, cleo = gather("films")
    ana.answer(Alien=5).finish(), ben.answer(Alien=5)
    ana.settle("Alien")

    if grounds == "strike":
        ana.do(ana.on("Alien") + "strike/"), ben.do(ben.on("Alien") + "propose/")
    elif grounds == "limit":
        ben.want("no horror")
        ben.do("limits/change/", remove=ben.page("limits/").select_one("[name=remove]")["value"])
    else:
        ana.do("final-round/")
    cleo.answer(Alien=5)

    assert ana.outcome is None


@pytest.mark.parametrize("path", ["away/{seat}/", "{group}members/{seat}/remove/"])
def test_a_last_call_does_not_wait_for_someone_who_has_gone(friends, path):
    ana, *_ = friends
    ana.press("Settle on Pizza")

    ana.do(path.format(seat=Member.objects.get(name="Cleo").pk, group=ana.group), on="")

    assert ana.outcome == "Pizza"


def test_a_pick_that_could_not_be_checked_says_so_however_it_was_chosen():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ben.want("under 2h"), ana.do("add/", options="Mystery tape")
    ana.answer(Up=5, Mystery_tape=4)

    ana.do(ana.on("Mystery tape") + "settle/", overrule="")

    assert "could not check it" in ben.read(".turnout")[0]


@pytest.mark.parametrize(("steps", "outcome"), [((5, 1, 1), None), ((5, 3, 1), "Pizza")])
def test_a_deadline_does_not_settle_on_what_most_refused(steps, outcome, time_machine):
    ana, *_ = friends = gather(options=["Pizza", "Sushi"])
    for friend, step in zip(friends, steps, strict=True):
        friend.answer(Pizza=step, Sushi=1)
    ana.do("deadline/", deadline="2027-01-01T13:00")

    time_machine.move_to("2027-01-01T13:01Z")

    assert ana.outcome == outcome

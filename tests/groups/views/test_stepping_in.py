import pytest

from tests.groups.cast import MEALS, gather
from tests.groups.seats import let_pass, seat

pytestmark = pytest.mark.django_db

HOSTS_ONLY = "Only a host can do that. Ask one in the chat."


def may_start(friend):
    return friend.get(f"{friend.group}new/").status_code == 200


@pytest.fixture
def stepped_in():
    ana, ben, cleo = gather(options=MEALS)
    ben.press("Ask to step in", ben.group), cleo.press("Agree")
    return ana, ben, cleo


def test_a_member_steps_in_on_anothers_word_and_never_on_their_own():
    _, ben, cleo = gather(options=MEALS)
    cleo.do(seat(ben) + "step-in/")
    ben.press("Ask to step in", ben.group), ben.do(seat(ben) + "step-in/")
    assert not may_start(ben)
    assert cleo.read(".request", "/") == ["Ben asks to step in for the hosts."]

    cleo.press("Agree")

    assert may_start(ben)
    assert cleo.events[-1].startswith("Ben has stepped in for the hosts")


@pytest.mark.parametrize(("days", "may"), [(6, False), (8, True)])
def test_with_no_host_seen_for_a_week_their_own_word_is_enough(days, may):
    _, ben, _ = gather(options=MEALS)
    let_pass(days)

    ben.do(seat(ben) + "step-in/")

    assert may_start(ben) == may


def test_a_no_that_comes_too_late_ends_nothing(stepped_in):
    ana, ben, _ = stepped_in

    ana.do(seat(ben) + "step-in/", decline="")

    assert may_start(ben)


def test_a_stand_in_settles_and_starts_decisions_under_their_own_name(stepped_in):
    _, ben, cleo = stepped_in

    ben.answer(Pizza=5).finish().settle(), ben.press("Go on without them")
    ben.start("films")

    assert cleo.events[-2:] == ["Ben settled on Pizza.", "Ben asks: Which film?"]


def test_it_never_grows_into_anything_more(stepped_in):
    ana, ben, cleo = stepped_in
    group = ben.group
    let_pass(days=400)
    paths = [seat(ben) + "host/", seat(ana) + "remove/", ben.on("Sushi") + "strike/", "criteria/"]
    paths += [f"{group}{verb}/" for verb in ("replace-invite", "delete", "rename")]
    paths += ["counting/choose/", f"away/{seat(cleo).split('/')[-2]}/", "reopen/"]

    refusals = {ben.refusal(path, sure="", title="Mine", rule="average") for path in paths}

    assert refusals == {HOSTS_ONLY}
    assert ben.read("form button", group) == ["Step back"]


def test_a_host_ends_it_and_a_member_cannot(stepped_in):
    ana, ben, cleo = stepped_in
    assert cleo.refusal(seat(ben) + "step-in/", end="") == HOSTS_ONLY

    ana.press("End their standing in", ana.group)

    assert not may_start(ben)
    assert cleo.events[-1] == "Ben is no longer standing in."

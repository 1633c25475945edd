"""When a private limit reaches the board, which never offers a leader that Settle would refuse."""

import pytest

from groups.models import Member
from tests.groups.cast import Friend, gather

pytestmark = pytest.mark.django_db

LONG_FILMS_FIRST = {"The_Godfather": 5, "Titanic": 5, "Heat": 5, "Up": 4}


def finish(*friends):
    for friend in friends:
        friend.answer(**LONG_FILMS_FIRST).finish()


def settling(host):
    return host.read("[data-region=controls] button.primary")


@pytest.mark.parametrize("sealed", [False, True])
def test_once_all_have_finished_every_board_keeps_to_a_private_limit(sealed):
    ana, ben, cleo = gather("films", sealed=sealed)
    finish(ana)
    ben.want("under 2h", private=True)

    finish(ben, cleo)

    assert [friend.board[0] for friend in (ana, ben, cleo)] == ["Up"] * 3
    assert bool(ana.read(".so-far")) == sealed
    ana.settle()
    assert cleo.outcome == "Up"


def test_before_anyone_else_has_seen_a_board_it_counts_at_once():
    ana, ben, _ = gather("films")
    ben.want("under 2h", private=True)

    finish(ana)

    assert not {*ana.board} & {"The Godfather", "Titanic", "Heat"}


@pytest.mark.parametrize("secret", [None, "under 2h"])
def test_while_someone_is_answering_the_board_is_so_far_with_or_without_a_secret(secret):
    ana, ben, _ = gather("films")
    finish(ana)
    if secret:
        ben.want(secret, private=True)
    finish(ben)

    assert (ana.read(".so-far"), settling(ana)) == (["Result so far"], ["See the result"])
    assert ana.board[0] != "Up"
    ana.press("See the result")
    assert (ana.board[0] == "Up") == bool(secret)
    assert settling(ana) == [f"Settle on {ana.board[0]}"]


def test_its_owner_alone_sees_at_once_what_it_rules_out():
    ana, ben, _ = gather("films")
    finish(ana, ben)

    ben.want("under 2h", private=True)

    for path in ("", "options/"):
        marked = [e.h3.text for e in ben.page(path).select(".entry:has(.ruled-out)")]
        assert ana.board[0] in marked
        assert "Up" not in marked
        assert ana.read(".ruled-out", path) == []


def test_a_latecomers_limit_waits_until_they_have_finished():
    ana, ben = gather("films", names=("Ana", "Ben"))
    finish(ana, ben)
    cleo = Friend("Cleo").join(ana)

    cleo.want("under 2h", private=True)

    assert (ana.board[0] != "Up", settling(ana)) == (True, ["See the result"])
    finish(cleo)
    assert settling(ana) == ["Settle on Up"]


@pytest.mark.parametrize("moment", ["all have finished", "result seen", "last call", "latecomer"])
def test_a_host_is_never_offered_what_a_new_private_limit_rules_out(moment):
    ana, ben, cleo = gather("films")
    finish(ana, ben)
    finish(cleo) if moment == "all have finished" else ana.press("See the result")
    if moment in ("last call", "latecomer"):
        ana.press("Settle on")
    if moment == "latecomer":
        Friend("Dan").join(ana)

    ben.want("under 2h", private=True)

    assert ana.read("#settle-now") == []
    ana.settle("Up")
    if ana.read("#settle-now"):
        ana.press("Go on without them")
    assert ben.outcome == "Up"


def test_a_last_call_that_a_private_limit_ended_does_not_revive_when_the_limit_goes():
    ana, ben, _ = gather("films")
    finish(ana, ben), ana.settle()
    ben.want("under 2h", private=True)

    ben.do("limits/change/", remove=ben.page("limits/").select_one("[name=remove]")["value"])

    assert settling(ana) == [f"Settle on {ana.board[0]}"]


@pytest.mark.parametrize(("by", "still_holds"), [("host", True), ("owner", False)])
def test_only_its_owner_lifts_a_private_limit_by_sitting_out(by, still_holds):
    ana, ben, cleo = gather("films")
    ben.want("under 2h", private=True)
    finish(ana, ben, cleo)

    (ana if by == "host" else ben).do(f"away/{Member.objects.get(name='Ben').pk}/", on="")
    ana.do("result/")

    assert (ana.board[0] == "Up") == still_holds
    assert ben.read(".own-limits b", "limits/") == ["2 h or less"]

"""When a private limit reaches the board, which never offers a leader that Settle would refuse."""

import pytest

from tests.groups.cast import MEALS, Friend, gather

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
    assert ana.read(".so-far") == []
    ana.press("Settle on Up")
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


def test_one_latecomer_alone_sets_off_no_batch_but_two_do():
    ana, ben = gather("films", names=("Ana", "Ben"))
    finish(ana, ben)
    cleo = Friend("Cleo").join(ana)
    cleo.want("under 2h", private=True)

    finish(cleo)
    assert (ana.board[0] != "Up", settling(ana)) == (True, ["See the result"])

    finish(Friend("Dan").join(ana))
    assert settling(ana) == ["Settle on Up"]


def test_a_limit_set_after_the_last_batch_is_never_settled_against():
    ana, ben = gather("films", names=("Ana", "Ben"))
    finish(ana, ben)
    leader = ana.board[0]
    ben.want("under 2h", private=True)

    ana.refusal(ana.on(leader) + "settle/")

    assert settling(ana) == ["Settle on Up"]


def test_a_sealed_round_says_what_it_is_waiting_for():
    ana = Friend("Ana").open_room(options=MEALS, sealed=True)
    ana.play(4)
    assert "once someone else has joined" in ana.read("#decide")[0]

    ben = Friend("Ben").join(ana)
    assert "Still answering: Ben." in ana.read("#decide")[0]

    ben.play(4)
    assert ana.read(".why")[0] == "You both like it."

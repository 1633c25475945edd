import pytest

from groups.actions.erasing import erase_person
from groups.models import Member, RevealedAnswer
from tests.groups.cast import MEALS, Friend, gather, plan
from tests.groups.worlds import in_each_world, screens
from tests.sampling import first_of

pytestmark = pytest.mark.django_db


def everything_seen_by(friend, title):
    paths = ["", "options/", "counting/", "answers/", "invite/", "search/?q=the", friend.on(title)]
    return screens(friend, [*paths, friend.group, friend.invite])


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.parametrize(("catalogue", "title"), [("", "Pizza"), ("films", "Alien")])
def test_until_the_round_ends_others_receive_the_same_whatever_was_answered(
    catalogue, title, has_finished
):
    ana, ben, _ = gather(catalogue, MEALS, sealed=True)
    ana.play(4) if has_finished else ana.answer_card(4)

    worlds = in_each_world([1, 5, ""], ben.play, lambda: everything_seen_by(ana, title))

    assert worlds[0] == worlds[1] == worlds[2]


def test_the_same_check_does_see_open_answers():
    ana, ben, _ = gather(options=MEALS)
    ana.play(4)

    first, second = in_each_world([1, 5], ben.play, lambda: everything_seen_by(ana, "Pizza"))

    assert first != second


def test_after_the_round_totals_do_not_say_who_gave_what():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    ana.play(4)

    def play(swapped):
        fan, foe = (ben, cleo) if swapped else (cleo, ben)
        fan.answer(Pizza=5, Sushi=2, Tacos=3)
        foe.answer(Pizza=1, Sushi=4, Tacos=3)
        ana.do("end-round/")
        assert ana.board == ["Tacos", "Sushi", "Pizza"]

    first, second = in_each_world([False, True], play, lambda: everything_seen_by(ana, "Pizza"))

    assert first == second


def test_all_get_one_deck_in_their_own_order():
    decks = [
        friend.play(step)
        for friend, step in zip(gather("films", sealed=True), (1, 3, 5), strict=True)
    ]

    assert sorted(decks[0]) == sorted(decks[1]) == sorted(decks[2])
    assert decks[0] != decks[1]


def test_the_last_finisher_ends_the_round_and_a_latecomer_gets_one_of_their_own():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(4)
    assert sorted(ben.board) == list(MEALS)
    cleo, dan = Friend("Cleo").join(ana), Friend("Dan").join(ana)

    assert sorted(cleo.play(4)) == sorted(dan.play(4)) == sorted(MEALS)

    assert ben.read(".why")[0] == "All 4 of you like it."
    assert ben.refusal(ben.on("Pizza") + "reply/", step=1).startswith("This round has ended.")


@pytest.mark.parametrize("has_answered", [False, True])
@pytest.mark.parametrize("move", first_of(["sits out", "leaves", "is removed", "erases"]))
def test_a_latecomers_round_waits_for_nobody_once_they_have_gone(move, has_answered):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(3)
    before = totals(ben)
    cleo, seat = Friend("Cleo").join(ana), Member.objects.get(name="Cleo")
    if has_answered:
        cleo.play(1)
    assert is_told_to_wait(ben)
    moves = {
        "sits out": lambda: cleo.do("away/", on=""),
        "leaves": lambda: cleo.do(f"{cleo.group}leave/"),
        "is removed": lambda: ana.do(f"{ana.group}members/{seat.pk}/remove/"),
        "erases": lambda: erase_person(person=seat.person),
    }

    moves[move]()

    assert not is_told_to_wait(ben)
    assert totals(ben) == before


def test_a_latecomer_who_sat_out_and_comes_back_is_waited_for_again():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(4)
    cleo = Friend("Cleo").join(ana)
    cleo.play(4)
    cleo.do("away/", on="")

    cleo.do("away/")

    assert is_told_to_wait(ben)
    Friend("Dan").join(ana).play(4), cleo.play(4)
    assert ben.read(".why")[0] == "All 4 of you like it."


def is_told_to_wait(friend):
    return any("when this round ends" in notice for notice in friend.read(".notice"))


@pytest.fixture
def after_a_round():
    friends = gather(options=MEALS, sealed=True, names=("Ana", "Ben", "Cleo", "Dan"))
    for friend in friends:
        friend.answer(Pizza=5, Sushi=4, Tacos=2)
    friends[0].do("end-round/")
    friends[0].do("final-round/")
    return friends


def totals(friend):
    return [friend.read(".spread", friend.on(title)) for title in MEALS]


def test_totals_stand_still_through_a_final_round_until_it_ends(after_a_round):
    ana, ben, cleo, _ = after_a_round
    before = totals(ana)

    ben.answer(Pizza=1), cleo.answer(Tacos=3)

    assert totals(ana) == before
    ana.do("end-round/")
    assert ana.board[0] == "Sushi"


@pytest.mark.parametrize(
    "move", first_of(["answers", "sits out", "is removed", "erases", "joins late"])
)
def test_totals_never_move_by_one_members_answers_alone(after_a_round, move):
    ana, ben, *_ = after_a_round
    before, seat = totals(ana), Member.objects.get(name="Ben").pk
    moves = {
        "answers": lambda: ben.answer(Pizza=1),
        "sits out": lambda: ben.do("away/", on=""),
        "is removed": lambda: ana.do(f"{ana.group}members/{seat}/remove/"),
        "erases": lambda: erase_person(person=Member.objects.get(pk=seat).person),
        "joins late": lambda: Friend("Eve").join(ana).answer(Pizza=1),
    }

    moves[move]()
    ana.do("end-round/")

    assert totals(ana) == before


@pytest.mark.parametrize("preset", ["choose", "watchlist"])
def test_a_lone_respondent_waits_for_company_in_another_round(preset):
    ana, ben = plan(preset, MEALS, names=("Ana", "Ben"), sealed="on")
    ben.answer(Pizza=1, Sushi=5, Tacos=3)

    ana.do("end-round/")
    assert ana.read(".why") == ["The totals hold no answer to this one."] * 3
    assert ana.events[-1].startswith("Only one person answered")

    ana.press("Another round")
    ana.play(4), ana.do("end-round/")
    assert ana.board == ["Sushi", "Tacos", "Pizza"]


@pytest.mark.parametrize("catalogue", ["", "films"])
def test_skipping_everything_is_no_company_for_a_lone_respondent(catalogue):
    ana, ben = gather(catalogue, MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(5), ben.play("")
    assert "it ends once someone else gives one" in ben.read("#decide")[0]

    ana.do("end-round/")

    assert ana.events[-1].startswith("Only one person answered")
    assert not RevealedAnswer.objects.exists()


def test_the_board_stops_saying_that_everyone_has_finished_when_somebody_joins():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(4)
    assert "Everyone has finished." in ben.read("#decide")[0]

    Friend("Cleo").join(ana)

    assert "Everyone has finished." not in ben.read("[data-region=footnotes]")[0]


def test_a_dead_end_does_not_tempt_the_host_to_end_a_round_that_nobody_has_answered():
    ana, ben, _ = gather("films", sealed=True)
    ana.want("over 3h"), ben.want("under 2h30")

    assert ana.read("[data-region=controls] button") == []


@pytest.mark.parametrize("rule", ["most-respected", "fairness"])
def test_a_rule_that_follows_one_member_is_neither_offered_nor_taken(rule):
    ana, *_ = gather(options=MEALS, sealed=True)

    assert not ana.page("counting/").select(f"[value={rule}]")
    assert "secret" in ana.refusal(
        "counting/choose/", rule=rule, respected=Member.objects.last().pk
    )


def test_sealed_answers_never_leave_their_decision_but_open_ones_carry_over():
    def boards_after(sealed):
        [ana] = gather("films", names=[f"Ana {sealed}"], sealed=sealed)

        def play(taste):
            first = ana.room
            for title in ("Halloween", "Scream", "Psycho", "The Shining", "The Exorcist"):
                ana.do(ana.on(title) + "reply/", step=taste)
            ana.start("films")
            board.append(ana.finish().read(".spread", ana.on("Alien")))
            ana.room = first

        board = []
        in_each_world([1, 5], play, list)
        return board

    hated, loved = boards_after(sealed=True)
    assert hated == loved
    hated, loved = boards_after(sealed=False)
    assert hated != loved

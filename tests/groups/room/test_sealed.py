import pytest

from groups.models import Member
from tests.groups.cast import MEALS, REGULARS, Friend, gather, plan
from tests.groups.room.ballots import totals, vote
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db


def everything_seen_by(friend, title):
    paths = ["", "options/", "counting/", "answers/", "invite/", "search/?q=the", friend.on(title)]
    return screens(friend, [*paths, friend.group, friend.invite])


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.parametrize(("catalogue", "title"), [("", "Pizza"), ("films", "Alien")])
def test_until_three_have_finished_others_receive_the_same_whatever_was_answered(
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


def test_all_get_one_deck_in_their_own_order():
    decks = [
        friend.play(step)
        for friend, step in zip(gather("films", sealed=True), (1, 3, 5), strict=True)
    ]

    assert sorted(decks[0]) == sorted(decks[1]) == sorted(decks[2])
    assert decks[0] != decks[1]


def test_the_board_is_an_order_with_no_numbers_until_settling_shows_the_totals():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben), vote(cleo, Pizza=4, Sushi=3)

    assert ben.read(".board .entry") == ["In the lead Pizza", "Sushi", "Tacos"]
    assert totals(ben) == {"Pizza": [], "Sushi": [], "Tacos": []}
    ana.press("Count everything and settle")
    assert ben.read(".outcome .why") == ["All 3 of you like it, and 2 love it."]
    assert totals(ben) == {"Pizza": list("21000"), "Sushi": list("02100"), "Tacos": []}


def test_the_order_takes_ballots_in_three_at_a_time_and_settling_counts_them_all():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, cleo)

    ana.answer(Pizza=2), ben.answer(Pizza=2), cleo.answer(Pizza=5), ana.do("result/")
    cleo.answer(Tacos=3)
    assert ana.board == ["Pizza", "Sushi", "Tacos"]
    cleo.answer(Pizza=4)
    assert ana.board == ["Sushi", "Pizza", "Tacos"]
    vote(Friend("Dan").join(ana), Sushi=1), ana.do("result/")
    assert ana.board[0] == "Sushi"

    ana.settle()
    assert ben.outcome == "Pizza"


@pytest.mark.parametrize("ending", ["all finish", "deadline"])
@pytest.mark.parametrize("preset", ["choose", "several"])
def test_under_three_ballots_show_the_winner_alone_and_only_at_the_end(
    preset, ending, time_machine
):
    ana, ben, cleo = plan(preset, MEALS, sealed="on", count=1)
    vote(ana, ben), ana.do("result/"), ana.do("end-round/")
    assert (ana.board, ana.read("#settle, #see-result")) == ([], [])
    assert ana.refusal("settle/").startswith("Too few have finished")
    ana.refusal(ana.on("Sushi") + "settle/", overrule="")

    if ending == "deadline":
        ana.do("deadline/", deadline="2027-01-01T13:00"), time_machine.move_to("2027-01-01T13:01Z")
    else:
        cleo.finish(), ana.press("Settle, and show the winner")

    options = cleo.get(f"{ana.room}download.json").json()["options"]
    assert [(o["title"], o["why"], o["totals"]) for o in options] == [(m, "", {}) for m in MEALS]
    assert cleo.read(".turnout") == ["The answers stay secret."]


def test_guests_on_a_members_phone_are_no_company_for_anyone():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    vote(ana, ben)
    for name in ("Kit", "Lou"):
        ana.do("guests/", name=name), vote(ana), ana.do("guest/back/")

    assert ana.board == []
    ana.settle()
    assert (ana.outcome, totals(ana)["Pizza"]) == ("Pizza", [])


def test_a_ballot_that_a_host_has_sat_out_still_counts():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben), vote(cleo, Pizza=1, Sushi=4)

    ana.do(f"away/{Member.objects.get(name='Cleo').pk}/", on=""), ana.settle()

    assert ana.read(".outcome h2, .outcome .why") == ["Sushi", "All 3 of you like it."]


@pytest.mark.parametrize("preset", ["when", "trip"])
def test_a_calendar_is_a_ballot_of_its_own(preset):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "1"}
    friends = ana, ben, cleo = plan(preset, places="destinations", sealed="on", **days)
    for friend in friends:
        friend.mark(5, "2038-07-03", "2038-07-04") if friend != cleo else None
        friend.answer(Lisbon=5) if preset == "trip" else None
        friend.finish()
    assert ana.read(".best", "?card=days") == []

    cleo.mark(5, "2038-07-03", "2038-07-04")

    assert len(ana.read(".opening .best", "?card=days")) == 2
    assert set(ana.read(".day b", "?card=days")) == {""}
    assert "Everyone is free" not in ben.read("#decide")[0]
    ana.settle()
    assert "Everyone is free" in ben.read(".outcome")[0]


@pytest.mark.parametrize(
    ("steps", "told"),
    [((1, 1), None), ((5, 1), None), ((2, 2, 2), None), ((5, 5, 1), "so this is the least bad")],
)
def test_settling_unseen_never_picks_what_nobody_wants_or_passes_over_a_veto_unsaid(steps, told):
    ana, *_ = friends = gather(options=MEALS, names=REGULARS[: len(steps)], sealed=True)
    for friend, step in zip(friends, steps, strict=True):
        friend.play(step)

    if told:
        ana.settle()
        assert told in ana.read(".outcome")[0]
    else:
        assert ana.refusal("settle/").startswith("The answers do not settle it")


def test_a_pair_get_a_winner_that_both_have_answered():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    vote(ana, Pizza=3), vote(ben, Pizza=3, Sushi=5)

    ana.settle()

    assert ana.outcome == "Pizza"


def test_someone_who_is_removed_before_anything_has_been_shown_takes_their_ballot_along():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(cleo, Pizza=1, Sushi=4)

    ana.do(f"{ana.group}members/{Member.objects.get(name='Cleo').pk}/remove/")
    vote(ana, ben), ana.settle()

    assert ana.outcome == "Pizza"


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


def test_the_rule_is_fixed_once_there_is_an_order():
    ana, *others = gather(options=MEALS, sealed=True)
    ana.do("counting/choose/", rule="average")

    vote(ana, *others)

    assert ana.read("button, .way .tag", "counting/") == []
    assert "secret" in ana.refusal("counting/choose/", rule="least-misery")


@pytest.mark.parametrize("is_a_change", [False, True])
def test_an_option_moves_in_the_order_only_on_three_answers_of_its_own(is_a_change):
    ana, ben, cleo = gather(options=[*MEALS, "Ramen"], sealed=True)
    if is_a_change:
        vote(ana, ben, cleo, Pizza=3, Sushi=3, Tacos=3, Ramen=3)
    vote(ana, ben), ana.answer(Ramen=4)

    def finish(step):
        vote(cleo, Ramen=step, Pizza=5, Sushi=4, Tacos=2)
        ana.do("result/")

    worlds = in_each_world([1, 3, 5], finish, lambda: everything_seen_by(ana, "Ramen"))

    assert worlds[0] == worlds[1] == worlds[2]

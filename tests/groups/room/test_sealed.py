import pytest

from groups.actions.erasing import erase_person
from groups.models import Member
from tests.groups.cast import HTMX, MEALS, REGULARS, Friend, gather, plan
from tests.groups.seats import move_seat, seat
from tests.groups.worlds import differences, in_each_world, screens
from tests.sampling import first_of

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


def vote(*friends, **steps):
    for friend in friends:
        friend.answer(**steps or {"Pizza": 5, "Sushi": 4, "Tacos": 2}).finish()


def totals(friend):
    return {title: friend.read(".spread li span", friend.on(title)) for title in MEALS}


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
    assert [(o["title"], o["why"], o["totals"]) for o in options] == [("Pizza", "", {})]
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


@pytest.mark.parametrize("move", first_of(["erases", "is removed", "joins late"]))
def test_totals_show_once_and_never_move(move):
    ana, ben, *others = gather(options=MEALS, sealed=True, names=("Ana", "Ben", "Cleo", "Dan"))
    vote(ana, ben, *others), ana.settle()
    before, person = totals(ana), Member.objects.get(name="Ben").person
    moves = {
        "erases": lambda: erase_person(person=person),
        "is removed": lambda: ana.do(seat(ben) + "remove/"),
        "joins late": lambda: Friend("Eve").join(ana),
    }

    moves[move]()

    assert totals(ana) == before
    assert before["Pizza"] == list("40000")
    ana.press("Reopen"), vote(ana, *others), ana.settle()
    assert (ana.outcome, totals(ana)) == ("Pizza", {title: [] for title in MEALS})


@pytest.mark.parametrize("latecomers", [1, 2, 3])
def test_totals_are_not_shown_beside_an_order_that_lacks_one_or_two_ballots(latecomers):
    ana, *others = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan", "Eve", "Flo", "Gus"))
    vote(ana, *others[:2]), ana.do("result/")
    for friend in others[2 : 2 + latecomers]:
        vote(friend, Pizza=1, Sushi=4)

    ana.settle()

    assert ana.outcome == "Sushi"
    assert {bool(counts) for counts in totals(ana).values()} == {latecomers == 3}
    ana.press("Not available? Next")
    assert ana.outcome is None


@pytest.mark.parametrize("preset", ["choose", "when", "trip"])
def test_totals_are_not_shown_beside_an_order_that_lacks_one_change_of_mind(preset):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "1"}
    form = {"options": MEALS} if preset == "choose" else {"places": "destinations", **days}
    friends = ana, ben, _ = plan(preset, sealed="on", **form)
    for friend in friends:
        vote(friend) if preset == "choose" else friend.mark(5, "2038-07-02", "2038-07-05")
        friend.answer(Lisbon=5) if preset == "trip" else None
        friend.finish()

    ben.answer(Pizza=1) if preset == "choose" else ben.mark(1, "2038-07-02")
    ana.settle()

    options = ana.get(f"{ana.room}download.json").json()["options"]
    assert any(option["settled"] for option in options)
    assert not any(option["why"] or option["totals"] for option in options)


def test_no_page_says_which_options_a_latecomer_skipped_and_next_does_not_favour_them():
    ana, ben, cleo, dan = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan"))
    vote(ana, ben, cleo, Pizza=5, Sushi=4, Tacos=3), ana.do("result/")

    def look():
        ana.settle()
        seen = screens(ana, ["", "options/", "download.csv", "download.json"])
        ana.press("Not available? Next")
        assert ana.outcome is None
        return seen

    ballots = [{"Pizza": 5, "Sushi": 5}, {"Tacos": 3}]
    assert not differences(*in_each_world(ballots, lambda steps: vote(dan, **steps), look))


@pytest.mark.parametrize("preset", first_of(["choose", "when", "trip"]))
def test_a_latecomers_refusal_looks_like_any_answer_that_gives_the_same_winner(preset):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "1"}
    form = {"options": MEALS} if preset == "choose" else {"places": "destinations", **days}
    ana, *others = plan(preset, sealed="on", **form)
    dan = Friend("Dan").join(ana)

    def give(friend, step):
        if preset == "choose":
            friend.answer(Pizza=5, Sushi=step)
        else:
            friend.mark(5, "2038-07-02", "2038-07-03").mark(step, "2038-07-04", "2038-07-05")
        friend.answer(Lisbon=5, Porto=step) if preset == "trip" else None
        friend.finish()

    for friend in (ana, *others):
        give(friend, 3)
    ana.do("result/")

    def look():
        ana.settle()
        return screens(ana, ["", "options/", "download.csv", "download.json"])

    assert not differences(*in_each_world([1, 3], lambda step: give(dan, step), look))


@pytest.mark.parametrize("preset", ["choose", "when", "trip"])
def test_after_a_count_nothing_is_said_to_lead_until_it_is_settled_again(preset):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "1"}
    form = {"options": MEALS} if preset == "choose" else {"places": "destinations", **days}
    friends = ana, *_ = plan(preset, sealed="on", **form)
    for friend in friends:
        vote(friend) if preset == "choose" else friend.mark(5, "2038-07-03", "2038-07-04")
        friend.answer(Lisbon=5) if preset == "trip" else None
        friend.finish()

    def says_what_leads():
        stage = Friend("TV").get(f"{ana.invite}screen/", headers=HTMX).text
        return "In the lead" in ana.page().text + stage or bool(ana.read(".best", "?card=days"))

    assert says_what_leads()
    ana.settle()
    winner = ana.outcome
    ana.press("Reopen")
    for friend in friends:
        assert not says_what_leads()
        friend.finish()
    assert not says_what_leads()
    ana.press("Settle, and show the winner")
    assert ana.outcome == winner is not None


def test_a_second_count_does_not_wait_for_someone_sat_out_who_never_sent_a_ballot():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    ana.do(f"away/{Member.objects.get(name='Cleo').pk}/", on="")
    vote(ana, ben), ana.settle(), ana.press("Reopen")
    assert [len(each.read(".resend")) for each in (ana, ben, cleo)] == [1, 1, 0]

    vote(ana, ben, Pizza=2, Sushi=5), ana.settle()

    assert ana.outcome == "Sushi"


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


@pytest.mark.parametrize("way", ["sends again", "sat out", "removed", "moved", "deadline"])
@pytest.mark.parametrize("button", first_of(["Not available? Next", "Reopen"]))
def test_after_one_winner_a_pairs_ballots_count_only_if_sent_again(button, way, time_machine):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    vote(ana, Pizza=5, Sushi=3, Tacos=4), vote(ben, Pizza=5, Sushi=5, Tacos=2), ana.settle()
    ana.press(button), ana.do(ana.on("Pizza") + "strike/"), ana.finish()
    assert (ana.read("#settle"), ana.refusal("settle/")) == ([], "Too few have finished.")
    assert sorted(tick["value"] for tick in ben.page().select(":checked")) == ["2", "5"]
    assert [len(friend.read(".resend")) for friend in (ana, ben)] == [0, 1]
    ways = {
        "sends again": ben.finish,
        "sat out": lambda: ana.do(f"away/{Member.objects.get(name='Ben').pk}/", on=""),
        "removed": lambda: ana.do(seat(ben) + "remove/"),
        "moved": lambda: move_seat("Ben", ana).finish(),
        "deadline": lambda: ana.do("deadline/", deadline="2027-01-01T13:00"),
    }

    ways[way]()
    time_machine.move_to("2027-01-01T13:01Z") if way == "deadline" else ana.attempt("settle/")

    assert ana.outcome == {"sends again": "Sushi", "removed": "Tacos", "moved": "Tacos"}.get(way)
    assert "Everyone has finished" not in ana.read("[data-region=board]")[0]
    assert ("before enough of you" in ana.page().text) is (way == "deadline")


@pytest.mark.parametrize("by", ["host", "deadline"])
def test_a_count_that_settles_nothing_is_announced_and_is_not_repeated(by, time_machine):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    vote(ben, Pizza=1, Sushi=1, Tacos=5)

    for hour, steps in ((13, {"Pizza": 5, "Tacos": 1}), (14, {"Pizza": 1, "Tacos": 5})):
        vote(ana, Sushi=1, **steps)
        if by == "host":
            ana.refusal("settle/")
        else:
            ana.do("deadline/", deadline=f"2027-01-01T{hour}:00")
            time_machine.move_to(f"2027-01-01T{hour}:01Z")
        assert (ana.outcome, len(ben.read(".resend"))) == (None, 1)

    ben.finish(), ana.settle()
    assert ana.outcome == "Tacos"


def test_two_who_are_left_after_a_reopening_can_settle_it():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, cleo), ana.settle(), ana.press("Reopen")
    vote(ana, ben, Pizza=2, Sushi=5)
    assert "can settle it" not in ben.page().text

    cleo.do(f"{cleo.group}leave/")
    assert ana.board == []
    ana.settle()

    assert ana.outcome == "Sushi"


def test_totals_are_out_of_as_many_when_someone_has_gone():
    ana, ben, cleo, dan = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan"))
    vote(ana, ben, cleo), dan.finish(), ana.settle()
    before = ana.read(".why", "options/")

    ana.do(seat(dan) + "remove/")

    assert ana.read(".why", "options/") == before
    assert "3 of 4" in before[0]


@pytest.mark.parametrize("way", ["waits", "sits the rest out", "deadline"])
def test_a_host_cannot_count_the_same_ballots_again_alone(way, time_machine):
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, cleo), ana.settle(), ana.press("Reopen")
    vote(ana), vote(Friend("Eve").join(ana), Pizza=1, Sushi=5)
    for name in ("Ben", "Cleo") if way == "sits the rest out" else ():
        ana.do(f"away/{Member.objects.get(name=name).pk}/", on="")
    if way == "deadline":
        ana.do("deadline/", deadline="2027-01-01T13:00"), time_machine.move_to("2027-01-01T13:01Z")

    assert ana.read("#settle") + ana.read("[name=overrule]", ana.on("Sushi")) == []
    ana.refusal("settle/"), ana.refusal(ana.on("Sushi") + "settle/", overrule="")

    ben.attempt("away/"), ben.finish(), ana.settle()
    assert ana.outcome == "Sushi"


def test_a_pair_get_a_winner_that_both_have_answered():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    vote(ana, Pizza=3), vote(ben, Pizza=3, Sushi=5)

    ana.settle()

    assert ana.outcome == "Pizza"


@pytest.mark.parametrize("is_late", [False, True])
def test_removing_someone_and_settling_again_does_not_show_what_they_refused(is_late):
    ana, ben, cleo, dan = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan"))
    vote(ana, ben, cleo)
    if is_late:
        ana.do("result/")
    vote(dan, Pizza=1, Sushi=4), ana.settle()

    ana.do(f"{ana.group}members/{Member.objects.get(name='Dan').pk}/remove/")
    ana.press("Reopen"), vote(ana, ben, cleo), ana.settle()

    assert ana.outcome == "Sushi"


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


@pytest.mark.parametrize("catalogue", ["", "films"])
def test_a_ballot_sent_again_as_it_was_owes_only_what_is_new(catalogue):
    ana, ben = gather(catalogue, MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(4), ana.settle(), ana.press("Reopen")

    ben.finish()
    assert ben.read(".catch-up") == []

    ana.do("add/", options="Curry")
    assert ben.read(".catch-up span") == ["One more card from you would help."]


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


def test_a_deadline_that_finds_no_answers_has_counted_nothing(time_machine):
    ana, ben, _ = gather(options=MEALS, sealed=True)
    ana.do("deadline/", deadline="2027-01-01T13:00")
    time_machine.move_to("2027-01-01T13:01Z")
    assert ana.read(".resend") == []

    vote(ana, ben), ana.do(f"away/{Member.objects.get(name='Cleo').pk}/", on=""), ana.settle()

    assert ana.outcome == "Pizza"


@pytest.mark.parametrize("is_sat_out", [False, True])
def test_everyone_is_told_whose_ballot_a_second_count_waits_for(is_sat_out):
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, cleo), ana.settle(), ana.press("Reopen"), vote(ana, ben)
    if is_sat_out:
        ana.do(f"away/{Member.objects.get(name='Cleo').pk}/", on="")

    assert all("Still to send: Cleo." in each.read(".recount")[0] for each in (ana, ben))
    assert [len(each.read(".resend")) for each in (ana, ben, cleo)] == [0, 0, 1]


@pytest.mark.parametrize("sealed", ["", "on"])
def test_a_calendar_says_which_date_is_not_available_and_does_not_recommend_it(sealed):
    days = {"first_day": "2038-07-02", "last_day": "2038-07-05", "span": "days"}
    friends = ana, *_ = plan("when", sealed=sealed, **days)
    for friend in friends:
        friend.mark(5, "2038-07-03", "2038-07-04").finish()
    ana.settle(), ana.press("Not available? Next"), ana.press("Reopen")

    [said] = ana.read(".best-run", "?card=days")
    assert said.endswith("Not available: Sat 3 Jul 2038.")
    assert ("Best so far: Sun 4 Jul" in said) is not bool(sealed)
    assert ana.read(".struck-day") == ([] if sealed else ["Not available: Sat 3 Jul 2038."])
    [idle] = ana.page("?card=days").select("button.idle")
    assert (idle["value"], idle["data-heat"]) == ("2038-07-03", "0")


def test_a_download_ranks_nothing_first_that_did_not_win():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, Pizza=2, Sushi=3, Tacos=5), vote(cleo, Pizza=2, Sushi=3), ana.settle()

    options = ana.get(ana.room + "download.json").json()["options"]

    assert ana.outcome == "Tacos"
    assert [each["title"] for each in options if each["rank"] == 1] == []

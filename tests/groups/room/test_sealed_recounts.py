import pytest

from groups.models import Member
from tests.groups.cast import HTMX, MEALS, REGULARS, Friend, gather, plan
from tests.groups.room.ballots import sealed_plan, vote
from tests.groups.seats import move_seat, seat
from tests.sampling import first_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("preset", ["choose", "when", "trip"])
def test_after_a_count_nothing_is_said_to_lead_until_it_is_settled_again(preset):
    friends = ana, *_ = sealed_plan(preset)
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


@pytest.mark.parametrize("catalogue", ["", "films"])
def test_a_ballot_sent_again_as_it_was_owes_only_what_is_new(catalogue):
    ana, ben = gather(catalogue, MEALS, names=("Ana", "Ben"), sealed=True)
    ana.play(4), ben.play(4), ana.settle(), ana.press("Reopen")

    ben.finish()
    assert ben.read(".catch-up") == []

    ana.do("add/", options="Curry")
    assert ben.read(".catch-up span") == ["One more card from you would help."]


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

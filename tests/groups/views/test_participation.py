from datetime import timedelta

import pytest
from django.utils import timezone

from groups.models import Member, Rating
from tests.groups.cast import HTMX, MEALS, Friend, gather, soup, texts

pytestmark = pytest.mark.django_db


def seat(friend):
    return Member.objects.get(name=friend.name).pk


def next_decision(host, *guests, **form):
    host.start(**form)
    for guest in guests:
        guest.room = host.room


def test_a_drop_out_and_a_latecomer_recompute_the_board_out_loud():
    ana, ben, cleo = gather(options=["Pizza", "Sushi"])
    ana.answer(Pizza=5, Sushi=3), ben.answer(Pizza=5, Sushi=3), cleo.answer(Pizza=1, Sushi=3)

    cleo.do("away/", on="")
    assert (ana.board[0], ana.read(".why")[0]) == ("Pizza", "You both love it.")
    Friend("Dan").join(ana)
    cleo.press("Count me in")

    assert ana.board[0] == "Sushi"
    assert [event.rstrip(".").split(",")[0] for event in ana.events] == [
        "Cleo is sitting this one out",
        "Dan joined late",
        "Cleo is taking part",
    ]


def test_a_host_chooses_who_is_here_and_a_guest_speaks_only_for_themselves():
    ana, ben, cleo = gather(options=MEALS)

    next_decision(ana, ben, cleo, catalogue="films", away=[seat(cleo)])

    assert ana.read(".person bdi") == ["Ana", "Ben"]
    assert cleo.card is None
    assert ben.refusal(f"away/{seat(ana)}/", on="").startswith("Only a host")


def test_the_nudge_names_who_is_missing_and_carries_the_invite():
    ana, *_ = gather(options=MEALS)
    ana.play(4)

    [nudge] = ana.read("#nudge", "who/")

    assert nudge.startswith("Ben and Cleo: we’re waiting")
    assert nudge.endswith(f"{ana.invite}?to={ana.room.split('/')[2]}")


def test_after_a_while_away_a_member_is_told_what_they_missed_once():
    ana, ben, _ = gather(options=MEALS)
    Member.objects.update(
        last_seen=timezone.now() - timedelta(days=1), joined=timezone.now() - timedelta(days=2)
    )
    ben.answer(Pizza=4).say("Hello")
    ben.do("add/", options="Curry")

    assert ana.read(".news li") == ["Ben answered cards.", "Ben suggested Curry.", "1 new message"]
    assert ana.read(".news") == []


def test_im_in_is_shown_to_all_and_asked_again_when_the_outcome_changes():
    ana, ben, _ = gather(options=MEALS)
    ana.answer(Pizza=5).do(ana.on("Pizza") + "settle/", now="")

    ben.press("I’m in")
    assert ana.read(".coming") == ["In so far: Ben."]

    ana.press("Not available")
    assert ana.read(".coming") == []


def test_a_past_winner_is_not_offered_again_and_one_tap_says_how_it_was():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.answer(Up=5), ben.answer(Up=5)
    ana.do(ana.on("Up") + "settle/")
    next_decision(ana, ben, catalogue="films")
    ana.answer(Up=5).finish()

    assert "Up" not in ana.board
    assert "has picked Up before" in ana.read(".versus", ana.on("Up"))[0]
    assert ben.finish().read(".how-was-it > span")[0] == "How was Up (2009)?"
    ben.do(ben.page().select_one(".how-was-it button")["formaction"], step=5)
    assert (ben.read(".how-was-it"), Rating.objects.get().step) == ([], 5)


@pytest.mark.parametrize(("sealed", "leader"), [(False, "Soup"), (True, "Curry")])
def test_whoever_gave_way_counts_a_little_more_next_time_but_never_from_sealed_answers(
    sealed, leader
):
    ana, ben = gather(options=["Pizza", "Sushi"], names=("Ana", "Ben"), sealed=sealed)
    ana.answer(Pizza=5, Sushi=1), ben.answer(Pizza=2, Sushi=5)
    ana.finish(), ben.finish(), ana.settle()
    next_decision(ana, ben, options=["Curry", "Soup"])
    ana.answer(Curry=5, Soup=3), ben.answer(Curry=3, Soup=5)

    assert ana.board[0] == leader
    told = ["Recent picks suited Ben less, so their answers count for more this time."]
    assert ana.read(".turns") == ([] if sealed else told)


def test_someone_who_is_easy_counts_less_but_keeps_their_veto():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=3, Tacos=1), ben.answer(Pizza=3, Sushi=4, Tacos=5)
    assert ben.board[0] == "Pizza"

    ana.answer(Pizza=4).press("I’m easy tonight", "menu/")

    assert ben.board == ["Sushi", "Pizza", "Tacos"]


@pytest.mark.parametrize("sealed", [False, True])
def test_a_big_screen_shows_the_code_and_progress_and_reveals_only_when_everyone_may_see(sealed):
    ana, ben, cleo = gather(options=MEALS, sealed=sealed)
    ana.play(5), cleo.play(3)
    tv, path = Friend("TV"), f"{ana.invite}screen/"

    def stage():
        return texts(soup(tv.get(path, headers=HTMX).content), ".waiting, .entry h3")

    assert soup(tv.get(path, headers=HTMX).content).select(".qr svg")
    assert stage() == ["2 of 3 have finished their cards"]
    ben.play(4)
    assert sorted(stage()) == list(MEALS)
    assert "Pizza" not in tv.page(path).text
    assert Member.objects.count() == 3


def test_a_big_screen_shows_its_own_decision_until_that_is_settled_and_another_begins():
    ana, *_ = gather(options=["Pizza"], question="First?")
    first, tv = ana.room, Friend("TV")
    path = ana.page("invite/").select_one("a[href*=screen]")["href"]

    def shown():
        return texts(soup(tv.get(path, headers=HTMX).content), "h1")

    ana.do(ana.on("Pizza") + "settle/", now=""), ana.do("reopen/")
    pizza = first + ana.on("Pizza")
    ana.start(options=MEALS, question="Second?")
    assert shown() == ["First?"]
    ana.do(pizza + "settle/", now="")
    assert shown() == ["First?"]
    ana.start(options=MEALS, question="Third?")
    assert shown() == ["Third?"]

import pytest

from groups.models import Answer, Decision
from groups.room.live_room import tally_of
from tests.groups.cast import gather

pytestmark = pytest.mark.django_db


@pytest.fixture
def friends():
    """A long film leads a short one by a little."""
    ana, ben, cleo = gather("films")
    for friend in (ana, ben, cleo):
        friend.answer(The_Godfather=4, Toy_Story=4).finish()
    cleo.answer(The_Godfather=5)
    return ana, ben, cleo


def test_a_critique_is_broadcast_seconded_and_withdrawn_and_the_board_says_what_changed(friends):
    ana, ben, cleo = friends

    ana.press("shorter")
    ben.press("Me too")

    assert cleo.read(".critiques li .grow") == ["Shorter Ana and Ben · about The Godfather"]
    assert cleo.read(".change") == ["“Shorter” put Toy Story ahead of The Godfather."]
    assert cleo.read(".checks, .gives-up", cleo.on("Toy Story")) == [
        "What it costs you: with no wishes, The Godfather would lead.",
        "Shorter, as Ana and Ben wished",
    ]
    ana.press("Take back"), ben.press("Take back")
    assert (cleo.board[0], cleo.read(".critiques")) == ("The Godfather", [])


def test_when_the_leader_stays_the_board_says_so_and_shows_and_deals_the_best_match(friends):
    ana, ben, cleo = friends
    ben.answer(Toy_Story=1)

    ana.press("shorter")

    [change] = cleo.read(".change")
    best = change.removeprefix("The Godfather is in the lead. The best for “shorter” is ")[:-1]
    assert best in cleo.board[1:]
    cleo.press("Catch up")
    assert cleo.card == best


def test_opposed_critiques_are_shown_as_such(friends):
    ana, ben, cleo = friends

    ana.press("shorter", ana.on("Toy Story")), ben.press("longer", ben.on("Toy Story"))

    assert cleo.read(".critiques .tag") == ["Opposed, so balanced"] * 2


def test_ten_critiques_give_no_more_say_than_one_and_change_no_answer(friends):
    ana, *_ = friends
    answers = list(Answer.objects.values())

    def reach():
        return abs(tally_of(Decision.objects.get()).inputs.steered).max()

    ana.press("shorter")
    first = reach()
    for title in ("Heat", "Titanic", "Up", "Alien", "Jaws", "Coco", "Shrek", "Psycho", "Frozen"):
        ana.press("shorter", ana.on(title))

    assert 0 < reach() <= max(first, 1 / 3) + 1e-9
    assert list(Answer.objects.values()) == answers


def test_a_compound_critique_names_its_trade_off_and_money_is_unattributed():
    ana, ben = gather("destinations", names=("Ana", "Ben"))
    ana.finish(), ben.finish()
    offers = ana.read(".trade-off", ana.on("Paris"))
    assert [offer for offer in offers if " and " in offer and offer.endswith(" places")] == offers

    ana.press("cheaper", ana.on("Paris"))

    assert offers
    assert ben.read(".critiques li .grow") == ["Cheaper 1 of you · about Paris"]


@pytest.mark.parametrize("sealed", [False, True])
def test_reactions_wait_until_the_cards_are_done(sealed):
    ana, ben, _ = gather("films", sealed=sealed)
    ana.finish()
    if not sealed:
        ana.press("shorter")

    assert ben.read(".critiques, .quick-critiques") == []
    assert "once you see the board" in ben.read("#results", "search/?q=shorter")[0]
    assert bool(ana.read(".quick-critiques")) != sealed


def test_the_occasion_shifts_guesses_and_is_stored_with_answers():
    ana, *_ = gather("films")
    tally = tally_of(Decision.objects.get())
    horror, family = (tally.lineup.position_of(ana.ref(t)) for t in ("Halloween", "Paddington"))
    before = tally.forecast.mean[0]
    children = next(o["value"] for o in ana.page("occasion/").select("option") if "child" in o.text)

    ana.do("occasion/", company=children)
    after = tally_of(Decision.objects.get()).forecast.mean[0]
    ana.answer(Up=4)

    assert after[horror] < before[horror]
    assert after[family] > before[family]
    assert Answer.objects.get().occasion == {"company": children}

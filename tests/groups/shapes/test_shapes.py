import pytest

from groups.presets.base import PRESETS
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, gather, plan, texts

pytestmark = pytest.mark.django_db


def answer_all(friend, steps):
    """By the first word of each card that has one in `steps`."""
    return friend.play(lambda card: next((s for w, s in steps.items() if w in card), 3))


def slots(friend):
    return {
        texts(s, ".slot")[0]: texts(s, ".entry h3") for s in friend.page().select(".plan section")
    }


def test_every_preset_is_offered_in_plain_words_and_has_a_set_up_page():
    ana, *_ = gather(options=MEALS)
    links = ana.page(f"{ana.group}new/").select(".further a")

    assert len(links) == len(PRESETS) - 1 == 9
    assert all(ana.page(link["href"]).select("form") for link in links)


def test_a_number_is_the_median_of_favourites_unless_a_host_picks_a_rule():
    ana, ben, cleo = plan("how-much", ["2 nights", "3 nights", "7 nights"])
    answer_all(ana, {"2": 5, "3": 2, "7": 4})
    answer_all(ben, {"2": 2, "3": 5, "7": 4})
    answer_all(cleo, {"2": 2, "3": 2, "7": 5})

    assert ana.board[0] == "3 nights"
    assert "1 would go lower and 1 higher" in ana.read(".caveat")[0]
    ana.do("counting/choose/", rule="average")
    assert ana.board[0] == "7 nights"


def test_pick_several_keeps_to_its_total_and_has_something_for_everyone():
    options = ["Museum 2h", "Gallery 2 h", "Castle 120 min", "Surfing 2h", "Opera 5h"]
    ana, ben, cleo = plan("several", options, time="4 h")
    for friend in (ana, ben):
        answer_all(friend, {"Museum": 5, "Gallery": 4, "Castle": 4, "Surfing": 3, "Opera": 5})
    answer_all(cleo, {"Museum": 2, "Gallery": 2, "Castle": 2, "Surfing": 5, "Opera": 5})

    ana.press("Settle on this plan")

    assert sorted(cleo.board) == ["Museum", "Surfing"]
    assert cleo.read(".caveat") == ["Together they take 4 h of your 4 h."]


def test_a_double_bill_goes_by_the_catalogues_lengths_and_limits():
    ana, ben = plan("several", names=("Ana", "Ben"), catalogue="films", count=2, time="3h30")
    ben.want("no horror")
    for friend in (ana, ben):
        friend.answer(The_Godfather=5, Up=4, Shrek=4, Halloween=5).finish()

    assert sorted(ana.board) == ["Shrek", "Up"]


def test_when_nothing_is_feasible_the_board_says_why_and_cannot_be_settled():
    [ana] = plan("several", ["Opera €200"], names=["Ana"], money="€50")
    ana.play(5)

    assert ana.read(".obstacle")[0].startswith("Nothing fits in the time or money")
    ana.refusal("settle/", plan="")


def test_a_watchlist_orders_everything():
    ana, ben = plan("watchlist", [*MEALS, "Curry"], names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Pizza=2, Sushi=1, Tacos=5, Curry=4)

    assert ana.board == ["Tacos", "Curry", "Pizza", "Sushi"]


def test_triage_gives_each_option_a_class():
    ana, ben = plan("triage", MEALS, names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=3, Tacos=1)

    assert slots(ana) == {"Must": ["Pizza"], "Maybe": ["Sushi"], "Skip": ["Tacos"]}


def test_a_season_minds_who_attends_and_what_comes_first():
    ana, ben = plan("schedule", MEALS, names=("Ana", "Ben"), slots="Monday\nTuesday\nFriday")
    ana.answer(Pizza=5, Sushi=5, Tacos=5), ben.answer(Pizza=5, Sushi=1, Tacos=5)

    ben.do("timetable/", attends=[0, 2])
    ana.do("timetable/order/", first=ana.ref("Tacos"), then=ana.ref("Pizza"))

    assert slots(ana) == {"Monday": ["Tacos"], "Tuesday": ["Sushi"], "Friday": ["Pizza"]}


def test_a_day_plan_fills_a_slot_up_to_its_length():
    [ana] = plan("schedule", ["A 1h", "B 2h", "C 2h"], names=["Ana"], slots="Morning, 3 h")
    answer_all(ana, {"A": 4, "B": 5, "C": 3})

    assert sorted(slots(ana)["Morning, 3 h"]) == ["A", "B"]


def test_chores_go_by_preference_with_an_even_load():
    ana, ben = plan("share", ["Cook", "Shop", "Wash", "Dry"], names=("Ana", "Ben"))
    ana.answer(Cook=5, Shop=5, Wash=5, Dry=4), ben.answer(Cook=2, Shop=2, Wash=3, Dry=3)

    assert {name: sorted(chores) for name, chores in slots(ana).items()} == {
        "Ana": ["Cook", "Shop"],
        "Ben": ["Dry", "Wash"],
    }


def test_a_host_settles_only_the_plan_that_they_saw():
    ana, ben = plan("watchlist", MEALS, names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=4, Tacos=3)
    seen = ana.page().select_one("#settle")["value"]

    ben.answer(Pizza=1)

    assert ana.refusal("settle/", plan=seen).startswith("The board has just moved.")


def test_any_member_runs_a_poll_in_the_chat_with_one_vote_each():
    ana, ben, _ = gather(options=MEALS)
    room = ben.room

    ben.start(options=["Salt", "Sweet"], preset="poll", question="Popcorn?")
    ana.press("Salt"), ben.press("Salt"), ben.press("Sweet"), ben.press("Sweet")

    assert ben.room == room
    assert ana.read(".poll button") == ["Salt1 Ana", "Sweet1 Ben"]
    assert ana.read(".list a b", ana.group) == ["Where shall we eat?"]


def test_a_single_chore_still_says_who_does_it():
    ana, ben = plan("share", ["Dishes"], names=("Ana", "Ben"))
    ana.play(2), ben.play(5)

    ana.press("Settle on this plan")

    assert slots(ana) == {"Ben": ["Dishes"]}


def test_what_fits_is_found_however_far_down_it_is():
    options = [*(f"Show {n}, €50" for n in range(45)), "Park €5", "Museum €10"]
    [ana] = plan("several", options, names=["Ana"], money="€20")
    for title in options:
        ana.do(
            ana.on(title.partition("€")[0].strip(", ")) + "reply/", step=5 if "Show" in title else 3
        )

    assert sorted(ana.board) == ["Museum", "Park"]


@pytest.mark.parametrize("trouble", ["struck", "refused", "far down"])
def test_what_must_come_second_is_never_planned_alone(trouble):
    fillers = [f"Walk {n}" for n in range(42 if trouble == "far down" else 1)]
    [ana] = plan("schedule", ["First", "Second", *fillers], names=["Ana"], slots="Mon\nTue")
    for title in fillers:
        ana.do(ana.on(title) + "reply/", step=4)
    ana.answer(First=1 if trouble == "refused" else 3, Second=5).finish()
    ana.do("timetable/order/", first=ana.ref("First"), then=ana.ref("Second"))
    if trouble == "struck":
        ana.do(ana.on("First") + "strike/")

    assert ana.board == ["First", "Second"] or "Second" not in ana.board
    assert "Second" in ana.board or "Second is left out" in " ".join(ana.read(".caveat"))


@pytest.mark.slow
def test_a_large_share_out_that_was_shown_can_be_settled_whichever_process_is_asked():
    ana, ben, _ = plan("share", [f"Chore {n}, {5 + n % 7} min" for n in range(200)])
    ana.answer_card(5), ben.answer_card(2), ana.finish()
    shown = ana.page().select_one("#settle")["value"]
    forget_boards()

    ana.do("settle/", plan=shown)

    assert len(ben.board) == 200

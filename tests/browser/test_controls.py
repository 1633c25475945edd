"""Every link and button, tapped by a host and by a member. None may be dead, or fail."""

import pytest

from tests.browser.tapping import Tapper
from tests.browser.tour import JULY, Guide, in_july
from tests.groups.cast import MEALS, gather, plan

pytestmark = [pytest.mark.sqlite_only, pytest.mark.in_a_hurry]

TWO = ("Ana", "Ben")


def on_a_card(server):
    ana, ben = gather("films", names=TWO, server=server)
    ana.answer_card(4), ben.answer_card(4)
    return ana, ben


def on_the_board(server):
    ana, ben = gather("films", names=TWO, server=server)
    ben.do("add/", options="Slides"), ana.want("no horror"), ben.want("under 3h")
    for friend in (ana, ben):
        friend.answer(Up=5, Heat=4).finish().say("Popcorn?")
    ben.start(options=["Salt", "Sweet"], preset="poll")
    return ana, ben


def in_a_final_round(server):
    ana, ben, cleo = gather(options=MEALS, sealed=True, server=server)
    ana.play(4), ben.play(4), cleo.play(4), ana.do("final-round/"), ana.play(4), ben.play(4)
    return ana, ben


def over_a_list(server):
    ana, ben = gather(options=MEALS, names=TWO, server=server)
    ana.do("keep/", name="Meals")
    path = ana.page(f"{ana.group}new/").select_one(".own-lists button")["formaction"]
    ben.room = ana._arrive(ana.post(path)).room
    return ana, ben


def over_a_season(server):
    ana, ben = plan("schedule", ["Hike 2h", "Swim 1h"], names=TWO, slots="Sat, 3 h", server=server)
    ana.play(4), ben.play(4)
    return ana, ben


def on_a_trips_board(server):
    ana, ben = plan("trip", names=TWO, places="destinations", server=server, **JULY)
    for friend in (ana, ben):
        friend.do("traveller/", home="Madrid, Spain")
        friend.mark(5, in_july(9), in_july(12)).answer(Lisbon=5).finish()
    return ana, ben


def after_a_trip(server):
    ana, ben = on_a_trips_board(server)
    ana.settle()
    return ana, ben


SCENES = (
    on_a_card,
    on_the_board,
    in_a_final_round,
    over_a_list,
    over_a_season,
    on_a_trips_board,
    after_a_trip,
)


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "member"])
def test_every_link_and_button_does_something(server, phone, seat):
    tapper = Tapper(Guide(phone(), server))

    for scene in SCENES:
        tapper.explore(lambda scene=scene: scene(server)[seat])

    assert tapper.faults == []
    assert any("new/poll/" in kind for kind in tapper.tapped)
    assert len(tapper.tapped) > 60


def test_a_dead_button_is_noticed(server, phone):
    page = phone()
    page.goto(server.url)
    page.evaluate("document.body.innerHTML = '<button type=button>Dead</button>'")

    assert not Tapper(Guide(page, server)).tap("BUTTON Dead ", patience_ms=500)

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.live.frames import Watcher, render_frames
from groups.models import Browser, Decision, Member
from groups.room.live_room import state_of, tally_of
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, Friend, gather, soup

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("change", [lambda ben: ben.answer(Pizza=1), lambda ben: ben.finish()])
def test_a_room_moves_on_to_the_page_that_a_restart_would_show(change):
    ana, ben, _ = gather(options=MEALS)
    ana.play(4)
    before = ana.get(ana.room).context["regions"]
    change(ben)
    after = ana.get(ana.room).context["regions"]
    forget_boards()

    assert before != after == ana.get(ana.room).context["regions"]


def tap(friend, action):
    return soup(friend.do(action, step=4).content).select_one(".deck")["action"]


@pytest.mark.parametrize("size", [2, 6])
def test_a_tap_and_its_push_take_a_fixed_few_queries(size):
    first, *_, last = gather("films", names=[f"Friend {n}" for n in range(size)])
    first.play(4)
    decision = Decision.objects.get()
    seats = Browser.objects.values_list("person__seats", "digest")
    watchers = {Watcher(decision.key, seat, "en", digest) for seat, digest in seats}
    action = tap(last, last.page().select_one(".deck")["action"])
    assert len(render_frames(watchers)) == size

    with CaptureQueriesContext(connection) as queries:
        tap(last, action)
        render_frames(watchers)

    verbs = Counter(query["sql"].split()[0] for query in queries)
    # A card that nobody has answered before also needs a row, and the next one may need its item.
    assert (verbs["UPDATE"], verbs["INSERT"] in (1, 2), verbs["SELECT"] in (5, 6)) == (
        2,
        True,
        True,
    )


def test_a_crowd_is_dealt_from_a_tally_that_lags_yet_never_a_card_twice():
    host = Friend("Host").open_room("films")
    *_, last = [Friend(f"Guest {n}").join(host) for n in range(27)]
    actions = [last.page().select_one(".deck")["action"]]
    dealt_from = tally_of(Decision.objects.get())
    for _ in range(3):
        actions.append(tap(last, actions[-1]))

    assert len(set(actions)) == 4
    seat = Member.objects.get(name=last.name)
    assert state_of(Decision.objects.get()).quick_dealer(seat).tally is dealt_from
    assert len(tally_of(Decision.objects.get()).snapshot.replies) == 3

from collections import Counter
from contextlib import contextmanager, nullcontext

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.actions.changes import changing_input, outdate
from groups.live.frames import Watcher, render_frames
from groups.models import Browser, Decision, Member
from groups.room import live_room
from groups.room.live_room import state_of, tally_of
from recommender.catalogue.search import search_items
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


@contextmanager
def in_another_process():
    ours = live_room._rooms.copy()
    live_room.forget()
    yield
    live_room.forget()
    live_room._rooms.update(ours)


def answers(ben):
    ben.answer(Pizza=1, Tacos=5)


def answers_around_another_change(ben):
    ben.answer(Pizza=1)
    outdate(Decision.objects.all())
    ben.answer(Tacos=5)


def a_new_option(ben):
    ben.do("add/", options="Curry")


@pytest.mark.parametrize("is_elsewhere", [False, True], ids=["here", "in another process"])
@pytest.mark.parametrize(
    ("change", "is_applied"),
    [(answers, True), (answers_around_another_change, False), (a_new_option, False)],
)
def test_answers_are_applied_and_anything_else_is_read_again(change, is_applied, is_elsewhere):
    ana, ben, _ = gather(options=MEALS)
    ana.play(4)
    before = state_of(Decision.objects.get())
    with in_another_process() if is_elsewhere else nullcontext():
        change(ben)

    assert (state_of(Decision.objects.get()).inputs is before.inputs) == is_applied
    shown = ana.get(ana.room).context["regions"]
    forget_boards()
    assert shown == ana.get(ana.room).context["regions"]


def test_an_answer_that_another_process_has_overwritten_is_not_missed():
    ana, ben, _ = gather(options=MEALS)
    ana.play(4)
    with in_another_process():
        ben.answer(Pizza=1).answer(Tacos=2).answer(Pizza=5)

    viewer = state_of(Decision.objects.get()).viewer(Member.objects.get(name="Ben"))
    assert sorted(reply.step for reply in viewer.replies) == [2, 5]


def test_a_room_leaves_memory_unless_someone_has_it_open():
    for name in ("Ana", "Ben"):
        Friend(name).open_room(options=MEALS).play(4)
    left, open_ = Decision.objects.values_list("key", flat=True)
    for key in (left, open_):
        live_room.in_memory(key).last_used -= live_room.UNUSED_SECONDS + 1

    live_room.keep([open_])
    live_room.drop_unused()

    assert [key for key in (left, open_) if live_room.in_memory(key)] == [open_]


@pytest.mark.parametrize(
    "work", [tally_of, lambda decision: search_items(decision.catalogue, "Up")]
)
def test_slow_work_is_refused_while_the_database_is_held_for_a_write(work):
    gather("films")
    decision = Decision.objects.get()

    with pytest.raises(AssertionError, match="before the change"), changing_input(decision):
        work(decision)


@pytest.mark.parametrize("sealed", [False, True])
def test_what_a_board_is_built_from_holds_answers_only_if_they_are_open(sealed):
    for friend in gather(options=MEALS, sealed=sealed):
        friend.answer(Pizza=1, Sushi=3, Tacos=5).finish()
    state = state_of(Decision.objects.get())

    assert state.tally.standing.order[0] == 2
    assert (
        len(state.snapshot.replies) == state.tally.forecast.answered.sum() == (0 if sealed else 9)
    )
    assert len(state.viewer(Member.objects.get(name="Ben")).replies) == 3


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
    assert verbs <= Counter(UPDATE=2, INSERT=2, SELECT=4, SAVEPOINT=2, RELEASE=2)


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

import asyncio

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.live.frames import Frame, Watcher, render_frames
from groups.live.outbox import Outbox
from groups.models import Group, Member
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, gather


@pytest.mark.django_db
def test_a_refused_write_publishes_nothing(django_capture_on_commit_callbacks):
    ana, *_ = gather(options=MEALS)
    version = Group.objects.get().version

    with django_capture_on_commit_callbacks() as refused:
        ana.refusal(ana.on("Pizza") + "edit/", title="Sushi")
    assert (refused, Group.objects.get().version) == ([], version)

    with django_capture_on_commit_callbacks() as accepted:
        ana.answer(Pizza=4)
    assert (len(accepted), Group.objects.get().version) == (1, version + 1)


def test_a_slow_socket_gets_only_the_newest_frame_and_only_what_changed():
    async def play():
        outbox = Outbox(Watcher("", 1, "en", ""))
        outbox.put(Frame(1, "keep", "", {"board": "a", "chat": "x"}))
        await outbox.take()
        for version, board in ((2, "b"), (3, "c")):
            outbox.put(Frame(version, "keep", "", {"board": board, "chat": "x"}))
        return await outbox.take()

    assert asyncio.run(play()) == {
        "version": 3,
        "deck": "keep",
        "card_stamp": "",
        "regions": {"board": "c"},
    }


@pytest.mark.django_db
def test_a_message_or_a_vote_redraws_the_chat_and_reads_nothing_of_the_decision():
    ana, ben, _ = gather("films")
    ben.do("deck/favourites/", skip=""), ben.want("no horror", private=True)
    ana.start(options=["Tea", "Coffee"], preset="poll")
    seat = Member.objects.get(name="Ana")
    decision = seat.group.decisions.with_rooms().get()
    watcher = Watcher(decision.key, seat.pk, "en", seat.person.browsers.get().digest)
    before = render_frames({watcher})

    ben.say("Hello"), ben.press("Tea")
    with CaptureQueriesContext(connection) as queries:
        after = render_frames({watcher})

    forget_boards()
    assert after == render_frames({watcher}) != before
    assert not [query for query in queries if "groups_limit" in query["sql"]]

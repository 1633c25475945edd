import asyncio
from threading import Event

import pytest
from django.test import RequestFactory

from config.http.pooled_handler import BULKY_BYTES, lanes_for
from groups.live import workers
from groups.models import BROWSER_COOKIE, Decision
from tests.groups.cast import MEALS, Friend

PATIENCE = 20


def lanes(path, visitor="someone", size=0):
    request = RequestFactory().post(path, "x" * size, content_type="text/plain")
    request.COOKIES[BROWSER_COOKIE] = visitor
    return lanes_for(request)


TAP = ("/d/ours/options/i1/reply/",)


@pytest.mark.parametrize(
    ("endless", "other"),
    [
        (lambda n: lanes("/d/theirs/", visitor=n), TAP),
        (lambda n: lanes(f"/g/theirs/lists/{n}/", visitor=n), TAP),
        (lambda n: lanes("/taste/", visitor=n), TAP),
        (lambda n: lanes(f"/g/{n}/lists/", visitor=n, size=BULKY_BYTES + 1), TAP),
        (lambda n: lanes("/taste/", visitor="impatient"), ("/",)),
        (lambda n: lanes("/table/", visitor=n, size=BULKY_BYTES + 1), ("/",)),
    ],
    ids=["a room", "a group", "other pages", "uploads", "one visitor", "uploads and the home page"],
)
def test_work_that_never_ends_keeps_nobody_else_waiting(monkeypatch, endless, other):
    monkeypatch.setattr(workers, "_turn", asyncio.Lock())
    release = Event()

    async def beside_more_jobs_than_threads():
        stuck = [
            asyncio.create_task(workers.off_the_loop(endless(str(n)), release.wait))
            for n in range(2 * workers.THREADS)
        ]
        await asyncio.sleep(0)
        try:
            async with asyncio.timeout(PATIENCE):
                return await workers.off_the_loop(lanes(*other), release.is_set)
        finally:
            release.set()
            await asyncio.gather(*stuck)

    assert asyncio.run(beside_more_jobs_than_threads()) is False


@pytest.mark.django_db
def test_a_group_gains_no_threads_by_opening_more_rooms():
    ana, ben = (Friend(name).open_room(options=MEALS) for name in ("Ana", "Ben"))
    first = ana.room
    for friend in (ana, ben):
        friend.page()
    ana.start(options=["Tea", "Coffee"]).page()

    assert Decision.objects.count() == 3
    assert lanes(first) == lanes(ana.room) != lanes(ben.room)

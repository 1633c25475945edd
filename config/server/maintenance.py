"""Housekeeping that must happen even if nobody visits: once an hour, while the server runs."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.conf import settings
from django.db import DatabaseError, connection

from config.backups.saving import drop_old_backups
from groups.actions.demo import delete_old_demos
from groups.actions.erasing import forget_the_long_gone
from groups.actions.operating import delete_idle_groups, drop_old_tombstones
from groups.actions.reporting import drop_old_notices
from recommender.learning.jobs import spawn
from recommender.models import Library, WikipediaSettings
from recommender.pictures.files import drop_unused_pictures
from recommender.starter import retrain_upgraded
from recommender.wikimedia.refreshing import refresh_soon

logger = logging.getLogger(__name__)


def _refresh_wikipedia() -> None:
    if WikipediaSettings.current().is_on:
        refresh_soon()


CHORES = (
    delete_idle_groups,
    delete_old_demos,
    retrain_upgraded,
    forget_the_long_gone,
    drop_old_tombstones,
    drop_old_notices,
    drop_old_backups,
    drop_unused_pictures,
    _refresh_wikipedia,
)
SECONDS_BETWEEN_ROUNDS = 60 * 60


@contextmanager
def kept_up() -> Iterator[None]:
    stopping = Event()
    thread = Thread(target=_keep_up, args=[stopping], name="maintenance")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _keep_up(stopping: Event) -> None:
    while not stopping.is_set():
        for chore in CHORES:
            try:
                chore()
            except Exception:
                logger.exception("%s failed; the next round tries again", chore.__name__)
        has_libraries = _has_libraries()
        connection.close()
        if has_libraries:
            _run("sync_libraries", stopping)
        if settings.TMDB_TOKEN:
            _run("refresh_tmdb", stopping)
        stopping.wait(SECONDS_BETWEEN_ROUNDS)


def _has_libraries() -> bool:
    with suppress(DatabaseError):
        return Library.objects.exists()
    return False


def _run(command: str, stopping: Event) -> None:
    """Both commands carry on, the next time, from where they were stopped."""
    deadline = time.monotonic() + SECONDS_BETWEEN_ROUNDS
    with spawn(command, "--verbosity=0") as process:
        while process.poll() is None and time.monotonic() < deadline and not stopping.wait(0.2):
            pass
        process.kill()

"""Housekeeping that must happen even if nobody visits: once an hour, while the server runs."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import connection

from config.backups.saving import drop_old_backups
from groups.actions.demo import delete_old_demos
from groups.actions.erasing import forget_the_long_gone
from groups.actions.handovers import make_final_when_due
from groups.actions.operating import delete_idle_groups, drop_old_tombstones
from groups.actions.reporting import drop_old_notices

logger = logging.getLogger(__name__)

CHORES = (
    make_final_when_due,
    delete_idle_groups,
    delete_old_demos,
    forget_the_long_gone,
    drop_old_tombstones,
    drop_old_notices,
    drop_old_backups,
)
SECONDS_BETWEEN_ROUNDS = 60 * 60
REFRESH = [sys.executable, "-m", "django", "refresh_tmdb", "--verbosity=0"]
PACKAGES = Path(__file__).resolve().parents[2]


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
        connection.close()
        if settings.TMDB_TOKEN:
            _refresh_tmdb(stopping)
        stopping.wait(SECONDS_BETWEEN_ROUNDS)


def _refresh_tmdb(stopping: Event) -> None:
    with subprocess.Popen(REFRESH, cwd=PACKAGES, stdin=subprocess.DEVNULL) as refresh:  # noqa: S603
        while refresh.poll() is None and not stopping.wait(0.2):
            pass
        refresh.kill()

"""Housekeeping that must happen even if nobody visits."""

import logging
import time
from collections.abc import Callable, Sequence
from threading import Thread

from django.db import connection

from groups.actions.demo import delete_old_demos
from groups.actions.erasing import forget_the_long_gone
from groups.actions.handovers import make_final_when_due
from groups.actions.operating import delete_idle_groups, drop_old_tombstones

logger = logging.getLogger(__name__)

Chore = Callable[[], None]
CHORES: list[Chore] = [
    make_final_when_due,
    delete_idle_groups,
    delete_old_demos,
    forget_the_long_gone,
    drop_old_tombstones,
]
SECONDS_BETWEEN_ROUNDS = 60 * 60


def start(*more: Chore) -> None:
    Thread(target=_keep_up, args=[[*CHORES, *more]], name="upkeep", daemon=True).start()


def _keep_up(chores: Sequence[Chore]) -> None:
    while True:
        for chore in chores:
            try:
                chore()
            except Exception:
                logger.exception("%s failed; the next round tries again", chore.__name__)
        connection.close()
        time.sleep(SECONDS_BETWEEN_ROUNDS)

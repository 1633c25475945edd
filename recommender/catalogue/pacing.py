"""Long writes, in pieces that let others in. SQLite has one write lock for the whole server."""

import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

ROWS_AT_ONCE = 500

is_writing: ContextVar[bool] = ContextVar("is_writing", default=False)


def assert_not_writing() -> None:
    """For work that can be slow, which during a write would keep every other room waiting."""
    assert not is_writing.get(), "Do this before the change begins, or after it ends."


def in_batches(rows: Iterable[T], size: int = ROWS_AT_ONCE) -> Iterator[list[T]]:
    """Write each batch in a transaction of its own.

    A waiting writer only polls for the lock, so it stays free for as long as it was held.
    """
    remaining, worked = iter(rows), 0.0
    while batch := list(islice(remaining, size)):
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(worked)
        started = time.monotonic()
        yield batch
        worked = time.monotonic() - started

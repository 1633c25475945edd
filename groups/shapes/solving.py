"""One answer for one problem, in every process and on every call.

A search that is cut short by the clock may end elsewhere each time, and a host must be able to
settle on the plan that they saw. So the first answer is kept.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

import numpy as np
from django.core.cache import cache
from redis import RedisError

from recommender.engine.planning import NoSolution

P = ParamSpec("P")
T = TypeVar("T")

KEPT_SECONDS = 7 * 24 * 60 * 60
# Guesses are single precision, and may differ past this by how they were reached.
DIGITS = 4


def solved_once(solve: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    key = f"plan:{sha256(_essence([solve.__name__, args, [*kwargs.items()]])).hexdigest()}"
    found: T | None = None
    with suppress(RedisError, OSError):
        found = cache.get(key)
    if found is None:
        found = solve(*args, **kwargs)
        with suppress(RedisError, OSError):
            if not isinstance(found, NoSolution) and not cache.add(key, found, KEPT_SECONDS):
                found = cache.get(key, found)
    assert found is not None
    return found


def _essence(value: Any) -> bytes:
    if isinstance(value, np.ndarray):
        rounded = value.astype(float).round(DIGITS) + 0
        return repr(value.shape).encode() + bytes(rounded.tobytes())
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple):
        return b"(" + b",".join(map(_essence, value)) + b")"
    return repr(value).encode()

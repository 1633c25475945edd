"""HTML as a pure function of plain values, so that equal values are rendered once."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string

Facts = dict[str, Hashable]


def rendered(template: str, language: str | None, facts: Facts) -> str:
    """`language` is the active one."""
    return _rendered(template, language, *facts.items())


def forget() -> None:
    _rendered.cache_clear()


@lru_cache(maxsize=4096)
def _rendered(template: str, language: str | None, *facts: tuple[str, Hashable]) -> str:
    return render_to_string(template, dict(facts))

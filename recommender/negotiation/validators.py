"""Checks on the usual limits and nudges that an attribute declares."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from recommender.negotiation.occasions.facets import FACETS
from recommender.negotiation.tokens import is_number

MAX_ENTRIES = 40
MAX_NUDGE = 1


def validate_usual_limits(entries: Any) -> None:
    tests = {"max": is_number, "min": is_number, "not": _is_text, "only": _is_text}
    for number, entry in _numbered(entries):
        if not _has_shape(entry, one_of=tests, optional={"word": _is_text, "first": bool}):
            raise ValidationError(
                _("Entry %d needs “max” or “min” with a number, or “not” or “only” with a name.")
                % number
            )


def validate_nudges(entries: Any) -> None:
    tests = {"name": _is_text, "above": is_number, "below": is_number}
    others = {"for": _is_text, "when": _is_text, "steps": lambda steps: is_number(steps, MAX_NUDGE)}
    for number, entry in _numbered(entries):
        if not (_has_shape(entry, one_of=tests, optional=others) and {"when", "steps"} <= {*entry}):
            raise ValidationError(
                _("Entry %d needs “when”, “steps” from -1 to 1, and “name”, “above” or “below”.")
                % number
            )
        known = [*FACETS, *(f"{f.key}:{choice}" for f in FACETS.values() for choice in f.choices)]
        if entry["when"] not in known:
            raise ValidationError(
                _("Entry %(number)d: “when” is one of %(known)s.")
                % {"number": number, "known": ", ".join(known)}
            )


def _numbered(entries: Any) -> list[tuple[int, Any]]:
    if not isinstance(entries, list) or len(entries) > MAX_ENTRIES:
        raise ValidationError(_("Give a list of at most %d entries.") % MAX_ENTRIES)
    return list(enumerate(entries, 1))


def _has_shape(
    entry: Any,
    one_of: Mapping[str, Callable[..., bool]],
    optional: Mapping[str, Callable[..., bool]],
) -> bool:
    checks = {**one_of, **optional}
    return (
        isinstance(entry, dict)
        and len(entry.keys() & one_of.keys()) == 1
        and all(key in checks and checks[key](value) for key, value in entry.items())
    )


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())

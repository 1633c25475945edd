"""A read takes several queries and no lock, so what it began with can go between two of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError

from groups.models import Group

# How a missing row shows. A bug can look the same, so ask whether something has really gone.
MISSING_ROW_ERRORS = (ObjectDoesNotExist, KeyError, IntegrityError)


@contextmanager
def unless_deleted(**group: object) -> Iterator[None]:
    """For work that nobody needs once the group with these look-ups is deleted."""
    try:
        yield
    except MISSING_ROW_ERRORS:
        if Group.objects.filter(**group).exists():
            raise

import itertools
import random

import pytest
from django.conf import settings

from groups.models import Decision
from tests.groups.worlds import rewind_ids


@pytest.fixture(autouse=True)
def seeded_decisions(monkeypatch):
    """A decision's key seeds its cards. Fix the seed, and keep the key unique for the caches."""
    count = itertools.count()
    prefix = random.SystemRandom().getrandbits(32)
    field = Decision._meta.get_field("key")
    monkeypatch.setitem(field.__dict__, "_get_default", lambda: f"{prefix:08x}{next(count):08x}")


@pytest.fixture(autouse=True)
def repeatable_ids(request):
    """A member's id seeds the order of their cards, so it must not depend on earlier tests."""
    if settings.ON_POSTGRESQL and request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        rewind_ids()

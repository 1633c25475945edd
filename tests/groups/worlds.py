"""Hidden means absent: two worlds that differ only in a secret must look the same to others."""

import re
from difflib import unified_diff

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from tests.groups.caches import forget_boards

TOKENS = re.compile(
    r'(name="(?:csrfmiddlewaretoken|nonce)" value=)"[^"]*"|<time.*?</time>|[\d.]+\s\w+ free'
    r'|"\d{4}-\d\d-\d\dT[^"]*"'
)


def screens(friend, paths):
    responses = [friend.get(p if p.startswith("/") else friend.room + p) for p in paths]
    return [(r.status_code, TOKENS.sub("", r.text)) for r in responses]


def in_each_world(secrets, play, look):
    """From one starting point, play each secret, look, and put everything back."""
    seen = []
    for secret in secrets:
        rewind_ids()
        with transaction.atomic():
            play(secret)
            seen.append(look())
            transaction.set_rollback(True)
        # Versions come round again after the rollback, which never happens to a real server.
        forget_boards()
    return seen


def rewind_ids():
    """On PostgreSQL, a rollback does not give back the ids that were drawn."""
    models = [m for app in ("groups", "recommender") for m in apps.get_app_config(app).get_models()]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def differences(first, second):
    """The lines in which two worlds differ, which say more than a failed comparison of pages."""
    lines = [repr(world).replace("\\n", "\n").splitlines() for world in (first, second)]
    return [] if first == second else list(unified_diff(*lines, n=1))[:12]

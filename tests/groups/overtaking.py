"""Another process commits a change between two of this one's queries, at each gap in turn."""

from django.core.cache import cache
from django.db import connection, transaction

from tests.groups.caches import forget_boards
from tests.groups.worlds import rewind_ids


def writes_of(change):
    """The statements that a change runs, with the change undone."""
    writes = []

    def note(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append((sql, params))
        return execute(sql, params, many, context)

    rewind_ids()
    with transaction.atomic(), connection.execute_wrapper(note):
        change()
        transaction.set_rollback(True)
    return writes


class Rival:
    """Writes before the nth read or transaction. Inside one, the lock keeps rivals out."""

    def __init__(self, writes, before):
        self.writes, self.before = writes, before
        self.depth, self.gaps = len(connection.atomic_blocks), 0

    def __call__(self, execute, sql, params, many, context):
        if len(connection.atomic_blocks) == self.depth:
            if sql.startswith("RELEASE"):
                # Outside a test this is a commit, which is when foreign keys are checked.
                connection.check_constraints()
            elif sql.startswith(("SELECT", "SAVEPOINT")):
                self.gaps += 1
                if self.gaps == self.before:
                    self._write()
        return execute(sql, params, many, context)

    def _write(self):
        with connection.cursor() as cursor:
            for write in self.writes:
                cursor.execute(*write)


def overtaken(work, writes):
    """What the work returns with the writes in each gap, from the first to the last."""
    results = []
    while True:
        cache.clear(), forget_boards(), rewind_ids()
        with transaction.atomic():
            with connection.execute_wrapper(rival := Rival(writes, before=len(results) + 1)):
                result = work()
            transaction.set_rollback(True)
        if rival.gaps < rival.before:
            forget_boards()
            return results
        results.append(result)

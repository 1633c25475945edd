import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from config.backups import databases

# They hold what people have erased since.
AUTOMATIC_KEPT_FOR = timedelta(days=30)


def back_up(path: Path) -> None:
    """Write the database as it stood at one moment. Writers carry on meanwhile."""
    live = connections[DEFAULT_DB_ALIAS]
    if not databases.applied_migrations(live):
        raise CommandError(_("The database %s is empty.") % live.settings_dict["NAME"])
    with drafting(path) as draft:
        if live.vendor == "sqlite":
            with live.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_snapshot(draft)


def automatic_path(name: str) -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.sqlite3"


def drop_old_backups() -> None:
    """Only those that we made by ourselves. An operator's own files in the folder stay."""
    folder, oldest = Path(settings.DATA_DIR) / "backups", timezone.now() - AUTOMATIC_KEPT_FOR
    for kind in ("upgrade", "restore"):
        for path in folder.glob(f"before-{kind}-????-??-??-*.sqlite3"):
            if path.stat().st_mtime < oldest.timestamp():
                for ending in ("-wal", "-shm", ""):
                    Path(f"{path}{ending}").unlink(missing_ok=True)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a private file that takes the place of `path` once it is whole and on disk."""
    with TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _copy_snapshot(path: Path) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    if databases.is_behind(live) or databases.is_ahead(live):
        raise CommandError(_("Another version of Middleground wrote this database. Use that one."))
    with databases.opened(path) as copy:
        call_command("migrate", database=copy.alias, interactive=False, verbosity=0)
        with transaction.atomic(), live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            databases.replace_rows(source=live, target=copy)

"""Brings a data folder up to date, so that neither a first start nor an upgrade has steps."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock
from redis import Redis, RedisError

from config.backups import databases
from config.backups.saving import automatic_path, back_up
from recommender.starter import load_starter
from recommender.tmdb.expiry import drop_expired

# Any number does, as long as every server takes the same one.
STARTUP_LOCK = int.from_bytes(b"midgrnd")


def prepare() -> None:
    _reach_redis()
    # Processes that share the folder take turns, and the later ones find nothing to do.
    with FileLock(settings.DATA_DIR / "startup.lock"):
        reach_database()
        with _turn_among_machines():
            _migrate()
            load_starter()
            drop_expired()
        _collect_static_files(Path(settings.STATIC_ROOT))


@contextmanager
def database_kept_open() -> Iterator[None]:
    """Hold one connection from start to stop, and leave the database whole in its one file."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as idle:
        # SQLite only counts a connection once it has read something.
        idle.introspection.table_names()
        try:
            yield
        finally:
            # Closing would do this only if the threads' connections were closed too.
            with suppress(DatabaseError), idle.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _reach_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise CommandError(_("Cannot reach Redis at REDIS_URL: %s") % error) from error


def reach_database() -> None:
    # Past the pool, which would keep trying and then report only that it timed out.
    probe = connections[DEFAULT_DB_ALIAS].copy()
    probe.settings_dict["OPTIONS"].pop("pool", None)
    try:
        with closing(probe):
            probe.ensure_connection()
    except DatabaseError as error:
        details = {"name": probe.settings_dict["NAME"], "error": " ".join(str(error).split())}
        raise CommandError(_("Cannot open the database %(name)s: %(error)s") % details) from error


@contextmanager
def _turn_among_machines() -> Iterator[None]:
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [STARTUP_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [STARTUP_LOCK])


def _migrate() -> None:
    live = connections[DEFAULT_DB_ALIAS]
    if databases.is_ahead(live):
        raise CommandError(_("A later version of Middleground has upgraded this database."))
    if not databases.is_behind(live):
        return
    if live.vendor == "sqlite" and (applied := databases.applied_migrations(live)):
        # With the count in the name, retrying a half-done upgrade spares the first backup.
        path = automatic_path(f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(applied)}")
        try:
            back_up(path)
        except (DatabaseError, OSError) as error:
            raise CommandError(_("Cannot back up before upgrading: %s") % error) from error
    call_command("migrate", interactive=False, verbosity=0)


def _collect_static_files(folder: Path) -> None:
    finished = folder / ".finished"
    if finished.exists():
        return
    for other in folder.parent.glob("*/"):
        shutil.rmtree(other)
    call_command("collectstatic", interactive=False, verbosity=0)
    finished.touch()

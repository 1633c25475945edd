"""Room on the disk: noticing that there is none, and keeping strangers from using it up."""

import errno
import logging
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Sum
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from groups import size_limits
from groups.errors import RefusalError
from groups.models import Person, UploadUsage
from recommender.models import Catalogue

logger = logging.getLogger(__name__)

# Below the first, new groups and uploads are refused, to leave room for those that exist.
RESERVE_BYTES, LEAST_BYTES = 100_000_000, 10_000_000
FAILURE_COUNTS_FOR_SECONDS = 60
# A quota or a size limit shows as an I/O error, and so does a log that cannot grow.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_POSTGRESQL_DISK_FULL = "53100"


class _LastWrite:
    failed_at: float | None = None


def free_bytes() -> int:
    is_file = connection.vendor == "sqlite"
    folder = Path(connection.settings_dict["NAME"]).parent if is_file else settings.DATA_DIR
    return shutil.disk_usage(folder).free


def is_full() -> bool:
    """A failed write counts too, as a quota or another machine's disk cannot be seen from here."""
    return _has_just_failed() or free_bytes() < LEAST_BYTES


def note_if_full(error: BaseException) -> bool:
    """Say whether this error is for want of room, and remember it if so."""
    cause = error.__cause__ or error
    is_for_room = (
        getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES
        or getattr(cause, "sqlstate", "") == _POSTGRESQL_DISK_FULL
        or getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    )
    if is_for_room:
        if not _has_just_failed():
            logger.error("Nothing can be saved. Is the disk full? %s", error)
        _LastWrite.failed_at = time.monotonic()
    return is_for_room


def note_write() -> None:
    _LastWrite.failed_at = None


@contextmanager
def unless_full() -> Iterator[None]:
    """For a write that a page can do without."""
    try:
        yield
    except Exception as error:
        if not note_if_full(error):
            raise


def require_reserve() -> None:
    if free_bytes() < RESERVE_BYTES:
        raise RefusalError(_("This server is nearly out of disk space. Tell whoever runs it."))


def count_upload(
    address: str, size: int, *, person: Person | None = None, catalogue: Catalogue | None = None
) -> None:
    """Count an upload against its address, or refuse it."""
    address = salted_hmac(__name__, address, algorithm="sha256").hexdigest()
    held = UploadUsage.objects.filter(address=address).aggregate(size=Sum("size"))["size"] or 0
    if held + size > size_limits.UPLOADED_BYTES:
        refusal = _("Your network has stored as many films and tables here as it may: %d MB.")
        raise RefusalError(refusal % (size_limits.UPLOADED_BYTES // 10**6))
    UploadUsage.objects.create(address=address, size=size, person=person, catalogue=catalogue)


def _has_just_failed() -> bool:
    failed_at = _LastWrite.failed_at
    return failed_at is not None and time.monotonic() - failed_at < FAILURE_COUNTS_FOR_SECONDS

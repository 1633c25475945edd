"""Read an export, whether a table or a zip of them, without touching the database."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from recommender.importers.history.entries import History, distinct
from recommender.importers.history.layout import MAX_ROWS
from recommender.importers.history.rows import read_rows
from recommender.tables.reader import TableError

MAX_BYTES = 20_000_000
# A Letterboxd diary holds the rating of each day, and ratings.csv today's, which must stand.
_LETTERBOXD_FILES = ("diary.csv", "ratings.csv", "watchlist.csv", "watched.csv")
_TRAKT_FILE = re.compile(
    r"(?:(?:ratings|watched)[-_](?:movies|shows)|(?:lists[-_])?watchlist(?:[-_](?:movies|shows))?)"
    r"(?:-\d+)?\.json"
)
_MOST_PARTS = 50
# Their films are not the person's current ratings or watchlist, whatever their files are called.
_OTHER_FOLDERS = {"deleted", "orphaned", "likes", "lists", "__macosx"}


def read_history(content: bytes, file_name: str, profile: str = "") -> History:
    """Raises TableError, whose message is for the file's owner."""
    if len(content) > MAX_BYTES:
        raise TableError(_("The file is larger than the limit of %d MB.") % (MAX_BYTES // 10**6))
    history = _read_zip(content) if content.startswith(b"PK\x03\x04") else None
    history = history or read_rows(content, file_name, profile)
    entries = distinct(history.entries)
    if len(entries) > MAX_ROWS:
        raise TableError(_("The file has more than the limit of %s films.") % f"{MAX_ROWS:,}")
    return replace(history, entries=entries)


def _read_zip(content: bytes) -> History | None:
    """None for a workbook, which is a zip too."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as zipped:
            if "[Content_Types].xml" in zipped.namelist():
                return None
            parts = [_read_member(zipped, member) for member in _members(zipped)]
    # zipfile raises RuntimeError for a password or an unknown compression.
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise TableError(_("This zip is damaged or locked. Download it again.")) from error
    if len(parts) == 1:
        return parts[0]
    # In a whole export, each file's name says what it holds.
    entries = [entry._replace(is_guessed=False) for part in parts for entry in part.entries]
    left_out = [title for part in parts for title in part.left_out]
    return History(entries, left_out, sum(part.not_films for part in parts))


def _members(zipped: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    tables = [
        (path.name, member)
        for member in zipped.infolist()
        if (path := PurePosixPath(member.filename.replace("\\", "/").lower())).suffix
        in (".csv", ".json")
        and _OTHER_FOLDERS.isdisjoint(path.parts)
    ]
    known = [member for wanted in _LETTERBOXD_FILES for name, member in tables if name == wanted]
    trakt = [member for name, member in tables if _TRAKT_FILE.fullmatch(name)]
    members = known or trakt or [member for name, member in tables if name.endswith(".csv")]
    if not 0 < len(members) <= (len(_LETTERBOXD_FILES) if known else _MOST_PARTS if trakt else 1):
        raise TableError(
            _("This zip is not one Letterboxd or Trakt export. Unpack it and choose a table.")
        )
    # zipfile never unpacks more than the size that an entry states.
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise TableError(_("The zip unpacks to over the limit of %d MB.") % (MAX_BYTES // 10**6))
    return members


def _read_member(zipped: zipfile.ZipFile, member: zipfile.ZipInfo) -> History:
    name = PurePosixPath(member.filename).name
    try:
        return read_rows(zipped.read(member), name)
    except TableError as error:
        raise TableError(f"{name}: {error}") from error

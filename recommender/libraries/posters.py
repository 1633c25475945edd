"""A sync copies posters to the data folder, so that no page ever waits for a media server."""

import shutil
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from recommender.libraries.servers import Film, Server, ServerError
from recommender.models import Holding, Library

MOST_BYTES = 1_000_000
SPARE_BYTES = 1_000_000_000
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"RIFF")


def name_for(library: Library, film: Film) -> str:
    named = f"{library.key} {film.remote_id} {film.poster_tag}"
    return sha256(named.encode()).hexdigest()[:32] if film.poster_tag else ""


def folder() -> Path:
    return Path(settings.DATA_DIR) / "posters"


def fetch(
    library: Library, server: Server, films: Sequence[Film], tell: Callable[[int, int], None]
) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    paths = {folder() / name: film for film in films if (name := name_for(library, film))}
    missing = [path for path in paths if not path.exists()]
    for done, path in enumerate(missing):
        tell(done, len(missing))
        if shutil.disk_usage(folder()).free < SPARE_BYTES:
            raise ServerError(_("The disk is too full for more posters."))
        picture = server.poster(paths[path])
        if picture and picture.startswith(_SIGNATURES) and len(picture) <= MOST_BYTES:
            (draft := path.with_suffix(".part")).write_bytes(picture)
            draft.replace(path)


def drop_unused() -> None:
    stored = list(folder().glob("*"))
    used = set(Holding.objects.values_list("poster", flat=True))
    for path in stored:
        if path.stem not in used:
            path.unlink(missing_ok=True)

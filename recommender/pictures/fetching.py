"""Download the pictures that are missing, and keep each as a small JPEG of our own making."""

import shutil
import time
from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import httpx
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from recommender.models import Catalogue
from recommender.pictures.files import Source, folder, name_for, size_of, sizes_from

T = TypeVar("T")

LARGEST_DOWNLOAD, MOST_PIXELS = 3_000_000, 16_000_000
KEPT_WITHIN, QUALITY = (720, 600), 78
# For TMDB and Wikipedia each. A library's are as many as the operator has films.
MOST_BYTES = 1_000_000_000
SPARE_BYTES = 1_000_000_000
SECONDS_BEFORE_A_RETRY = 24 * 60 * 60


class NoRoomError(Exception):
    pass


def fetch(
    source: Source,
    wanted: Mapping[str, T],
    download: Callable[[T], bytes | None],
    tell: Callable[[int, int], None] | None = None,
) -> None:
    """`wanted` is by `name_for`'s key, most wanted first. `download` raises to end the run."""
    paths = {folder() / name_for(source, key): each for key, each in wanted.items() if key}
    if not (missing := list(filter(_is_missing, paths))):
        return
    folder().mkdir(mode=0o700, exist_ok=True)
    used, has_kept = sum(sizes_from(source)) if source else 0, False
    try:
        for done, path in enumerate(missing):
            if tell:
                tell(done, len(missing))
            if shutil.disk_usage(folder()).free < SPARE_BYTES:
                raise NoRoomError(_("The disk is too full for more pictures."))
            picture = _as_jpeg(download(paths[path]) or b"")
            if source and (used := used + len(picture)) > MOST_BYTES:
                # Left as tried, or every run would download it only to find the same.
                path.write_bytes(b"")
                raise NoRoomError(_("Its pictures have reached their limit of 1 GB."))
            (draft := path.with_suffix(".part")).write_bytes(picture)
            draft.replace(path)
            has_kept |= bool(picture)
    finally:
        if has_kept:
            Catalogue.objects.listed().count_a_batch()


def body_of(response: httpx.Response, most_bytes: int, deadline: float) -> bytes | None:
    """Of a streamed response. None if it is too large, or still trickling in at the deadline."""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most_bytes or time.monotonic() > deadline:
            return None
    return bytes(body)


def _is_missing(path: Path) -> bool:
    if not path.exists():
        return True
    return not size_of(path) and time.time() - path.stat().st_mtime > SECONDS_BEFORE_A_RETRY


def _as_jpeg(downloaded: bytes) -> bytes:
    """Empty for anything but a whole picture of a sane size."""
    try:
        with Image.open(BytesIO(downloaded), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            if len(downloaded) > LARGEST_DOWNLOAD or image.width * image.height > MOST_PIXELS:
                return b""
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return b""
    upright.thumbnail(KEPT_WITHIN)
    flat, kept = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(kept, "JPEG", quality=QUALITY, optimize=True)
    return kept.getvalue()

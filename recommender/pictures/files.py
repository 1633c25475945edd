"""The folder of pictures, and which of them is an item's."""

from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from recommender.models import Holding, Item


class Source(StrEnum):
    """The start of a file's name. Only a library's groups may see its pictures."""

    LIBRARY = ""
    TMDB = "tmdb-"
    WIKIPEDIA = "wikipedia-"


class Credit(NamedTuple):
    author: str
    licence: str
    # It has both in full.
    page: str


class Picture(NamedTuple):
    name: str
    credit: Credit | None = None


def folder() -> Path:
    return Path(settings.DATA_DIR, "posters")


def name_for(source: Source, key: str) -> str:
    """`key` changes when the picture does, and is empty if there is none."""
    return key and source + sha256(key.encode()).hexdigest()[:32]


def is_shared(name: str) -> bool:
    return name.startswith((Source.TMDB, Source.WIKIPEDIA))


def picture_of(item: Item) -> Picture | None:
    """The best that is on this machine's disk."""
    found = item.wikipedia_picture
    if not (item.copy or item.poster or found):
        return None
    pictures = (
        Picture(item.copy.poster if item.copy else ""),
        Picture(name_for(Source.TMDB, item.poster)),
        Picture(
            name_for(Source.WIKIPEDIA, found.get("url", "")),
            Credit(*found["credit"]) if found.get("credit") else None,
        ),
    )
    return next((each for each in pictures if each.name and size_of(folder() / each.name)), None)


def sizes_from(source: Source) -> list[int]:
    return [size for size in map(size_of, folder().glob(f"{source}*")) if size]


def size_of(path: Path) -> int:
    """An empty file marks a picture that could not be had."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def drop_unused_pictures() -> None:
    if not (stored := list(folder().glob("*"))):
        return
    from_tmdb = Item.objects.exclude(poster="").values_list("poster", flat=True)
    found = Item.objects.exclude(wikipedia_picture={}).values_list("wikipedia_picture", flat=True)
    used = {
        *Holding.objects.values_list("poster", flat=True),
        *(name_for(Source.TMDB, path) for path in from_tmdb),
        *(name_for(Source.WIKIPEDIA, picture["url"]) for picture in found),
    }
    for path in stored:
        if path.stem not in used:
            path.unlink(missing_ok=True)

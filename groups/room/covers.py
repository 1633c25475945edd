"""An option's picture: a poster or photograph, or else its emblem, or else its name alone."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from django.template.loader import render_to_string
from django.urls import reverse

from groups.models import Option
from groups.room.entries import Shown
from groups.state.candidates import Candidate
from recommender.emblems.emblem import COLOURS, LIGHT, motifs, read_emblem
from recommender.models import Item
from recommender.pictures.files import Credit, picture_of

Subject = Shown | Candidate | Option | Item | str

# For a name alone. None of them says anything about it.
PLAIN_GROUNDS = ("navy", "plum", "teal", "slate", "forest", "indigo")


class Cover(NamedTuple):
    title: str
    ground: str
    is_light: bool = False
    motif: str = ""
    ink: str = ""
    picture: str = ""
    credit: Credit | None = None

    @property
    def path(self) -> str:
        return motifs()[self.motif]

    @property
    def initial(self) -> str:
        return next(filter(str.isalnum, self.title), "").upper()


def cover_of(subject: Subject) -> Cover:
    if isinstance(subject, Shown | Candidate | Option):
        subject = subject.item or subject.title
    item, title = (subject, subject.title) if isinstance(subject, Item) else (None, str(subject))
    if item and (emblem := read_emblem(item.emblem)):
        ground, ink = COLOURS[emblem.ground], COLOURS[emblem.ink]
        cover = Cover(title, ground, emblem.ground in LIGHT, emblem.motif, ink)
    else:
        cover = Cover(title, COLOURS[PLAIN_GROUNDS[crc32(title.encode()) % len(PLAIN_GROUNDS)]])
    if item and (picture := picture_of(item)):
        return cover._replace(picture=reverse("poster", args=[picture.name]), credit=picture.credit)
    return cover


def thumbnail(subject: Subject) -> str:
    """It has no room for a credit, so a picture that needs one is left out."""
    cover = cover_of(subject)
    return _drawn(cover._replace(picture="") if cover.credit else cover)


@lru_cache(maxsize=256)
def _drawn(cover: Cover) -> str:
    return render_to_string("pictures/thumbnail.html", {"cover": cover})

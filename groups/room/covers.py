"""An option's picture: its poster, or a colour and a motif that say what kind of thing it is."""

from functools import cache, lru_cache
from zlib import crc32

from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from groups.models import Option
from groups.room.entries import Shown
from groups.state.candidates import Candidate
from recommender.catalogue.declared import attributes_of
from recommender.models import Attribute, Item
from recommender.tmdb.answers import poster_url

# The tags behind each of static/motifs.svg's symbols.
MOTIFS = {
    "fright": {"horror"},
    "play": {"animation"},
    "true": {"documentary"},
    "song": {"musical"},
    "war": {"war"},
    "space": {"sci-fi"},
    "magic": {"fantasy"},
    "love": {"romance"},
    "laugh": {"comedy"},
    "action": {"action"},
    "crime": {"crime", "noir", "mystery", "thriller"},
    "sea": {"beach", "island"},
    "wild": {"adventure", "western", "mountain", "hiking", "nature"},
    "city": {"city"},
    "drama": {"drama"},
}
TELLING = {"fright", "play", "true", "song"}
PLAIN_COLOURS = 6


def cover(subject: Shown | Candidate | Option | Item | str, large: bool = False) -> str:
    """A poster lies over the motif, which shows until that has loaded, or if it never does."""
    if isinstance(subject, Shown | Candidate | Option):
        subject = subject.item or subject.title
    item, title = (subject, subject.title) if isinstance(subject, Item) else (None, str(subject))
    motif = _motif(item) if item else ""
    return _drawn(
        poster=_poster(item, large) if item else "",
        large=large,
        look=f"look-{motif or crc32(title.encode()) % PLAIN_COLOURS}",
        motif=motif and f"{_sprite()}#{motif}",
        initial="" if motif else next(filter(str.isalnum, title), "").upper(),
    )


@lru_cache(maxsize=256)
def _drawn(**parts: str | bool) -> str:
    return render_to_string("pictures/cover.html", parts)


def has_poster(item: Item | None) -> bool:
    return bool(item and _poster(item, large=True))


def _motif(item: Item) -> str:
    tagged = (a for a in attributes_of(item.catalogue) if a.kind == Attribute.Kind.TAGS)
    if (first := next(tagged, None)) is None or not first.accepts(item.values.get(first.key)):
        return ""
    tags = [name.casefold() for name in item.values[first.key]]
    found = [motif for tag in tags for motif, names in MOTIFS.items() if tag in names]
    # Nearly half of all films are dramas, so that says least.
    return min(found, key=lambda motif: (motif not in TELLING, motif == "drama"), default="")


def _poster(item: Item, large: bool) -> str:
    if item.copy and item.copy.poster:
        return reverse("poster", args=[item.copy.poster])
    return item.poster and poster_url(item.poster, 500 if large else 185)


@cache
def _sprite() -> str:
    return static("motifs.svg")

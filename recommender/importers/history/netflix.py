"""Netflix's two exports. Neither has years or kinds, so episodes are told by their titles."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from recommender.amounts import amounts_in
from recommender.tables.reader import Row, Table, TableError

_EPISODE = re.compile(
    r": [^:]*\b(?:season|series|part|volume|book|collection|temporada|miniserie|parte|volumen"
    r"|staffel|saison|stagione)\b[^:]*: |: (?:episode|episodio|folge|épisode) \d+$",
    re.IGNORECASE,
)
_NUMBERED_FILM = re.compile(r": episod\w+ [IVX]+\b", re.IGNORECASE)
# Less than this, over all viewings, is only a look.
FEWEST_MINUTES = 15
MOST_NAMED = 10


class WhichProfileError(TableError):
    def __init__(self, profiles: list[str]) -> None:
        self.profiles = profiles[:MOST_NAMED]
        names = ", ".join(f"“{name[:40]}”" for name in self.profiles)
        super().__init__(
            _("This file holds several people’s viewing: %s. Say which is you.") % names
        )


def is_from_netflix(table: Table, file_name: str) -> bool:
    if table.has("Supplemental Video Type"):
        return True
    if [name.lower() for name in table.header] != ["title", "date"]:
        return False
    return "netflix" in file_name.lower() or any(map(_EPISODE.search, table.texts("title")))


def as_viewings(table: Table, profile: str) -> Table:
    titles = _watched_through(table, profile) if table.has("Duration") else table.texts("title")
    shows = Counter(title.partition(": ")[0] for title in set(titles) if title.count(": ") > 1)

    def kind(title: str) -> str:
        is_one_of_many = title.count(": ") > 1 and shows[title.partition(": ")[0]] > 1
        is_episode = _EPISODE.search(title) or (is_one_of_many and not _NUMBERED_FILM.search(title))
        return "episode" if is_episode else "film"

    rows = [Row(line, (title, kind(title), "completed")) for line, title in enumerate(titles, 2)]
    return Table(("Title", "Type", "Status"), rows, table.separator)


def _watched_through(table: Table, profile: str) -> list[str]:
    """Without trailers, and without other people's viewing."""
    viewers = table.texts("Profile Name") if table.has("Profile Name") else [""] * len(table.rows)
    profiles = list(dict.fromkeys(viewers))
    if len(profiles) > 1 and profile not in profiles:
        raise WhichProfileError(profiles)
    minutes: dict[str, float] = {}
    columns = (table.texts(name) for name in ("Title", "Duration", "Supplemental Video Type"))
    for viewer, title, length, extra in zip(viewers, *columns, strict=True):
        if not extra and (len(profiles) == 1 or viewer == profile):
            minutes[title] = minutes.get(title, 0) + sum(a.value for a in amounts_in(length[:20]))
    return [title for title, total in minutes.items() if total >= FEWEST_MINUTES]

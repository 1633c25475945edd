"""Netflix's exports. None has years or kinds, so episodes are told by their titles."""

import re
from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from recommender.amounts import amounts_in
from recommender.tables.reader import Row, Table, TableError

_EPISODE = re.compile(
    r": [^:]*\b(?:season|series|part|volume|book|collection|temporada|miniserie|parte|volumen"
    r"|chapter|staffel|saison|stagione)\b[^:]*: |: (?:episode|episodio|folge|épisode) \d+$",
    re.IGNORECASE,
)
_NUMBERED_FILM = re.compile(r": episod\w+ [IVX]+\b", re.IGNORECASE)
# Less than this, over all viewings, is only a look.
FEWEST_MINUTES = 15
FEWEST_EPISODES = 3
MOST_NAMED = 10
# Down, up and two up, as stars.
_THUMBS = {"1": "1.5", "2": "4", "3": "5"}


class WhichProfileError(TableError):
    def __init__(self, profiles: list[str]) -> None:
        self.profiles = profiles[:MOST_NAMED]
        names = ", ".join(f"“{name[:40]}”" for name in self.profiles)
        super().__init__(
            _("This file holds several people’s viewing: %s. Say which is you.") % names
        )


def is_from_netflix(table: Table, file_name: str) -> bool:
    if table.has("Supplemental Video Type") or table.has("Thumbs Value"):
        return True
    if [name.lower() for name in table.header] != ["title", "date"]:
        return False
    return "netflix" in file_name.lower() or bool(_episodes({*map(_tidy, table.texts("title"))}))


def as_viewings(table: Table, profile: str) -> Table:
    table = _of_profile(table, profile)
    ratings = _ratings(table) if table.has("Thumbs Value") else {}
    titles = [*ratings] if table.has("Thumbs Value") else table.texts("title")
    watched = _watched_through(table) if table.has("Duration") else set(titles)
    episodes = _episodes({*map(_tidy, watched)})

    def named(title: str) -> tuple[str, str, str]:
        if (episode := _tidy(title)) in episodes:
            return _show_of(episode), episode.partition(": ")[0], "series"
        return title, "", "film" if title in watched else "glance"

    rows = [
        Row(line, (*named(title), "completed", ratings.get(title, "")))
        for line, title in enumerate(dict.fromkeys(titles), 2)
    ]
    return Table(
        ("Title", "Original title", "Type", "Status", "Rating out of 5"), rows, table.separator
    )


def _tidy(title: str) -> str:
    """French puts a no-break space before a colon or a number."""
    return " ".join(title.split()).replace(" : ", ": ")


def _show_of(episode: str) -> str:
    """A show's name can hold a colon too: "Star Trek: Discovery: Season 1: Lethe"."""
    season = _EPISODE.search(episode)
    return episode[: season.start()] if season else episode.partition(": ")[0]


def _episodes(titles: set[str]) -> set[str]:
    """A show of one season has no "Season 1" in its titles, so it is told by how many they are."""
    by_show: dict[str, list[str]] = defaultdict(list)
    for title in titles:
        if ": " in title and not _NUMBERED_FILM.search(title):
            by_show[title.partition(": ")[0]].append(title)
    found = set(filter(_EPISODE.search, titles))
    for show, its in by_show.items():
        deep = [title for title in its if title.count(": ") > 1]
        # Sequels follow a film of the bare name, or go on alike: "Mission: Impossible II".
        are_sequels = show in titles or len({t.partition(": ")[2].split()[0] for t in its}) == 1
        found.update(
            its if len(its) >= FEWEST_EPISODES and not are_sequels else deep * (len(deep) > 1)
        )
    return found


def _of_profile(table: Table, profile: str) -> Table:
    viewers = table.texts("Profile Name") if table.has("Profile Name") else []
    if len(profiles := list(dict.fromkeys(viewers))) < 2:
        return table
    if profile not in profiles:
        raise WhichProfileError(profiles)
    return replace(
        table, rows=[r for r, v in zip(table.rows, viewers, strict=True) if v == profile]
    )


def _ratings(table: Table) -> dict[str, str]:
    """The latest of each title, which is listed first. Stars gave way to thumbs in 2017."""
    columns = ("Event Utc Ts", "Title Name", "Star Value", "Thumbs Value")
    blank = [""] * len(table.rows)
    rows = list(
        zip(*(table.texts(name) if table.has(name) else blank for name in columns), strict=True)
    )
    rows.reverse()
    latest_last = sorted(rows, key=lambda row: row[0] if row[0][:4].isdecimal() else "")
    given = {
        title: _THUMBS.get(thumbs) or (stars if stars in tuple("12345") else "")
        for _when, title, stars, thumbs in latest_last
    }
    # The rest were taken back, or marked "not interested".
    return {title: stars for title, stars in given.items() if stars}


def _watched_through(table: Table) -> set[str]:
    """Without trailers."""
    minutes: dict[str, float] = {}
    columns = (table.texts(name) for name in ("Title", "Duration", "Supplemental Video Type"))
    for title, length, extra in zip(*columns, strict=True):
        if not extra:
            minutes[title] = minutes.get(title, 0) + sum(a.value for a in amounts_in(length[:20]))
    return {title for title, total in minutes.items() if total >= FEWEST_MINUTES}

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from recommender.engine.taste.model import HIGHEST, LOWEST
from recommender.importers.movielens.archive import FEWEST_STARS, MOST_STARS
from recommender.models import Medium


class Entry(NamedTuple):
    """One film or series, and what a file says about it."""

    title: str
    year: int | None = None
    stars: float | None = None
    seen: bool = False
    wanted: bool = False
    imdb_id: str = ""
    tmdb_id: int | None = None
    aliases: tuple[str, ...] = ()
    # The file leaves open whether it is seen or wanted.
    is_guessed: bool = False
    medium: str = Medium.FILM

    def __str__(self) -> str:
        return self.title if self.year is None else f"{self.title} ({self.year})"

    @property
    def step(self) -> float | None:
        return None if self.stars is None else step_for(self.stars)

    def joined(self, later: "Entry") -> "Entry":
        """Two mentions of one film as one. The later rating stands, if there is one."""
        return self._replace(
            stars=self.stars if later.stars is None else later.stars,
            seen=self.seen or later.seen,
            wanted=self.wanted or later.wanted,
            is_guessed=self.is_guessed and later.is_guessed,
            imdb_id=self.imdb_id or later.imdb_id,
            tmdb_id=self.tmdb_id or later.tmdb_id,
        )


@dataclass(frozen=True)
class History:
    entries: list[Entry]
    left_out: list[str]
    """Titles of what is neither a film nor a whole series."""
    not_films: int
    """How many rows were left out, or about a series."""
    scale: float | None = None
    """The top rating, if it had to be inferred from the ratings themselves."""
    unread_columns: Sequence[str] = ()

    def within(self, media: Container[str]) -> "History":
        others = [entry.title for entry in self.entries if entry.medium not in media]
        entries = [entry for entry in self.entries if entry.medium in media]
        return replace(self, entries=entries, left_out=[*self.left_out, *others])

    def of(self, medium: Medium) -> list[Entry]:
        return [entry for entry in self.entries if entry.medium == medium]


def step_for(stars: float) -> float:
    """The scale that MovieLens's ratings are put on, so that the model reads both alike."""
    share = max(stars - FEWEST_STARS, 0) / (MOST_STARS - FEWEST_STARS)
    return LOWEST + (HIGHEST - LOWEST) * share


def distinct(entries: Iterable[Entry]) -> list[Entry]:
    films: dict[object, Entry] = {}
    for entry in entries:
        key = entry.medium, entry.imdb_id or entry.tmdb_id or (entry.title.casefold(), entry.year)
        films[key] = films[key].joined(entry) if key in films else entry
    return list(films.values())

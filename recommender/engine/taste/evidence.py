"""What one member has told us.

Options are positions: the catalogue's items come first, then members' own options.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from enum import StrEnum

from recommender.engine.taste.favourites import NO_FAVOURITES, Favourites


class Source(StrEnum):
    ANSWER = "answer"
    RATING = "rating"
    PAST_ANSWER = "past-answer"


@dataclass(frozen=True)
class Evidence:
    answers: Mapping[int, float] = field(default_factory=dict)
    """In this decision: position to step, from 1 ("No way") to 5 ("Love it")."""
    ratings: Mapping[int, float] = field(default_factory=dict)
    """Lasting opinions, from 1 to 5. They teach taste and are never votes or vetoes."""
    past_answers: Mapping[int, float] = field(default_factory=dict)
    """From earlier decisions. They teach taste weakly."""
    skipped: Set[int] = frozenset()
    """Cards passed over. They teach nothing and are not dealt again."""
    weight: float = 1.0
    """The member's say, above 0."""
    favourites: Favourites = NO_FAVOURITES
    recalled: Mapping[int, float] = field(default_factory=dict)
    """Answers that they gave lately, openly and in this very group. These mostly still hold."""
    seen: Set[int] = frozenset()
    sightings: Mapping[int, bool] = field(default_factory=dict)
    """Cards of earlier decisions, oldest first, and whether each was passed over as seen."""

    @property
    def dealt(self) -> set[int]:
        return {*self.answers, *self.skipped}

"""An import as its owner sees it before confirming."""

from dataclasses import dataclass
from typing import NamedTuple

from groups.models import Person
from groups.personal.import_plan import Doubt, sort_out
from recommender.importers.history.entries import Entry, History
from recommender.models import Item

LISTED = 100
# Each is a form field, and Django takes a thousand of those.
MOST_QUESTIONS = 200


class Question(NamedTuple):
    doubt: Doubt
    items: list[Item]


class Excerpt(NamedTuple):
    total: int
    rows: list[tuple[object, Entry | None]]

    @property
    def rest(self) -> int:
        return self.total - len(self.rows)


@dataclass(frozen=True)
class Preview:
    history: History
    matched: Excerpt
    lacking: Excerpt
    left_out: Excerpt
    questions: list[Question]
    doubts: int
    lone_doubts: int
    contradictions: int

    @property
    def rated(self) -> int:
        return sum(entry.stars is not None for entry in self.history.entries)

    @property
    def guessed(self) -> list[Entry]:
        return [entry for entry in self.history.entries if entry.is_guessed]


def preview_of(person: Person | None, history: History) -> Preview:
    sorting = sort_out(person, history.entries)
    matched, asked = sorting.matched[:LISTED], sorting.doubts[:MOST_QUESTIONS]
    ids = {item_id for item_id, _entry in matched}.union(*(doubt.choices for doubt in asked))
    items = Item.objects.select_related("catalogue").in_bulk(ids)
    lacking, left_out = sorting.lacking, history.left_out
    return Preview(
        history,
        matched=Excerpt(len(sorting.matched), [(items[pk], entry) for pk, entry in matched]),
        lacking=Excerpt(len(lacking), [(entry, entry) for entry in lacking[:LISTED]]),
        left_out=Excerpt(len(left_out), [(title, None) for title in left_out[:LISTED]]),
        questions=[Question(doubt, [items[pk] for pk in doubt.choices]) for doubt in asked],
        doubts=len(sorting.doubts),
        lone_doubts=sum(len(doubt.choices) == 1 for doubt in sorting.doubts),
        contradictions=sorting.contradictions,
    )

"""What sets each option on a shortlist apart from the others on it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from django.utils.text import capfirst, get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from groups.ranking.tally import Tally
from recommender.catalogue.facts import leading_labels
from recommender.catalogue.shelf import Shelf
from recommender.engine.reasons.resemblance import COMMONPLACE, RARE
from recommender.engine.taste.model import LIKED
from recommender.models import Attribute, Item
from recommender.models.attributes import SCALE_APART, SCALE_MIDDLE
from recommender.negotiation.columns import having_any, known, measure, per_shelf
from recommender.negotiation.critiques.aims import word_for

# A lead worth a sentence, in standard deviations of the whole catalogue.
NOTABLE = 0.5
MOST_TAGS = 2
MOST_FANS = 3


def contrasts(tally: Tally, positions: Sequence[int]) -> list[str]:
    """A sentence for each, or "" where nothing known tells it from the rest."""
    items = {p: c.item for p, c in zip(positions, tally.lineup.candidates(positions), strict=True)}
    return [next(_ways(tally, position, items), "") for position in positions]


def _ways(tally: Tally, position: int, listed: Mapping[int, Item | None]) -> Iterator[str]:
    if not (others := [other for other in listed if other != position]):
        return
    shelf, this = tally.eligibility.shelf, listed[position]
    items = [item for other in others if (item := listed[other])]
    if shelf is None or this is None or len(items) < len(others):
        yield from _fans(tally, position, others)
        return
    leads = _leads(shelf, position, tuple(others), tally.eligibility.setting.month, get_language())
    yield from leads
    yield from _fans(tally, position, others)
    yield from _own_tags(shelf, this, items)


@per_shelf
def _leads(
    shelf: Shelf, position: int, others: tuple[int, ...], month: int | None, language: str | None
) -> list[str]:
    """Where it is clearly ahead in a way that could be a reason to pick it, the largest first."""
    leads = []
    for attribute, spread in _spreads(shelf).items():
        values = measure(shelf, attribute.key, month)
        if values is None or (attribute.kind == Attribute.Kind.MONTHLY and not month):
            continue
        for way in (-1, 1):
            gap = (way * (values[position] - values[[*others]])).min()
            if not gap > NOTABLE * spread or not (word := word_for(shelf, attribute.key, way)):
                continue
            is_wanted = way == attribute.usual_direction and attribute.shown_as != "year"
            if attribute.is_a_scale:
                # What a thing is says more than what it is not, unless that is a relief.
                higher = values[position] if way > 0 else values[[*others]].min()
                is_wanted = gap >= SCALE_APART and higher > SCALE_MIDDLE and (is_wanted or way > 0)
            if is_wanted:
                than = _("%s than the others.") if len(others) > 1 else _("%s than the other.")
                leads.append((gap / spread, capfirst(than % word)))
    return [words for _size, words in sorted(leads, reverse=True)]


@per_shelf
def _spreads(shelf: Shelf) -> dict[Attribute, float]:
    measured = (Attribute.Kind.NUMBER, Attribute.Kind.MONTHLY)
    return {
        attribute: float(values.std())
        for attribute in shelf.attributes
        if attribute.kind in measured and attribute.shown_as != Attribute.ShownAs.YES_NO
        if len(values := known(np.ravel({**shelf.numbers, **shelf.monthly}[attribute.key])))
    }


def _own_tags(shelf: Shelf, item: Item, others: list[Item]) -> Iterator[str]:
    """Only those shown on the board. That a film lacks a finer tag proves little."""
    for attribute in leading_labels(shelf.attributes):
        own, *theirs = (each.values.get(attribute.key) for each in (item, *others))
        if attribute.kind != Attribute.Kind.TAGS or not all(map(attribute.accepts, (own, *theirs))):
            continue
        taken = {name for names in theirs for name in names or ()}
        untaken = (name for name in own or () if name not in taken)
        if names := [name for name in untaken if _is_telling(shelf, item, attribute, name)]:
            unlike = _("Unlike the others: %s.") if len(others) > 1 else _("Unlike the other: %s.")
            yield unlike % ", ".join(map(attribute.say, names[:MOST_TAGS]))


def _is_telling(shelf: Shelf, item: Item, attribute: Attribute, name: str) -> bool:
    """A rare tag, or else its main one. That a thriller is partly a comedy is no reason for it."""
    share = having_any(shelf, attribute.key, [name]).mean()
    return bool(share < (COMMONPLACE if name == item.values[attribute.key][0] else RARE))


def _fans(tally: Tally, position: int, others: list[int]) -> Iterator[str]:
    """Those who like it, and have put it above each of the others."""
    if not tally.snapshot.answers_are_named:
        return
    steps, answered = tally.forecast.steps, tally.forecast.answered[:, [position, *others]]
    rivals = np.max([steps(other) for other in others], axis=0)
    is_fan = answered.all(axis=1) & (steps(position) >= LIKED) & (steps(position) > rivals)
    fans = [tally.snapshot.members[pk].name for pk, row in tally.rows.items() if is_fan[row]]
    if 0 < len(fans) <= min(MOST_FANS, len(tally.rows) - 1):
        yield _("First choice for %s.") % get_text_list([*fans], _("and"))

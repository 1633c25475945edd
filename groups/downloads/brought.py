"""What is known of an option, as a download gives it back: numbers as numbers, and every note."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from groups.models import Decision
from groups.state.candidates import Candidate
from groups.state.measures import measures_of
from recommender.amounts import MINUTES
from recommender.amounts.numerals import tidy
from recommender.catalogue.facts import format_value
from recommender.catalogue.links import links_of, notes_of
from recommender.models import Attribute
from recommender.models.attributes import ends_of
from recommender.tables.csv_writer import Cell


def values_of(
    candidate: Candidate, attributes: Iterable[Attribute], decision: Decision
) -> dict[str, Cell]:
    """By a column's name, which holds the unit."""
    stored = candidate.item.values if candidate.item else {}
    measures = measures_of(candidate.option, decision) if candidate.option else []
    return _named(
        [
            *(_value(a, stored.get(a.key)) for a in attributes),
            *(
                (_with_unit(_("Length") if unit == MINUTES else _("Price"), unit), value)
                for value, unit in measures
            ),
        ]
    )


def notes_on(candidate: Candidate) -> dict[str, Cell]:
    item = candidate.item
    if item is None:
        return {}
    return _named(notes_of(item) or [(_("Note"), item.pitch or None)])


def links_to(candidate: Candidate) -> dict[str, Cell]:
    links = links_of(candidate.item) if candidate.item else []
    return _named(links or [(_("Link"), candidate.link or None)])


def _value(attribute: Attribute, value: Any) -> tuple[str, Cell]:
    label, kinds = attribute.shown_label, Attribute.Kind
    if attribute.kind not in (kinds.NUMBER, kinds.RANGE) or attribute.shown_as == "yes_no":
        return label, format_value(attribute, value) if attribute.accepts(value) else None
    is_timed = attribute.shown_as == Attribute.ShownAs.DURATION
    name = _with_unit(label, MINUTES if is_timed else attribute.shown_unit.strip())
    if not attribute.accepts(value):
        return name, None
    low, top = (None if end is None else tidy(float(end)) for end in ends_of(value))
    return name, low if low == top else f"{low}+" if top is None else f"{low} – {top}"


def _with_unit(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label


def _named(pairs: Iterable[tuple[str, Cell]]) -> dict[str, Cell]:
    """Two columns of one name both stay."""
    found: dict[str, Cell] = {}
    for name, cell in pairs:
        found[next(n for n in (name, f"{name} {len(found) + 1}") if n not in found)] = cell
    return {name: cell for name, cell in found.items() if cell is not None}

"""The engine's positions for one decision: the catalogue's items, then members' own options."""

from collections.abc import Iterable
from copy import copy

import numpy as np

from groups.models import Option
from groups.state.candidates import Candidate
from groups.state.occasion_shift import model_for
from groups.state.snapshot import Snapshot
from recommender.catalogue.shelf import shelf_for
from recommender.catalogue.shown import items_of
from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.model import empty_model
from recommender.models import Attribute
from recommender.negotiation.occasions.facets import MONTH
from recommender.negotiation.occasions.shifts import Occasion

NO_CATALOGUE = empty_model()


class Lineup:
    def __init__(self, snapshot: Snapshot, month: int | None) -> None:
        """`month` is the one that the decision's own dates fall in."""
        decision = snapshot.decision
        self.catalogue = catalogue = decision.catalogue
        self.library = library = decision.library_key
        self.shelf = shelf_for(catalogue, snapshot.round.model_id, library) if catalogue else None
        self.occasion = Occasion.from_json(
            decision.occasion | ({MONTH: str(month)} if month else {})
        )
        self.model = NO_CATALOGUE if self.shelf is None else self.shelf.model
        if self.shelf is not None and self.occasion:
            self.model = model_for(decision, self.shelf, self.occasion)
        self.own = [option for option in snapshot.options.values() if option.item_id is None]
        self._own_positions = {o.pk: self.model.size + n for n, o in enumerate(self.own)}
        self.size = self.model.size + len(self.own)
        self.options: dict[int, Option] = {}
        self.positions: dict[int, int] = {}
        self._place(snapshot.options.values())
        self.is_proposed = self.mask_of(p for p, o in self.options.items() if o.proposer_id)
        is_part = decision.preset.is_part
        self.is_part = self.mask_of(p for p, o in self.options.items() if is_part(o.values))

    def with_rows_of(self, snapshot: Snapshot) -> "Lineup":
        """After answers, which give items rows and move nothing."""
        later = copy(self)
        later._place(o for pk, o in snapshot.options.items() if pk not in self.positions)
        return later

    def _place(self, options: Iterable[Option]) -> None:
        placed = {
            p: option for option in options if (p := self.position_of(option.ref)) is not None
        }
        self.options = self.options | placed
        self.positions = self.positions | {option.pk: p for p, option in placed.items()}

    def mask_of(self, positions: Iterable[int | None]) -> Mask:
        mask = np.zeros(self.size, dtype=bool)
        mask[[position for position in positions if position is not None]] = True
        return mask

    def parts(self, key: str) -> list[int]:
        """The options on offer that have this typed value, in its order."""
        having = {p: o.values[key] for p, o in self.options.items() if key in o.values}
        return sorted((p for p in having if not self.options[p].struck), key=having.__getitem__)

    def starts(self) -> Floats:
        """For each option that is a date, its place in time."""

        def begins(position: int) -> str:
            values = self.options[position].values
            return str(values.get("at", values["start"]))

        places = np.full(self.size, np.inf)
        in_order = sorted(self.parts("start"), key=begins)
        places[in_order] = np.arange(len(in_order))
        return places

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return () if self.shelf is None else self.shelf.attributes

    def on_offer(self) -> Mask:
        offered = np.ones(self.size, dtype=bool)
        if self.shelf is not None:
            offered[: self.model.size] = self.shelf.offered
        offered[[position for position, option in self.options.items() if option.struck]] = False
        return offered

    def position_of(self, ref: str) -> int | None:
        if ref.startswith("o"):
            return self._own_positions.get(int(ref[1:]))
        return None if self.shelf is None else self.shelf.position.get(int(ref[1:]))

    def candidates(self, positions: Iterable[int]) -> list[Candidate]:
        positions = list(positions)
        item_ids = {p: self._item_id(p) for p in positions if p not in self.options}
        items = items_of(self.catalogue, item_ids.values(), self.library) if self.catalogue else {}
        return [
            Candidate(items[item_ids[p]], None)
            if p in item_ids
            else Candidate(self.options[p].item, self.options[p])
            for p in positions
        ]

    def candidate(self, position: int) -> Candidate:
        return self.candidates([position])[0]

    def _item_id(self, position: int) -> int:
        assert self.shelf is not None
        return int(self.shelf.item_ids[position])

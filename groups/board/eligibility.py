"""Which options can win: the board's first stage."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from groups import dates
from groups.board.field import Field
from groups.board.history import History
from groups.board.ledger import Ledger
from groups.board.watchlists import wanted
from groups.models import Held, Pick
from groups.presets import CONSUMED_BY
from recommender.engine.arrays import Mask
from recommender.models import Attribute
from recommender.negotiation.checking import Checked, check
from recommender.negotiation.conditions import Condition
from recommender.negotiation.setting import Setting
from recommender.shelves import Shelf


class Eligibility:
    """Masks over all positions, each narrower than the one before."""

    def __init__(self, ledger: Ledger, field: Field, histories: Iterable[History]) -> None:
        self.field = field
        self.on_offer = field.on_offer()
        self.won_before = self._won_before(ledger)
        self.in_play = self.on_offer & ~self.won_before & ~field.is_part & self._in_scope(ledger)

        seen = field.mask_of(position for history in histories for position in history.seen)
        months = self._months_of_a_trip()
        month = field.occasion.month if len(months) != 1 else months[0]
        self.setting = Setting(month, seen[: field.model.size], months)
        # A trip can go anywhere that its cheapest comfort fits the budgets.
        comforts = (field.options[p].values["comfort"] for p in field.parts("comfort"))
        cheapest = min(comforts, default=1.0)
        self.shelf = None if field.shelf is None else priced(field.shelf, cheapest)
        self.held = [limit.as_in_force for limit in ledger.limits]
        pairs = zip(ledger.limits, self.held, strict=True)
        self.openly_held = [held for limit, held in pairs if not limit.is_private]
        self.open_conditions = list(dict.fromkeys(held.condition for held in self.openly_held))
        fails, self.openly_unchecked = self.check(self.openly_held)
        self.openly_eligible = self.in_play & ~fails
        fails, self.unchecked = self.check(self.held)
        self.eligible = self.in_play & ~fails

    def check(
        self,
        limits: Iterable[Held | Condition],
        comfort: float | None = None,
        month: int | None = None,
    ) -> Checked:
        """Own options have no values, so a limit leaves them unchecked."""
        fails, unknown = self.field.mask_of(()), self.field.mask_of(())
        if self.shelf is None or self.field.shelf is None:
            return Checked(fails, unknown)
        shelf = priced(self.field.shelf, comfort) if comfort else self.shelf
        setting = replace(self.setting, month=month, months=()) if month else self.setting
        items = self.field.model.size
        for condition, verdicts in {
            Held(each) if isinstance(each, Condition) else each for each in limits
        }:
            checked = check(shelf, condition, setting)
            fails[:items] |= checked.fails
            is_unknown = np.append(checked.unknown, np.ones(len(self.field.own), dtype=bool))
            for ref, fits in verdicts:
                if (position := self.field.position_of(ref)) is not None and is_unknown[position]:
                    is_unknown[position] = False
                    fails[position] |= not fits
            unknown |= is_unknown
        return Checked(fails, unknown & ~fails & ~self.field.is_part)

    def _months_of_a_trip(self) -> tuple[int, ...]:
        weeks, nights = (
            [self.field.options[p].values for p in self.field.parts(key)]
            for key in ("start", "nights")
        )
        starts = [dates.span_of(week)[0] for week in weeks]
        months = {dates.month_of_stay(start, n["nights"]) for start in starts for n in nights}
        return tuple(sorted(months))

    def _won_before(self, ledger: Ledger) -> Mask:
        """The group has had these. They return only if someone suggests one."""
        decision, field = ledger.decision, self.field
        picks = Pick.objects.filter(
            outcome__decision__group=decision.group_id,
            outcome__decision__preset__in=CONSUMED_BY,
            outcome__withdrawn=False,
            outcome__created__lt=decision.created,
        )
        item_ids = picks.values_list("option__item", flat=True) if field.shelf else []
        return field.mask_of(field.position_of(f"i{i}") for i in item_ids if i) & ~field.is_proposed

    def _in_scope(self, ledger: Ledger) -> Mask:
        field = self.field
        if ledger.round.is_final:
            return field.mask_of(map(field.position_of, ledger.round.deck))
        scope = ~field.mask_of(())
        if field.shelf is not None and ledger.decision.from_watchlists:
            people = [member.person_id for member in ledger.members.values()]
            scope[: field.model.size] = wanted(field.shelf, people)
        return scope | field.is_proposed


@lru_cache(maxsize=32)
def priced(shelf: Shelf, factor: float) -> Shelf:
    """The shelf with its prices at another level of comfort."""
    if factor == 1:
        return shelf
    prices = {a.key for a in shelf.attributes if a.shown_as == Attribute.ShownAs.MONEY}
    scaled = {key: np.asarray(shelf.numbers[key] * factor) for key in prices & set(shelf.numbers)}
    return replace(shelf, numbers={**shelf.numbers, **scaled})

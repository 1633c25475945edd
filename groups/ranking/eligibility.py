"""Which options can win: the board's first stage."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from groups.models import Held, Pick
from groups.presets import consumed_presets
from groups.state.history import History
from groups.state.lineup import Lineup
from groups.state.snapshot import Snapshot
from groups.state.watchlists import wanted
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Mask
from recommender.models import Attribute
from recommender.negotiation.limits.checking import Checked, check
from recommender.negotiation.limits.conditions import Condition
from recommender.negotiation.setting import Setting


class Eligibility:
    """Masks over all positions, each narrower than the one before."""

    def __init__(self, snapshot: Snapshot, lineup: Lineup, histories: Iterable[History]) -> None:
        self.lineup = lineup
        self.on_offer = lineup.on_offer()
        self.won_before = self._won_before(snapshot)
        self.in_play = self.on_offer & ~self.won_before & ~lineup.is_part & self._in_scope(snapshot)

        seen = lineup.mask_of(position for history in histories for position in history.seen)
        months, cheapest = snapshot.decision.shape.possible_settings(lineup)
        month = lineup.occasion.month if len(months) != 1 else months[0]
        self.setting = Setting(month, seen[: lineup.model.size], months)
        self.shelf = None if lineup.shelf is None else priced(lineup.shelf, cheapest)
        self.held = [limit.as_in_force for limit in snapshot.limits]
        pairs = zip(snapshot.limits, self.held, strict=True)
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
        fails, unknown = self.lineup.mask_of(()), self.lineup.mask_of(())
        if self.shelf is None or self.lineup.shelf is None:
            return Checked(fails, unknown)
        shelf = priced(self.lineup.shelf, comfort) if comfort else self.shelf
        setting = replace(self.setting, month=month, months=()) if month else self.setting
        items = self.lineup.model.size
        for condition, verdicts in {
            Held(each) if isinstance(each, Condition) else each for each in limits
        }:
            checked = check(shelf, condition, setting)
            fails[:items] |= checked.fails
            is_unknown = np.append(checked.unknown, np.ones(len(self.lineup.own), dtype=bool))
            for ref, fits in verdicts:
                if (position := self.lineup.position_of(ref)) is not None and is_unknown[position]:
                    is_unknown[position] = False
                    fails[position] |= not fits
            unknown |= is_unknown
        return Checked(fails, unknown & ~fails & ~self.lineup.is_part)

    def _won_before(self, snapshot: Snapshot) -> Mask:
        """The group has had these. They return only if someone suggests one."""
        decision, lineup = snapshot.decision, self.lineup
        picks = Pick.objects.filter(
            outcome__decision__group=decision.group_id,
            outcome__decision__preset__in=consumed_presets(),
            outcome__withdrawn=False,
            outcome__created__lt=decision.created,
        )
        item_ids = picks.values_list("option__item", flat=True) if lineup.shelf else []
        return (
            lineup.mask_of(lineup.position_of(f"i{i}") for i in item_ids if i) & ~lineup.is_proposed
        )

    def _in_scope(self, snapshot: Snapshot) -> Mask:
        lineup = self.lineup
        if snapshot.round.is_final:
            return lineup.mask_of(map(lineup.position_of, snapshot.round.deck))
        scope = ~lineup.mask_of(())
        if lineup.shelf is not None and snapshot.decision.from_watchlists:
            people = [member.person_id for member in snapshot.members.values()]
            scope[: lineup.model.size] = wanted(lineup.shelf, people)
        return scope | lineup.is_proposed


@lru_cache(maxsize=32)
def priced(shelf: Shelf, factor: float) -> Shelf:
    """The shelf with its prices at another level of comfort."""
    if factor == 1:
        return shelf
    prices = {a.key for a in shelf.attributes if a.shown_as == Attribute.ShownAs.MONEY}
    scaled = {key: np.asarray(shelf.numbers[key] * factor) for key in prices & set(shelf.numbers)}
    return replace(shelf, numbers={**shelf.numbers, **scaled})

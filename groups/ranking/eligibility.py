"""Which options can win: the board's first stage."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from django.db.models import Q, QuerySet

from groups.models import CheckedCondition, Option, OwnList, Pick
from groups.presets.base import consumed_presets
from groups.state.count import Count
from groups.state.history import History, recent_evenings
from groups.state.lineup import Lineup
from groups.state.snapshot import Snapshot
from groups.state.sources import list_behind, source_of
from groups.trips.geography import Geography, priced
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Mask
from recommender.negotiation.limits.checking import Checked, check, compare
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.setting import Setting
from recommender.negotiation.units import way_in
from recommender.places.countries import COUNTRY_KEY


class Eligibility:
    """Masks over all positions, each narrower than the one before."""

    def __init__(
        self, snapshot: Snapshot, count: Count, lineup: Lineup, histories: Iterable[History]
    ) -> None:
        self.lineup, decision = lineup, snapshot.decision
        self.on_offer = lineup.on_offer()
        people = [member.person_id for member in snapshot.members.values()]
        self.source = source_of(decision, decision.source, lineup.shelf, people)
        self.own_list = list_behind(decision)
        self.setting = Setting(lineup.occasion.month, None, decision.preset.travels)
        # "New to everyone" goes by this. Like a private limit, it is in no list or dialog.
        seen = lineup.mask_of(position for history in histories for position in history.seen)
        self.private_setting = replace(self.setting, seen=seen[: lineup.model.size])
        self.shelf, self.geography = lineup.shelf, None
        if lineup.shelf is not None and lineup.shelf.places and self.setting.is_a_trip:
            self.shelf = priced(lineup.shelf, decision.setup["comfort"], decision.setup["nights"])
            self.geography = Geography(lineup, next(iter(lineup.shelf.places)))
        self.openly_held = [limit.as_in_force for limit in snapshot.limits]
        stated = dict.fromkeys(held.condition for held in self.openly_held)
        self.open_conditions = [condition for condition in stated if condition.test != Test.HOME]
        openly_fails, self.openly_unchecked = self.check(self.openly_held)
        binding = (limit.as_in_force for limit in count.limits if limit.binds_others)
        fails, self.unchecked = self.check(binding, self.private_setting)

        passed = (p for p, option in lineup.options.items() if decision.has_passed(option.values))
        self.has_passed = lineup.mask_of(passed)
        possible = self.on_offer & ~lineup.is_part & ~self.has_passed & self._in_scope(snapshot)
        self.won_before = self._won_before(snapshot)
        # A rest is only a nicety, so it gives way before anyone's limit does.
        fits = possible & ~fails & ~self.unchecked
        if not (fits & ~self.won_before).any():
            self.won_before &= ~fits
        self.in_play = possible & ~self.won_before
        self.openly_eligible = self.in_play & ~openly_fails
        self.eligible = self.in_play & ~fails

    def check(
        self, limits: Iterable[CheckedCondition | Condition], setting: Setting | None = None
    ) -> Checked:
        fails, unknown = self.lineup.mask_of(()), self.lineup.mask_of(())
        if self.shelf is None:
            return Checked(fails, unknown)
        for condition, verdicts in {
            CheckedCondition(each) if isinstance(each, Condition) else each for each in limits
        }:
            breaks, is_unknown = self._check(self.shelf, condition, setting or self.setting)
            fails |= breaks
            for ref, fits in verdicts:
                if (position := self.lineup.position_of(ref)) is not None and is_unknown[position]:
                    is_unknown[position] = False
                    fails[position] |= not fits
            unknown |= is_unknown
        return Checked(fails, unknown & ~fails & ~self.lineup.is_part)

    def _check(self, shelf: Shelf, condition: Condition, setting: Setting) -> Checked:
        """Own options have no values, so only a limit on where they are can be checked."""
        if self.geography and (home := condition.home) and condition.key == self.geography.key:
            km, journeys = self.geography.kilometres(home), self.geography.journeys(home)
            fails, unknown = compare(way_in(condition.unit, km, journeys), condition)
            # The group can meet in a member's own city, if someone suggests it.
            return Checked(
                fails & ~(self.lineup.is_proposed & (condition.test == Test.HOME)), unknown
            )
        fails, unknown = check(shelf, condition, setting)
        own = Checked(*(np.full(len(self.lineup.own), each) for each in (False, True)))
        if self.geography and condition.key == COUNTRY_KEY and condition.names:
            own = self.geography.check_countries(condition)
        return Checked(np.append(fails, own.fails), np.append(unknown, own.unknown))

    def _won_before(self, snapshot: Snapshot) -> Mask:
        """The group has had these. They return only if someone suggests one."""
        decision, lineup = snapshot.decision, self.lineup
        picks = Pick.objects.filter(
            outcome__decision__group=decision.group_id,
            outcome__decision__preset_slug__in=consumed_presets(),
            outcome__withdrawn=False,
            outcome__created__lt=decision.created,
        )
        item_ids: Iterable[int | None] = (
            picks.values_list("option__item", flat=True) if lineup.shelf else []
        )
        if self.own_list:
            item_ids = _last_winners(picks, self.own_list) if self.on_offer.sum() > 2 else []
        return (
            lineup.mask_of(lineup.position_of(f"i{i}") for i in item_ids if i) & ~lineup.is_proposed
        )

    def _in_scope(self, snapshot: Snapshot) -> Mask:
        lineup = self.lineup
        if snapshot.round.is_final:
            return lineup.mask_of(map(lineup.position_of, snapshot.round.deck))
        scope = ~lineup.mask_of(())
        if self.source.items is not None:
            scope[: lineup.model.size] = self.source.items
        if lineup.shelf is not None and not self.own_list:
            # What was not available last time most likely still is not.
            last = recent_evenings(snapshot.decision)[:1]
            struck = Option.objects.filter(decision__in=last, struck=True, item__isnull=False)
            scope &= ~lineup.mask_of(lineup.position_of(option.ref) for option in struck)
        if self.own_list:
            # These were typed here, and are still on the board as own options.
            twins = self.own_list.entries.filter(origin__decision=snapshot.decision)
            scope &= ~lineup.mask_of(lineup.position_of(f"i{entry.item_id}") for entry in twins)
        return scope | lineup.is_proposed


def _last_winners(picks: QuerySet[Pick], own_list: OwnList) -> list[int]:
    """A list is there to be used again, so only the last time's pick rests."""
    of_it = Q(option__item__catalogue=own_list.catalogue_id) | Q(option__kept_as__own_list=own_list)
    rows = picks.filter(of_it).order_by("-outcome")
    found = list(rows.values_list("outcome", "option__item", "option__kept_as__item"))
    return [item or kept for outcome, item, kept in found if outcome == found[0][0]]

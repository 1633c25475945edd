"""Limits as one member may know them: their own, and whether they are asked to ease one.

Private limits change without raising any version, so they are read afresh and never cached.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.utils.functional import cached_property

from groups import access
from groups.models import Limit, Member
from groups.models.prepared import Blank, Prepared, columns, next_instance
from groups.ranking.tally import Tally
from recommender.engine.arrays import Ints, Mask
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.limits.repairs import Demand, conflicts, repairs
from recommender.negotiation.wording import describe_condition, describe_easing

# With fewer options than this, a group has no real choice.
ELBOW_ROOM = 3

Demanded = dict[Limit, Condition]
# What each limit would become; None drops it.
Eased = dict[Limit, Condition | None]


@dataclass(frozen=True)
class Ask:
    """A request to one member to ease one of their limits."""

    limit_id: int
    condition: Condition
    eased: Condition | None
    now: str
    easing: str
    opens: int
    noun: str
    nouns: str

    @property
    def eased_token(self) -> str:
        return self.eased.token if self.eased else ""


@dataclass(frozen=True)
class Verdict:
    token: str
    words: str
    # "passes", "fails" or "unchecked".
    state: str
    # The catalogue cannot tell, so members may say.
    is_for_members: bool


@Prepared
def _stored() -> QuerySet[Limit, Any]:
    return Limit.objects.filter(decision=Blank("decision")).values_list(*columns(Limit))


class Limits:
    def __init__(self, tally: Tally, rows: Iterable[Limit] | None = None) -> None:
        self.tally = tally
        self.eligibility = tally.eligibility
        self.shelf = tally.eligibility.shelf
        self._given_rows = rows

    def own(self, member: Member) -> list[Limit]:
        holder = self.tally.snapshot.members.get(member.pk)
        mine = (row for row in self._rows_of.get(member.pk, ()) if row.condition)
        return [row for row in mine if access.speaks_for(holder, row.owner_id)]

    def allowed_for(self, member: Member) -> Mask:
        """What may be dealt to a member. Their private limits count here at once."""
        if not (own := self.own(member)):
            return self.eligibility.on_offer
        return ~self.eligibility.check(limit.as_stated for limit in own).fails

    def unchecked_for(self, member: Member) -> Mask:
        return self.eligibility.check(limit.as_stated for limit in self.own(member)).unknown

    def verdicts(self, limits: Iterable[Limit], position: int) -> list[Verdict]:
        """How an option fares by each of these. A home is only spoken of where it rules one out."""
        if self.shelf is None or self.tally.lineup.is_part[position]:
            return []
        alike = defaultdict(list)
        for limit in limits:
            alike[limit.stated].append(limit.as_stated)
        found = []
        for condition, held in alike.items():
            fails, unknown = self.eligibility.check(held)
            if condition.test == Test.HOME and not fails[position]:
                continue
            found.append(
                Verdict(
                    condition.token,
                    describe_condition(self.shelf, condition),
                    "fails" if fails[position] else "unchecked" if unknown[position] else "passes",
                    is_for_members=bool(self.eligibility.check([condition]).unknown[position]),
                )
            )
        return found

    def broken_in_private(self, member: Member, positions: Iterable[int]) -> dict[int, str]:
        """The words of a member's own limit that rules an option out, ahead of the board."""
        if not (waiting := [limit for limit in self.own(member) if limit.is_waiting]):
            return {}
        return {
            position: verdict.words
            for position in positions
            for verdict in self.verdicts(waiting, position)
            if verdict.state == "fails"
        }

    def ask_for(self, member: Member) -> Ask | None:
        own = self.own(member)
        if not own or self.tally.decision.settled:
            return None
        stated = {limit: limit.stated for limit in own}
        in_force = self._in_force_of(member)
        if stated == in_force:
            return self._ask(member, stated, self._shared_repair)
        # What they have changed in private is nobody else's business, so only they can be asked.
        is_open = self._blockers == self._fails(in_force)
        return self._ask(member, stated, self._best_repair(stated, is_open))

    @cached_property
    def _rows(self) -> list[Limit]:
        if self._given_rows is not None or self.shelf is None:
            return list(self._given_rows or ())
        return [next_instance(Limit, iter(row)) for row in _stored(decision=self.tally.decision.pk)]

    @cached_property
    def _rows_of(self) -> dict[int, list[Limit]]:
        rows = defaultdict(list)
        for row in self._rows:
            rows[row.member_id].append(row)
        return rows

    def _in_force_of(self, member: Member) -> Demanded:
        mine = self._rows_of.get(member.pk, ())
        return {row: self._in_force[row] for row in mine if row in self._in_force}

    def _fails(self, limits: Demanded) -> Mask:
        return self.eligibility.check(limits.values()).fails

    def _fails_once_eased(self, limits: Demanded, repair: Eased) -> Mask:
        eased = (repair.get(limit, condition) for limit, condition in limits.items())
        return self.eligibility.check(filter(None, eased)).fails

    def _count_blockers(self, repair: Eased, *, open_only: bool) -> Ints:
        """For each option, how many members' limits rule it out."""
        counts = np.zeros(self.tally.lineup.size, dtype=int)
        for rows in self._rows_of.values():
            counted = (r for r in rows if r in self._in_force and not (open_only and r.is_private))
            counts += self._fails_once_eased({row: self._in_force[row] for row in counted}, repair)
        return counts

    @cached_property
    def _blockers(self) -> Ints:
        return self._count_blockers({}, open_only=False)

    @cached_property
    def _open_blockers(self) -> Ints:
        return self._count_blockers({}, open_only=True)

    @cached_property
    def _open_blockers_once_repaired(self) -> Ints:
        return self._count_blockers(self._shared_repair, open_only=True)

    @cached_property
    def _in_force(self) -> Demanded:
        counted = set(self.tally.snapshot.limits)
        rows = (row for row in self._rows if row in counted)
        return {row: Condition.from_json(row.in_force) for row in rows if row.in_force}

    @cached_property
    def _shared_repair(self) -> Eased:
        return self._best_repair(self._in_force, ~self.tally.lineup.mask_of(()))

    def _best_repair(self, limits: Demanded, is_open: Mask) -> Eased:
        """`is_open` marks the options that no other limit rules out."""
        assert self.shelf is not None
        in_play = self.eligibility.in_play[: len(self.shelf)]
        want = 1 if self.tally.snapshot.round.is_final else min(ELBOW_ROOM, int(in_play.sum()))
        among = in_play & is_open[: len(in_play)]
        if (among & ~self._fails(limits)[: len(among)]).sum() >= want:
            return {}
        conceded: Counter[object] = Counter()
        for limit in limits:
            conceded[limit.member_id] += limit.concessions
        demands = [
            Demand(row.member_id, stated, row.is_firm or stated.test == Test.HOME)
            for row, stated in limits.items()
        ]
        setting, rows = self.eligibility.setting, list(limits)
        found = repairs(self.shelf, demands, among, setting, want, most=1, conceded=conceded)
        return {rows[easing.index]: easing.eased for best in found for easing in best.easings}

    def _ask(self, member: Member, own: Demanded, repair: Eased) -> Ask | None:
        limit = next((limit for limit in own if limit in repair), None)
        catalogue = self.tally.decision.catalogue
        if limit is None or self.shelf is None or catalogue is None:
            return None
        # The count leaves out other people's private limits, so it is an upper bound.
        before, after = self._fails(own), self._fails_once_eased(own, repair)
        mine = {row: c for row, c in self._in_force_of(member).items() if not row.is_private}
        openly_blocked = self._open_blockers > self._fails(mine)
        before |= openly_blocked
        if repair is self._shared_repair:
            after |= self._open_blockers_once_repaired > self._fails_once_eased(mine, repair)
        else:
            after |= openly_blocked
        return Ask(
            limit_id=limit.pk,
            condition=limit.stated,
            eased=repair[limit],
            now=describe_condition(self.shelf, limit.stated),
            easing=describe_easing(self.shelf, limit.stated, repair[limit]),
            opens=int((self.eligibility.in_play & before & ~after).sum()),
            noun=catalogue.noun,
            nouns=catalogue.noun_plural,
        )


def open_conflict(tally: Tally) -> list[str]:
    """The fewest open limits that leave nothing between them, if there are such."""
    eligibility, shelf = tally.eligibility, tally.eligibility.shelf
    if shelf is None or eligibility.openly_eligible.any():
        return []
    stated = eligibility.open_conditions
    demands = [Demand(None, condition) for condition in stated]
    found = conflicts(
        shelf, demands, eligibility.in_play[: len(shelf)], eligibility.setting, most=1
    )
    return [describe_condition(shelf, stated[index]) for index in found[0]] if found else []

"""Limits as one member may know them: their own, and whether they are asked to ease one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property

from groups import access
from groups.models import Limit, Member
from groups.ranking.tally import Tally
from recommender.engine.arrays import Mask
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.limits.repairs import Demand, conflicts, repairs
from recommender.negotiation.wording import describe_condition, describe_easing

# With fewer options than this, a group has no real choice.
ELBOW_ROOM = 3
SHORT_LIST = 12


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


class Limits:
    def __init__(self, tally: Tally, rows: Iterable[Limit] | None = None) -> None:
        self.tally = tally
        self.eligibility = tally.eligibility
        self.shelf = tally.eligibility.shelf
        self._rows = tally.snapshot.stated_limits if rows is None else rows

    def own(self, member: Member) -> list[Limit]:
        holder = self.tally.snapshot.seats.get(member.pk)
        mine = self._rows_of.get(member.pk, ())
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
        for limit in (limit for limit in limits if limit.binds_others):
            alike[limit.stated].append(limit.as_stated)
        found = []
        for condition, held in alike.items():
            fails, unknown = self.eligibility.check(held)
            if condition.test == Test.NEW or (condition.test == Test.HOME and not fails[position]):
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

    def marks_for(self, member: Member, positions: Iterable[int]) -> dict[int, Verdict]:
        """Where an option breaks one of a member's private limits, or else is unchecked."""
        private = [limit for limit in self.own(member) if limit.is_private]
        found = ((p, v) for p in (positions if private else ()) for v in self.verdicts(private, p))
        unmet = (each for each in found if each[1].state != "passes")
        return dict(sorted(unmet, key=lambda each: each[1].state == "fails"))

    def ask_for(self, member: Member) -> Ask | None:
        """Never about a limit that is waiting, or trying one after another would find others'."""
        own, catalogue = self.own(member), self.tally.decision.catalogue
        if not own or self.tally.decision.settled or any(limit.is_waiting for limit in own):
            return None
        limit = next((limit for limit in own if limit in self._repair), None)
        if limit is None or self.shelf is None or catalogue is None:
            return None
        # The count leaves out other people's private limits, so it is an upper bound.
        known = {row: c for row, c in self._in_force.items() if row in own or not row.is_private}
        eased = filter(None, (self._repair.get(row, condition) for row, condition in known.items()))
        opened = self.eligibility.in_play & self._fails(known.values()) & ~self._fails(eased)
        return Ask(
            limit_id=limit.pk,
            condition=limit.stated,
            eased=self._repair[limit],
            now=describe_condition(self.shelf, limit.stated),
            easing=describe_easing(self.shelf, limit.stated, self._repair[limit]),
            opens=int(opened.sum()),
            noun=catalogue.noun,
            nouns=catalogue.noun_plural,
        )

    @cached_property
    def _rows_of(self) -> dict[int, list[Limit]]:
        rows = defaultdict(list)
        for row in self._rows:
            rows[row.member_id].append(row)
        return rows

    def _fails(self, conditions: Iterable[Condition]) -> Mask:
        return self.eligibility.check(conditions, self.eligibility.private_setting).fails

    @cached_property
    def _in_force(self) -> dict[Limit, Condition]:
        binding = (row for row in self.tally.snapshot.limits if row.binds_others)
        return {row: row.as_in_force.condition for row in binding}

    @cached_property
    def _repair(self) -> dict[Limit, Condition | None]:
        """What some limits would have to become, for the group to have a choice. None drops one."""
        assert self.shelf is not None
        snapshot, in_play = self.tally.snapshot, self.eligibility.in_play[: len(self.shelf)]
        # On a short list, one that suits everyone is as much as can be asked.
        want = ELBOW_ROOM if in_play.sum() > SHORT_LIST else 1
        if not in_play.any() or self.eligibility.eligible[: len(in_play)].sum() >= want:
            return {}
        conceded: Counter[object] = Counter()
        demands = []
        for row, condition in self._in_force.items():
            conceded[row.member_id] += row.concessions
            can_be_asked = access.speaks_for(snapshot.seats.get(row.member_id), row.owner_id)
            is_firm = row.is_firm or condition.test == Test.HOME or not can_be_asked
            demands.append(Demand(row.member_id, condition, is_firm))
        setting, rows = self.eligibility.private_setting, list(self._in_force)
        found = repairs(self.shelf, demands, in_play, setting, want, most=1, conceded=conceded)
        return {rows[easing.index]: easing.eased for best in found for easing in best.easings}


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

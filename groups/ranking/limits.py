"""Limits as one member may know them: their own, and whether they are asked to ease one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property

from groups import access
from groups.models import Limit
from groups.ranking.eligibility import Eligibility
from groups.state.count import Count
from groups.state.snapshot import Snapshot
from recommender.engine.arrays import Mask
from recommender.negotiation.limits.checking import Checked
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


def verdicts(eligibility: Eligibility, limits: Iterable[Limit], position: int) -> list[Verdict]:
    """How an option fares by each of these. A home is only spoken of where it rules one out."""
    if (shelf := eligibility.shelf) is None or eligibility.lineup.is_part[position]:
        return []
    alike = defaultdict(list)
    for limit in (limit for limit in limits if limit.binds_others):
        alike[limit.stated].append(limit.as_stated)
    found = []
    for condition, held in alike.items():
        fails, unknown = eligibility.check(held)
        if condition.test == Test.NEW or (condition.test == Test.HOME and not fails[position]):
            continue
        found.append(
            Verdict(
                condition.token,
                describe_condition(shelf, condition),
                "fails" if fails[position] else "unchecked" if unknown[position] else "passes",
                is_for_members=bool(eligibility.check([condition]).unknown[position]),
            )
        )
    return found


class Easings:
    """Which limits would have to give for the group to have a choice. It knows private ones."""

    def __init__(self, snapshot: Snapshot, count: Count, eligibility: Eligibility) -> None:
        self._snapshot, self._limits, self._eligibility = snapshot, count.limits, eligibility

    def ask_of(self, own: list[Limit]) -> Ask | None:
        """Never about a limit that is waiting, or trying one after another would find others'."""
        decision, eligibility = self._snapshot.decision, self._eligibility
        if not own or decision.settled or any(limit.is_waiting for limit in own):
            return None
        limit = next((limit for limit in own if limit in self._repair), None)
        if limit is None or eligibility.shelf is None or decision.catalogue is None:
            return None
        # The count leaves out other people's private limits, so it is an upper bound.
        known = {row: c for row, c in self._in_force.items() if row in own or not row.is_private}
        eased = filter(None, (self._repair.get(row, condition) for row, condition in known.items()))
        opened = eligibility.in_play & self._fails(known.values()) & ~self._fails(eased)
        return Ask(
            limit_id=limit.pk,
            condition=limit.stated,
            eased=self._repair[limit],
            now=describe_condition(eligibility.shelf, limit.stated),
            easing=describe_easing(eligibility.shelf, limit.stated, self._repair[limit]),
            opens=int(opened.sum()),
            noun=decision.catalogue.noun,
            nouns=decision.catalogue.noun_plural,
        )

    def _fails(self, conditions: Iterable[Condition]) -> Mask:
        return self._eligibility.check(conditions, self._eligibility.private_setting).fails

    @cached_property
    def _in_force(self) -> dict[Limit, Condition]:
        return {row: row.as_in_force.condition for row in self._limits if row.binds_others}

    @cached_property
    def _repair(self) -> dict[Limit, Condition | None]:
        """What some limits would have to become. None drops one."""
        eligibility, shelf = self._eligibility, self._eligibility.shelf
        assert shelf is not None
        in_play = eligibility.in_play[: len(shelf)]
        # On a short list, one that suits everyone is as much as can be asked.
        want = ELBOW_ROOM if in_play.sum() > SHORT_LIST else 1
        if not in_play.any() or eligibility.eligible[: len(in_play)].sum() >= want:
            return {}
        conceded: Counter[object] = Counter()
        demands = []
        for row, condition in self._in_force.items():
            conceded[row.member_id] += row.concessions
            can_be_asked = access.speaks_for(self._snapshot.seats.get(row.member_id), row.owner_id)
            is_firm = row.is_firm or condition.test == Test.HOME or not can_be_asked
            demands.append(Demand(row.member_id, condition, is_firm))
        setting, rows = eligibility.private_setting, list(self._in_force)
        found = repairs(shelf, demands, in_play, setting, want, most=1, conceded=conceded)
        return {rows[easing.index]: easing.eased for best in found for easing in best.easings}


class OwnLimits:
    """One member's, as they have stated them. Their private ones count here at once."""

    def __init__(self, rows: list[Limit], eligibility: Eligibility, easings: Easings) -> None:
        self.rows, self._eligibility, self._easings = rows, eligibility, easings

    @cached_property
    def allowed(self) -> Mask:
        """What may be dealt to them."""
        return ~self._checked.fails if self.rows else self._eligibility.on_offer

    @property
    def unchecked(self) -> Mask:
        return self._checked.unknown

    @property
    def are_waiting(self) -> bool:
        return any(limit.is_waiting for limit in self.rows)

    def without_any(self) -> "OwnLimits":
        return OwnLimits([], self._eligibility, self._easings)

    def ask(self) -> Ask | None:
        return self._easings.ask_of(self.rows)

    def marks(self, positions: Iterable[int]) -> dict[int, Verdict]:
        """Where an option breaks one of their private limits, or else is unchecked."""
        if not (private := [limit for limit in self.rows if limit.is_private]):
            return {}
        fails, unknown = self._checked
        doubtful = (p for p in positions if fails[p] or unknown[p])
        found = ((p, v) for p in doubtful for v in verdicts(self._eligibility, private, p))
        unmet = (each for each in found if each[1].state != "passes")
        return dict(sorted(unmet, key=lambda each: each[1].state == "fails"))

    @cached_property
    def _checked(self) -> Checked:
        return self._eligibility.check(limit.as_stated for limit in self.rows)


def open_conflict(eligibility: Eligibility) -> list[str]:
    """The fewest open limits that leave nothing between them, if there are such."""
    if (shelf := eligibility.shelf) is None or eligibility.openly_eligible.any():
        return []
    stated = eligibility.open_conditions
    demands = [Demand(None, condition) for condition in stated]
    found = conflicts(
        shelf, demands, eligibility.in_play[: len(shelf)], eligibility.setting, most=1
    )
    return [describe_condition(shelf, stated[index]) for index in found[0]] if found else []

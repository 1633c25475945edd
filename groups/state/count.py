"""What the engine counts, some of which nobody may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from groups import access
from groups.models import Limit, Member, Ranking
from groups.options.window import Marks
from groups.state.ballots import Ballots


@dataclass(frozen=True)
class Count:
    # By member id: the open answers, or else the sealed ones that have been taken in.
    ballots: Ballots
    # Sealed calendars that the board has taken in are by number, not by member.
    days: dict[int, Marks]
    rankings: dict[int, Ranking]
    # All that are in force, private ones too.
    limits: list[Limit]
    is_sealed: bool
    # Everyone who has had a seat, if it counts every sealed ballot. Then it is for settling alone.
    voters: dict[int, Member]
    # Sealed totals show once, and never beside an order that lacks only a ballot or two.
    are_totals_due: bool

    @property
    def casters(self) -> set[int]:
        """Who has answered or marked anything, in a full count."""
        return {*self.ballots, *self.days}

    def are_company(self, member_ids: Iterable[int]) -> bool:
        return bool(self.voters) and access.are_company(self.voters[pk] for pk in member_ids)

    def may_show_totals_of(self, member_ids: Iterable[int]) -> bool:
        return not self.is_sealed or (self.are_totals_due and self.are_company(member_ids))

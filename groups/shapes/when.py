"""One day, weekend or week. The best is the one that most can come to."""

from groups.ranking.plans import Placed
from groups.shapes.base import Meter
from groups.shapes.one import PickOne


class When(PickOne):
    board_template = "shapes/when.html"

    def first_cards(self) -> list[int]:
        """Dates that the calendar does not cover come in order, as people look them up."""
        return self.tally.lineup.parts("start")

    def _entries(self) -> list[Placed]:
        """A guess about who is free is worth nothing, so only the leader may be one."""
        (first, *others), counts = super()._entries(), self.tally.standing.answer_counts
        return [first, *(each for each in others if counts[each.position])]

    def _meter(self) -> Meter:
        return Meter("marked", 4) if self.tally.snapshot.have_all_finished else Meter("unheard", 2)

    def board_extras(self) -> dict[str, object]:
        return super().board_extras() | {"heat": self.tally.inputs.heat}

    def _may_win_unseen(self, position: int) -> bool:
        """Only a date that most of those who have answered can come to."""
        secret = self.tally.secret
        can_come = secret.standing.answer_counts[position] - secret.standing.vetoes[position]
        return bool(2 * can_come > sum(map(bool, secret.count.ballots.values())))

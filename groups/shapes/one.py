"""Choose one: a shortlist with a leader, and a last call before it is settled."""

from django.utils.functional import cached_property

from groups.models import Step
from groups.ranking.plans import Placed, Plan
from groups.ranking.reasons import caveats
from groups.shapes.base import Meter, Shape
from recommender.engine.ranking.splitting import best_split

CLEAR = 0.8


class PickOne(Shape):
    board_template = "shapes/one.html"
    settle_template = "shapes/settle_one.html"

    @property
    def winner(self) -> int | None:
        return self.tally.leader

    def _entries(self) -> list[Placed]:
        return self._explained(self.shortlist())

    def _meter(self) -> Meter:
        tally, sure = self.tally, self.tally.policy.confidence
        if sure.is_worth_returning_for:
            return Meter("open", 2)
        awaits = bool(tally.standing.answer_counts[tally.leader] < len(tally.rows))
        is_clear = sure.share >= CLEAR and not tally.standing.tied
        return Meter("clear", 4, awaits) if is_clear else Meter("close", 3, awaits)

    def board_extras(self) -> dict[str, object]:
        lineup, sides = self.tally.lineup, plan.placed if (plan := self.plan_on_offer()) else []
        return {
            "has_camps": self.bridge is not None,
            "sides": [(lineup.candidate(side.position).title, side.slot["text"]) for side in sides],
        }

    def _plan(self) -> Plan:
        assert self.tally.leader is not None
        return self.picking(self.tally.leader, caveats(self.tally))

    def plan_on_offer(self) -> Plan | None:
        return None if self.bridge is None else self._split

    def plan_at_deadline(self) -> Plan | None:
        """Never over a veto that cannot be spoken of."""
        if (plan := self._plan_of_answered()) is None:
            return None
        position, secret = plan.placed[0].position, self.tally.secret
        is_hushed = secret.count.is_sealed and not secret.count.are_company(secret.count.ballots)
        is_out = is_hushed and secret.standing.refused[position]
        return plan if self._may_win_unseen(position) and not is_out else None

    def _may_win_unseen(self, position: int) -> bool:
        """Only what somebody could do, most did not refuse, and reaches every minimum."""
        secret = self.tally.secret
        given = secret.forecast.steps(position)[secret.forecast.answered[:, position]].round()
        is_wanted = (given >= Step.COULD_DO).any() and (given > Step.NO_WAY).mean() > 1 / 2
        return bool(is_wanted and not secret.scorecard.falls_short[position])

    @cached_property
    def _split(self) -> Plan | None:
        """Two groups with a pick each, when tastes form camps. It names the members of each."""
        tally = self.tally
        if not tally.snapshot.answers_are_named or tally.silent:
            return None
        if not (found := best_split(tally.standing)):
            return None
        names = [member.name for member in tally.snapshot.members.values()]
        placed = [
            Placed(side.pick, {"kind": "side"}, {"text": ", ".join(names[r] for r in side.members)})
            for side in found.sides
        ]
        return Plan(placed, [{"kind": "split"}])

"""Choose one: a shortlist with a leader, and a last call before it is settled."""

from groups.models import Step
from groups.presets import MEDIAN, Shape
from groups.ranking.critiques import quick_offers
from groups.ranking.plans import Placed, Plan, plan_of_answered
from groups.ranking.reasons import Reason, caveats, warnings, why
from groups.ranking.shortlist import Meter, bridge, explained, listed
from groups.ranking.tally import Tally, once
from recommender.engine.ranking.splitting import best_split

CLEAR = 0.8


class PickOne(Shape):
    board_template = "shapes/one.html"
    settle_template = "shapes/settle_one.html"
    has_finalists = True

    def counts_by(self, rule: str) -> bool:
        return rule != MEDIAN

    def owed_cards(self, tally: Tally) -> list[int]:
        return []

    def winner(self, tally: Tally) -> int | None:
        return tally.leader

    def entries(self, tally: Tally) -> list[Placed]:
        return explained(tally, listed(tally))

    def meter(self, tally: Tally) -> Meter:
        sure = tally.policy.confidence
        if sure.is_worth_returning_for:
            return Meter("open", 2)
        awaits = bool(tally.standing.answer_counts[tally.leader] < len(tally.rows))
        is_clear = sure.share >= CLEAR and not tally.standing.tied
        return Meter("clear", 4, awaits) if is_clear else Meter("close", 3, awaits)

    def board_extras(self, tally: Tally) -> dict[str, object]:
        sides = plan.placed if (plan := self.plan_on_offer(tally)) else []
        return {
            "offers": () if tally.leader is None else quick_offers(tally, tally.leader),
            "has_camps": bridge(tally) is not None,
            "sides": [(tally.lineup.candidate(s.position).title, s.slot["text"]) for s in sides],
        }

    def plan(self, tally: Tally) -> Plan:
        assert tally.leader is not None
        return picking(tally, tally.leader, caveats(tally))

    def plan_on_offer(self, tally: Tally) -> Plan | None:
        return None if bridge(tally) is None else split(tally)

    def plan_at_deadline(self, tally: Tally) -> Plan | None:
        """Never over a veto that cannot be spoken of."""
        if (plan := plan_of_answered(tally)) is None:
            return None
        position, snapshot = plan.placed[0].position, tally.snapshot
        is_hushed = tally.decision.sealed and not snapshot.are_company(snapshot.ballots)
        is_out = is_hushed and tally.standing.refused[position]
        return plan if self.may_win_unseen(tally, position) and not is_out else None

    def may_win_unseen(self, tally: Tally, position: int) -> bool:
        """Only what somebody could do, most did not refuse, and reaches every minimum."""
        given = tally.forecast.steps(position)[tally.forecast.answered[:, position]].round()
        is_wanted = (given >= Step.COULD_DO).any() and (given > Step.NO_WAY).mean() > 1 / 2
        return bool(is_wanted and not tally.scorecard.falls_short[position])


def picking(tally: Tally, position: int, notes: list[Reason]) -> Plan:
    notes = tally.shape.notes(tally) + notes + warnings(tally, position)
    details = tally.shape.details(tally, position)
    return Plan([Placed(position, why(tally, position))], notes, details)


@once
def split(tally: Tally) -> Plan | None:
    """Two groups with a pick each, when tastes form camps. It names members, so open rooms only."""
    if not tally.snapshot.answers_are_named or tally.leader is None:
        return None
    if not all(tally.snapshot.counted.values()) or not (found := best_split(tally.standing)):
        return None
    members = list(tally.snapshot.members.values())
    placed = [
        Placed(
            side.pick, {"kind": "side"}, {"text": ", ".join(members[r].name for r in side.members)}
        )
        for side in found.sides
    ]
    return Plan(placed, [{"kind": "split"}])

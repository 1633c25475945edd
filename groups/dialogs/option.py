"""What one viewer gets on tapping an option."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from groups.models import Member, Option
from groups.names import few_names
from groups.ranking.critiques import meeting, raised, words_for
from groups.ranking.limits import Verdict, verdicts
from groups.ranking.reasons import Reason, against_leader, rankings, why
from groups.ranking.tally import Tally
from groups.ranking.viewer import Viewer
from groups.shapes.base import Shape
from groups.state.candidates import Candidate
from recommender.engine.reasons.why import because_you_liked
from recommender.engine.taste.evidence import Source


@dataclass(frozen=True)
class Opinion:
    member: Member
    step: int
    label: str
    is_guess: bool
    # In their order of the finalists.
    place: int | None


@dataclass(frozen=True)
class Total:
    step: int
    label: str
    count: int


@dataclass(frozen=True)
class Arithmetic:
    why: Reason
    against_leader: Reason | None
    may_overrule: bool
    answers_critiques: list[tuple[str, tuple[Member, ...]]]
    # With no critiques, the leader would be another.
    gives_up: Candidate | None
    # One or the other: names are left out of sealed decisions and crowds.
    opinions: list[Opinion]
    totals: list[Total]


@dataclass(frozen=True)
class Liked:
    candidate: Candidate
    is_history: bool


def arithmetic(shape: Shape, viewer: Member, position: int) -> Arithmetic | None:
    tally, snapshot = shape.tally, shape.tally.snapshot
    if not snapshot.shows_board_to(viewer):
        return None
    named, winner = snapshot.answers_are_named, shape.winner
    return Arithmetic(
        why=why(tally, position),
        against_leader=None if winner is None else against_leader(tally, position),
        may_overrule=winner not in (None, position)
        and bool(shape.known_to_pass()[position])
        and not (snapshot.may_have_private_limits and tally.decision.is_provisional),
        answers_critiques=[
            (words_for(tally, w.aim), w.members)
            for w in raised(tally)
            if meeting(tally, w.aim)[position]
        ],
        gives_up=_gives_up(tally) if position == winner else None,
        opinions=_opinions(tally, position) if named else [],
        totals=[] if named else totals(tally, position),
    )


def checks(tally: Tally, viewer: Viewer, position: int) -> list[tuple[Verdict, bool]]:
    """The open limits and the viewer's own, each with whether they may say if the option fits."""
    own, snapshot = viewer.limits.rows, tally.snapshot
    others = [row for row in snapshot.limits if row.member_id != viewer.member.pk]
    mine = {limit.stated.token for limit in own}
    return [
        (
            v,
            v.is_for_members
            and not snapshot.decision.settled
            and (v.token in mine or v.state == "unchecked"),
        )
        for v in verdicts(tally.eligibility, [*own, *others], position)
    ]


def fate_of(tally: Tally, viewer: Viewer, added: list[Option]) -> str:
    """What to tell whoever suggested these. Others' private limits are not ours to tell of."""
    if not added:
        return _("That is already there.")
    allowed = viewer.limits.allowed & tally.eligibility.openly_eligible
    positions = (tally.lineup.positions[option.pk] for option in added)
    if not (barred := [position for position in positions if not allowed[position]]):
        return _("Added.") if added[0].item_id else _("Added. Everyone will be asked.")
    if added[1:]:
        titles = [f"“{tally.lineup.candidate(position).title}”" for position in barred]
        return _("Added, but %s cannot win. Open an option to see why.") % few_names(titles)
    if broken := [v.words for v, _say in checks(tally, viewer, barred[0]) if v.state == "fails"]:
        return _("Added, but it breaks “%s”, so it cannot win.") % broken[0]
    return _("Added, but it is not on offer here.")


def liked(tally: Tally, viewer: Member, position: int) -> Liked | None:
    """For the viewer alone, as it may come from their history."""
    if viewer.pk not in tally.rows:
        return None
    reason = because_you_liked(tally.forecast, tally.rows[viewer.pk], position)
    if reason is None:
        return None
    return Liked(tally.lineup.candidate(reason.position), reason.source != Source.ANSWER)


def totals(tally: Tally, position: int) -> list[Total]:
    if (counts := tally.counts(position)) is None:
        return []
    steps = reversed(tally.lineup.candidate(position).steps)
    return [Total(step.value, str(step.label), counts[step.value - 1]) for step in steps]


def _gives_up(tally: Tally) -> Candidate | None:
    if not tally.snapshot.critiques:
        return None
    unswayed = tally.count_by(tally.decision.rule, steered=np.zeros(tally.lineup.size)).leader
    return None if unswayed in (None, tally.leader) else tally.lineup.candidate(unswayed or 0)


def _opinions(tally: Tally, position: int) -> list[Opinion]:
    steps, answered = tally.forecast.steps(position), tally.forecast.answered[:, position]
    candidate, orders, opinions = tally.lineup.candidate(position), rankings(tally), []
    for member in tally.snapshot.members.values():
        row = tally.rows[member.pk]
        # A guess is never a veto, so it never wears a veto's name.
        step = max(round(steps[row]), candidate.steps.values[0 if answered[row] else 1])
        order = orders.get(member.pk, [])
        place = order.index(position) + 1 if position in order else None
        opinions.append(Opinion(member, step, candidate.label_of(step), not answered[row], place))
    return opinions

"""The rules in members' words, and what would win under each."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from groups import access
from groups.models import Member
from groups.presets.base import MEDIAN, RESPECTED
from groups.shapes.base import Shape
from groups.state.candidates import Candidate

PLAIN_RULES = (MEDIAN, "average-without-misery", "average", "copeland", RESPECTED)

RULE_WORDS: dict[str, tuple[Promise | str, Promise | str]] = {
    MEDIAN: (_("Meet in the middle"), _("The middle one of everyone’s favourite numbers.")),
    "average-without-misery": (_("Nobody hates it"), _("Best on average, with no “No way”.")),
    "average": (_("Best on average"), _("A “No way” counts against it, but cannot block it.")),
    "copeland": (_("Wins head to head"), _("Beats the most other options, two at a time.")),
    RESPECTED: (_("It’s someone’s day"), _("One person’s answers decide.")),
    "least-misery": (_("Kindest to the least keen"), _("Only the lowest answer counts.")),
    "most-pleasure": (_("Somebody’s favourite"), _("Only the highest answer counts.")),
    "approval": (_("Liked by the most people"), _("Each “Like it” or “Love it” is one vote.")),
    "plurality": (_("Most first choices"), _("Everyone’s favourite gets their vote.")),
    "borda": (_("Points for places"), _("The higher someone places it, the more points.")),
    "majority": (_("Most common answer"), _("Goes by the answer given most often.")),
    "additive": (_("Highest total"), _("Adds the answers up.")),
    "multiplicative": (_("Good for all"), _("Multiplies the answers, so low ones weigh more.")),
    "fairness": (_("Taking turns"), _("Members pick in turn, in the order they joined.")),
}


@dataclass(frozen=True)
class Way:
    rule: str
    name: Promise | str
    meaning: Promise | str
    winner: Candidate | None
    is_tied: bool


def ways_to_count(shape: Shape, viewer: Member) -> list[Way]:
    tally, decision = shape.tally, shape.tally.decision
    shown = tally.snapshot.shows_board_to(viewer) and shape.winner is not None
    ways, tally = [], tally.among(shape.known_to_pass())
    for rule, (name, meaning) in RULE_WORDS.items():
        if not access.may_count_by(decision, rule):
            continue
        # Each rule's winner would tell something more of sealed answers.
        countable = shown and not decision.sealed and (rule != RESPECTED or decision.respected_id)
        standing = tally.count_by(rule) if countable else None
        if standing is None or standing.leader is None:
            ways.append(Way(rule, name, meaning, None, is_tied=False))
        else:
            winner = tally.lineup.candidate(standing.leader)
            ways.append(Way(rule, name, meaning, winner, bool(standing.tied)))
    return ways

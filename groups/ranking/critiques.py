"""Critiques as the room shows them, and what they did to the board."""

from dataclasses import dataclass

import numpy as np

from groups import access
from groups.models import Critique, Member, Option
from groups.ranking import adjustments
from groups.ranking.eligibility import Eligibility
from groups.ranking.tally import Tally
from recommender.engine.arrays import Mask
from recommender.negotiation.cities import City
from recommender.negotiation.critiques.aims import Aim, is_about_money, opposed
from recommender.negotiation.critiques.steering import meets
from recommender.negotiation.critiques.suggestions import compound_aims, unit_aims
from recommender.negotiation.wording import describe_aim, describe_compound


@dataclass(frozen=True)
class Raised:
    """One aim, with everyone who has made or seconded it."""

    aim: Aim
    words: str
    critiques: tuple[Critique, ...]
    option: Option | None
    # Empty when it is unattributed.
    members: tuple[Member, ...]
    is_opposed: bool

    def is_held_by(self, member: Member) -> bool:
        """After a handover, the new browser does not learn of an unattributed critique."""
        return any(
            c.member_id == member.pk and (self.members or c.person_id == member.person_id)
            for c in self.critiques
        )


@dataclass(frozen=True)
class Effect:
    """Of the latest critique."""

    aim: Aim
    overtaken: int | None
    best_match: int | None


@dataclass(frozen=True)
class Offer:
    token: str
    words: str
    count: int = 0


def raised(tally: Tally) -> list[Raised]:
    snapshot, shelf = tally.snapshot, tally.lineup.shelf
    if shelf is None:
        return []
    made: dict[Aim, list[Critique]] = {}
    for critique in snapshot.critiques:
        made.setdefault(Aim.from_json(critique.aim), []).append(critique)
    found, are_named = [], access.answers_are_named(tally.decision, len(snapshot.members))
    for aim, critiques in made.items():
        is_named = are_named and not is_about_money(shelf, aim)
        members = tuple(snapshot.members[c.member_id] for c in critiques) if is_named else ()
        is_opposed = any(opposed(aim, other) for other in made)
        option = snapshot.options.get(critiques[0].option_id or 0)
        found.append(
            Raised(aim, describe_aim(shelf, aim), tuple(critiques), option, members, is_opposed)
        )
    return found


def effect(tally: Tally) -> Effect | None:
    if not (everything := raised(tally)) or tally.leader is None:
        return None
    latest = max(everything, key=lambda entry: entry.critiques[-1].pk)
    others = (c for c in tally.snapshot.critiques if c not in latest.critiques)
    steps = adjustments.from_critiques(
        others, tally.lineup, len(tally.rows), tally.eligibility.setting
    )
    before = tally.count_by(tally.decision.rule, steered=steps).leader
    order, matching = tally.standing.order, meeting(tally, latest.aim)
    matches = order[matching[order] & ~tally.standing.refused[order]]
    if not len(matches):
        matches = np.flatnonzero(matching & tally.eligible & ~tally.standing.refused)
        matches = matches[np.argsort(-tally.standing.promise[matches], kind="stable")]
    return Effect(
        latest.aim,
        overtaken=before if before != tally.leader == tally.standing.leader else None,
        best_match=int(matches[0]) if len(matches) else None,
    )


def meeting(tally: Tally, aim: Aim) -> Mask:
    assert tally.lineup.shelf is not None
    met = meets(tally.lineup.shelf, aim, tally.eligibility.setting)
    return np.pad(met, (0, len(tally.lineup.own)))


def words_for(tally: Tally, aim: Aim) -> str:
    assert tally.lineup.shelf is not None
    return describe_aim(tally.lineup.shelf, aim)


def simple_offers(eligibility: Eligibility, position: int, home: City | None) -> list[Offer]:
    shelf = eligibility.lineup.shelf
    if shelf is None or position >= len(shelf):
        return []
    among = eligibility.openly_eligible[: len(shelf)]
    aims = unit_aims(shelf, position, eligibility.setting, home, among)
    return [Offer(aim.token, describe_aim(shelf, aim)) for aim in aims]


def trade_offs(eligibility: Eligibility, position: int, home: City | None) -> list[Offer]:
    shelf = eligibility.lineup.shelf
    if shelf is None or position >= len(shelf):
        return []
    among = eligibility.openly_eligible[: len(shelf)]
    compounds = compound_aims(shelf, position, eligibility.setting, home, among)
    return [Offer(c.aim.token, describe_compound(shelf, c), c.count) for c in compounds]

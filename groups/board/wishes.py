"""Critiques as the room shows them, and what they did to the board."""

from dataclasses import dataclass

import numpy as np

from groups import access
from groups.board import adjusting
from groups.board.tally import Tally, once
from groups.models import Critique, Member, Option
from recommender.engine.arrays import Mask
from recommender.negotiation.cities import City
from recommender.negotiation.steering import meets
from recommender.negotiation.suggestions import compound_wishes, unit_wishes
from recommender.negotiation.wishes import Wish, is_about_money, opposed
from recommender.negotiation.wording import describe_compound, describe_wish


@dataclass(frozen=True)
class Wished:
    """One wish, with everyone who has made or seconded it."""

    wish: Wish
    critiques: tuple[Critique, ...]
    option: Option
    # Empty when it is unattributed.
    members: tuple[Member, ...]
    is_opposed: bool

    def is_held_by(self, member: Member) -> bool:
        """After a handover, the new browser does not learn of an unattributed wish."""
        return any(
            c.member_id == member.pk and (self.members or c.person_id == member.person_id)
            for c in self.critiques
        )


@dataclass(frozen=True)
class Effect:
    """Of the latest wish."""

    wish: Wish
    overtaken: int | None
    best_match: int | None


@dataclass(frozen=True)
class Offer:
    token: str
    words: str
    count: int = 0


@once
def wished(tally: Tally) -> list[Wished]:
    ledger, shelf = tally.ledger, tally.field.shelf
    if shelf is None:
        return []
    made: dict[Wish, list[Critique]] = {}
    for critique in ledger.critiques:
        made.setdefault(Wish.from_json(critique.wish), []).append(critique)
    found = []
    for wish, critiques in made.items():
        is_named = access.critique_is_named(
            tally.decision, len(ledger.members), is_about_money=is_about_money(shelf, wish)
        )
        members = tuple(ledger.members[c.member_id] for c in critiques) if is_named else ()
        is_opposed = any(opposed(wish, other) for other in made)
        option = ledger.options[critiques[0].option_id]
        found.append(Wished(wish, tuple(critiques), option, members, is_opposed))
    return found


@once
def effect(tally: Tally) -> Effect | None:
    if not (everything := wished(tally)) or tally.leader is None:
        return None
    latest = max(everything, key=lambda entry: entry.critiques[-1].pk)
    others = (c for c in tally.ledger.critiques if c not in latest.critiques)
    steps = adjusting.from_critiques(
        others, tally.field, len(tally.rows), tally.eligibility.setting
    )
    before = tally.count_by(tally.decision.rule, wished=steps).leader
    order, matching = tally.standing.order, meeting(tally, latest.wish)
    matches = order[matching[order] & ~tally.standing.refused[order]]
    if not len(matches):
        matches = np.flatnonzero(matching & tally.eligible & ~tally.standing.refused)
        matches = matches[np.argsort(-tally.standing.promise[matches], kind="stable")]
    return Effect(
        latest.wish,
        overtaken=before if before != tally.leader == tally.standing.leader else None,
        best_match=int(matches[0]) if len(matches) else None,
    )


def meeting(tally: Tally, wish: Wish) -> Mask:
    assert tally.field.shelf is not None
    met = meets(tally.field.shelf, wish, tally.eligibility.setting)
    return np.pad(met, (0, len(tally.field.own)))


def words_for(tally: Tally, wish: Wish) -> str:
    assert tally.field.shelf is not None
    return describe_wish(tally.field.shelf, wish)


def simple_offers(tally: Tally, position: int, home: City | None = None) -> list[Offer]:
    shelf, eligibility = tally.field.shelf, tally.eligibility
    if shelf is None or position >= len(shelf):
        return []
    among = eligibility.openly_eligible[: len(shelf)]
    wishes = unit_wishes(shelf, position, eligibility.setting, home, among)
    return [Offer(wish.token, describe_wish(shelf, wish)) for wish in wishes]


def trade_offs(tally: Tally, position: int, home: City | None) -> list[Offer]:
    shelf, eligibility = tally.field.shelf, tally.eligibility
    if shelf is None or position >= len(shelf):
        return []
    among = eligibility.openly_eligible[: len(shelf)]
    compounds = compound_wishes(shelf, position, eligibility.setting, home, among)
    return [Offer(c.wish.token, describe_compound(shelf, c), c.count) for c in compounds]

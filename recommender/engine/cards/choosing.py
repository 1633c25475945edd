"""What to ask a member next, and when to stop.

`member` is a row of the forecast. `eligible` narrows the standing's options for that member
alone, which is where private limits go. `showing` lists the cards now on the other members'
screens, one entry a screen.
"""

from collections.abc import Callable, Sequence

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.cards.decks import OPENING, opening_cards, shuffled, varied
from recommender.engine.ranking.standing import Standing, best
from recommender.engine.taste.favourites import closeness, having, nearest_to
from recommender.engine.taste.forecast import Forecast
from recommender.engine.taste.model import LIKED

# Counted in catalogue items. Own options are dealt on top of these.
FEWEST_ANSWERS = 3
FEWEST_WITHOUT_ACCLAIM = 6
ENOUGH_ANSWERS = 9
# A pair has nobody else's answers to lean on.
ENOUGH_FOR_A_PAIR = 11
MOST_ANSWERS = 15
# In steps. Patience runs down: each card must promise this much more gain than the one before.
IMPATIENCE = 0.013
MOST_SKIPS = 20
CATCH_UP = 3
RETURNING = 2
RATHER_NOT = 2

# One card in so many is for being like a loved item. More would find the group a worse winner.
LISTENING = 4
CANDIDATES = 20
# In steps: what a card loses for being just like one that the member has had,
SAMENESS = 0.2
# and for being on every screen. One answer often rules a card out, and spares the others.
CROWDING = 0.5
# For the same reason, of two cards that promise as much, a member gets the one they doubt more.
DOUBT = 0.1
# What starts further behind than this, such as a distant place, is no card to open with.
HANDICAP = 0.5


def next_card(
    standing: Standing,
    gain: Callable[[], float],
    member: int,
    eligible: Mask | None = None,
    showing: Sequence[int] = (),
) -> int | None:
    """The card to show now, or None when the member is done.

    A member is done when more cards would gain little, or after ENOUGH_ANSWERS, but first
    meets every own option and, up to MOST_ANSWERS, the best option that anyone has answered.
    The gain is costly to work out, so it is asked for only when it matters.
    """
    answers = _items_answered(standing, member)
    unasked = _unasked(standing, member, eligible)
    tired = answers >= MOST_ANSWERS or len(standing.forecast.evidence[member].skipped) >= MOST_SKIPS
    usual = ENOUGH_ANSWERS if len(standing.forecast.evidence) > 2 else ENOUGH_FOR_A_PAIR
    has_acclaim = standing.forecast.model.content.has_acclaim
    fewest = FEWEST_ANSWERS if has_acclaim else FEWEST_WITHOUT_ACCLAIM
    wanted = IMPATIENCE * (answers - fewest + 1)
    may_stop = answers >= fewest and not standing.early_guess
    enough = answers >= usual or (may_stop and gain() < wanted)
    if unasked[standing.forecast.model.size :].any() or not (tired or enough):
        return next(iter(next_cards(standing, member, eligible, showing=showing)), None)
    favourite = standing.order[standing.answer_counts[standing.order] > 0][:1]
    return int(favourite[0]) if not tired and unasked[favourite].any() else None


def next_cards(
    standing: Standing,
    member: int,
    eligible: Mask | None = None,
    count: int = 1,
    showing: Sequence[int] = (),
) -> list[int]:
    """The best cards to ask, with no thought of stopping: for a member who wants more.

    Own options come first, then the opening cards, then the most promising items, among
    which each tag that the member loves soon has a turn.
    """
    model, seed = standing.forecast.model, standing.seed
    dealt = [card for card in standing.forecast.evidence[member].dealt if card < model.size]
    unasked = _unasked(standing, member, eligible)
    own = model.size + np.flatnonzero(unasked[model.size :])
    cards = shuffled(own.tolist(), seed=seed, member=member)
    if len(dealt) < OPENING:
        opening = [card for card in _opening(standing) if unasked[card]]
        cards += shuffled(opening, seed=seed, member=member)
    if len(cards) >= count:
        return cards[:count]
    unasked[cards] = False
    loved = _loves_not_met(standing, member, dealt + cards) & unasked
    among = loved if loved.any() and len(cards) + 1 == count else unasked
    candidates = best(standing.promise, among, standing.demoted, CANDIDATES + count)
    if not standing.demoted[candidates].all():
        candidates = candidates[~standing.demoted[candidates]]
    values = _worth_asking(standing, member, candidates, showing)
    # Variety is for exploring: what a friend has answered or asked for is judged on promise alone.
    is_asked_for = standing.counting.adjustment[candidates] > 0
    sameness = SAMENESS * ((standing.answer_counts[candidates] == 0) & ~is_asked_for)
    wanted = count - len(cards)
    return cards + varied(model.content, candidates, values, wanted, sameness, dealt + cards)


def catch_up_cards(
    standing: Standing, member: int, eligible: Mask | None = None, count: int = CATCH_UP
) -> list[int]:
    """For a member who finished early: the leader, then whatever others' answers put near it.

    Fewer than `count`, or none, when nothing else could plausibly take the lead,
    and never past MOST_ANSWERS.
    """
    leader = standing.leader
    count = min(count, MOST_ANSWERS - _items_answered(standing, member))
    if leader is None or count <= 0:
        return []
    unasked = _unasked(standing, member, eligible)
    first = [leader] if unasked[leader] else []
    smooth = standing.counting.smooth
    to_beat = standing.scores[leader] if smooth else standing.averages(standing.order[:1])
    rivals = unasked & (standing.answer_counts > 0) & (standing.promise > to_beat)
    rivals[leader] = False
    return [*first, *best(standing.promise, rivals, standing.demoted, count).tolist()][:count]


def _worth_asking(standing: Standing, member: int, cards: Ints, showing: Sequence[int]) -> Floats:
    guesses = standing.forecast.mean[:, cards]
    crowding = (cards[:, None] == np.array(showing)).sum(axis=1) / len(guesses)
    doubt = guesses.mean(axis=0) - guesses[member]
    return np.asarray(standing.promise[cards] - CROWDING * crowding + DOUBT * doubt)


def _opening(standing: Standing) -> list[int]:
    """Last time's liked runners-up or, if nothing is known of the group, some well-known items.

    Those that the first to answer do not like, on average, are not put to the rest.
    """
    forecast, eligible = standing.forecast, standing.eligible & ~standing.demoted
    eligible &= standing.counting.adjustment >= -HANDICAP
    if forecast.recalled:
        chosen = _runners_up(forecast, eligible)
    elif forecast.chance_seen is None and not any(said.favourites for said in forecast.evidence):
        chosen = opening_cards(forecast.model, seed=standing.seed, eligible=eligible)
    else:
        chosen = []
    cards = np.array(chosen, dtype=int)
    warmth = ((forecast.mean[:, cards] - LIKED) * forecast.answered[:, cards]).sum(axis=0)
    return list(cards[warmth >= 0].tolist())


def _runners_up(forecast: Forecast, eligible: Mask) -> list[int]:
    """What half the members or more answered lately, and all of those liked."""
    steps, members = forecast.recalled, len(forecast.evidence)
    enough = max(members / 2, min(members, 2))
    liked = [c for c, given in steps.items() if len(given) >= enough and min(given) >= LIKED]
    return sorted((c for c in liked if eligible[c]), key=lambda c: (-sum(steps[c]), c))[:RETURNING]


def _loves_not_met(standing: Standing, member: int, dealt: list[int]) -> Mask:
    """What the first card, and every other one after it, is chosen from: it shows that we listened.

    The items with the rarest loved tag that they have not met, or else, now and then, those
    most like a loved item whose like they have not met.
    """
    content, said = standing.forecast.model.content, standing.forecast.evidence[member]
    found = np.zeros(standing.forecast.size, dtype=bool)
    if len(dealt) % 2 or not said.favourites:
        return found
    allowed = (standing.eligible & ~standing.demoted)[: content.size]
    allowed[said.favourites.positions] = False
    met = [card for card in dealt if card not in said.skipped]
    tagged = (having(content, tag) & allowed for tag in said.favourites.tags)
    if unmet := [has for has in tagged if has.any() and not has[met].any()]:
        found[: content.size] = min(unmet, key=np.count_nonzero)
    elif len(dealt) % LISTENING == 0:
        items = [
            i for i in said.favourites.items if not (closeness(content, i.portrait)[met] >= 1).any()
        ]
        found[: content.size] = nearest_to(content, items, allowed)
    return found


def _items_answered(standing: Standing, member: int) -> int:
    return int(standing.forecast.answered[member, : standing.forecast.model.size].sum())


def _unasked(standing: Standing, member: int, eligible: Mask | None) -> Mask:
    unasked = standing.eligible.copy() if eligible is None else standing.eligible & eligible
    if not standing.all_refused:
        items = slice(standing.forecast.model.size)
        unasked[items] &= ~standing.refused[items]
    unasked[list(standing.forecast.evidence[member].dealt)] = False
    # What someone turned down lately is left alone, and so is what this member has just been
    # asked, runners-up aside, unless a friend has taken it up tonight.
    if not (forecast := standing.forecast).recalled:
        return unasked
    stale = [card for card, steps in forecast.recalled.items() if min(steps) <= RATHER_NOT]
    if asked := forecast.evidence[member].recalled:
        stale += asked.keys() - _runners_up(forecast, standing.eligible & ~standing.demoted)
    fresh = unasked.copy()
    fresh[stale] &= standing.answer_counts[stale] > 0
    return fresh if fresh.any() else unasked

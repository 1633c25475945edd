"""How much a member has seen, judged from the cards that they passed over as seen.

Each is taken to have seen most items above some level of fame. Its posterior is kept on a grid.
"""

import numpy as np
from scipy.special import expit

from recommender.engine.arrays import Floats
from recommender.engine.taste.evidence import Evidence

# Nobody has seen everything, so the most obscure items are always the likeliest to be new.
LEVELS = np.linspace(0.25, 1.2, 20)
# Most people have seen only the best known, and many never say.
PRIOR = LEVELS**2
SOFTNESS = 0.07
# The chances that an unseen item, and a seen one, is passed over as seen.
SLIP, MARK = 0.03, 0.88
REMEMBERED = 30
FAMES = np.linspace(0, 1, 21)


def chance_seen(known: Floats, evidence: Evidence) -> Floats | None:
    """For each item. None if they are not known to have seen any."""
    tonight = {card: card in evidence.seen and card in evidence.skipped for card in evidence.dealt}
    earlier = list(evidence.sightings.items())[-REMEMBERED:]
    cards = [
        (card, was_seen) for card, was_seen in [*earlier, *tonight.items()] if card < len(known)
    ]
    if not (seen := [*evidence.seen, *evidence.favourites.positions]):
        return None
    chances = np.zeros(len(known), dtype=np.float32)
    if any(was_seen for _card, was_seen in cards):
        positions, was_seen = map(np.array, zip(*cards, strict=True))
        marks = SLIP + (MARK - SLIP) * _has_seen(known[positions])
        belief = PRIOR * np.where(was_seen, marks, 1 - marks).prod(axis=1)
        chances[:] = np.interp(known, FAMES, belief @ _has_seen(FAMES) / belief.sum())
    chances[seen] = 1
    return chances


def _has_seen(fames: Floats) -> Floats:
    """Levels x items."""
    return np.asarray(expit((fames - LEVELS[:, None]) / SOFTNESS))

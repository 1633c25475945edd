"""Fair turns: whoever did worst in a group's recent decisions counts for more in the next."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.model import LIKED

# How many past decisions count, and the share of a loss that is left after each.
REMEMBERED = 12
MEMORY = 0.95
# A member's say grows by this factor for each step lost beyond the others,
PER_STEP = 1.5
# but is never more than this many times anyone else's.
WIDEST_RATIO = 3
NOTICEABLE = 1.2
# In steps: with less than this given up in all, nobody is said to have lost out.
REAL_LOSS = 1.9
# The say of someone who is easy tonight. Their vetoes and limits still hold.
EASY = 0.25


@dataclass(frozen=True, eq=False)
class Turns:
    weights: Floats
    """They average 1 among those who are not easy."""
    favoured: tuple[int, ...]
    """The members who count noticeably more than that after a real loss, the most first."""


def losses(answers: Floats, best: Floats) -> Floats:
    """What each member gave up for a decision's winner; NaN if they did not answer it.

    `answers` is members x winners: a group that split has two, and each went with the better.
    `best` is each member's best answer to anything. Whoever liked the winner lost nothing, and
    nor did one who was as cold about everything else.
    """
    got = np.fmax.reduce(answers, axis=1)
    return np.asarray(np.where(got >= LIKED, 0, np.maximum(best - got, 0)))


def fair_turns(history: Floats, easy: Mask | None = None) -> Turns:
    """`history` is past decisions x tonight's members: losses, oldest first, NaN if absent.

    A loss counts against the others' in the same decision, so staying away earns nothing.
    """
    recent = np.asarray(history[-REMEMBERED:], dtype=float)
    present = ~np.isnan(recent)
    usual = np.nansum(recent, axis=1, keepdims=True) / present.sum(axis=1, keepdims=True).clip(1)
    fading = MEMORY ** np.arange(len(recent))[::-1]
    owed = fading @ np.where(present, recent - usual, 0)
    weights = np.full(len(owed), EASY)
    minding = np.ones(len(owed), dtype=bool) if easy is None else ~easy
    if minding.any():
        say = (PER_STEP ** (owed[minding] - owed[minding].max())).clip(1 / WIDEST_RATIO)
        weights[minding] = (say / say.mean()).round(9)
    order = np.argsort(-weights, kind="stable")
    is_favoured = (weights >= NOTICEABLE) & (fading @ np.nan_to_num(recent) >= REAL_LOSS)
    return Turns(weights, tuple(order[is_favoured[order]].tolist()))

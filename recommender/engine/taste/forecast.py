"""Every member's answer to every option, given or guessed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.seeds import normals
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.exposure import chance_seen
from recommender.engine.taste.favourites import leaning
from recommender.engine.taste.model import HIGHEST, LOWEST, TasteModel
from recommender.engine.taste.posterior import Options, Taste

# The share of a guess that is the member's own rating of that very item, if that is lower. Having
# loved a film is no wish to see it again, and a board of old favourites would give history away.
OWN_RATING_SHARE = 0.5
# The share that is their answer to that very item on a recent evening.
RECALL_SHARE = 0.7
# The highest guess for a card that they passed over as seen: just short of "Could do".
PASSED_OVER = 2.75
# Tastes clash in more ways than a catalogue describes, so the more members there are, the less
# often an item surprises them all. A trained model needs no such allowance.
CLASHING, MOST_MEASURED = 0.38, 7


@dataclass(frozen=True, eq=False)
class Alone:
    """What follows from one member's evidence, whatever the others say."""

    taste: Taste
    variance: Floats
    """For each option, the doubt that is left about their taste."""
    leaning: Floats | None
    """For each option, what their favourites add."""
    chance_seen: Floats | None
    """For each item."""

    @classmethod
    def of(cls, evidence: Evidence, model: TasteModel, options: Options) -> "Alone":
        moved = leaning(model.content, evidence.favourites) if evidence.favourites else None
        if moved is not None and (own := len(options.noise) - model.size):
            moved = np.pad(moved, (0, own))
        taste = Taste.of(evidence, options, moved)
        spread = _roots([taste])[0].T @ options.traits.T
        variance = np.einsum("to,to->o", spread, spread)
        return cls(taste, variance, moved, chance_seen(model.known, evidence))


@dataclass(frozen=True, eq=False)
class Forecast:
    """Tables are members x options, in the order of the evidence."""

    model: TasteModel
    options: Options
    tastes: tuple[Taste, ...]
    answered: Mask
    mean: Floats
    """The answer where there is one, else the guess, which can stray past 1 or 5."""
    variance: Floats
    """0 where answered."""
    level_variance: Floats
    """For each option, the part of the variance that all guesses share."""
    alone: tuple[Alone, ...]

    @property
    def size(self) -> int:
        return len(self.level_variance)

    @cached_property
    def evidence(self) -> list[Evidence]:
        return [taste.evidence for taste in self.tastes]

    @cached_property
    def chance_seen(self) -> Floats | None:
        """For each option, the share of members who will say that they have seen it."""
        chances = [member.chance_seen for member in self.alone if member.chance_seen is not None]
        if not chances:
            return None
        return np.pad(np.sum(chances, axis=0) / len(self.alone), (0, self.size - self.model.size))

    @cached_property
    def asked(self) -> Ints:
        """The options that anyone has answered."""
        return np.flatnonzero(self.answered.any(axis=0))

    @cached_property
    def recalled(self) -> dict[int, list[float]]:
        """The answers that members gave each option lately."""
        steps = defaultdict(list)
        for said in self.evidence:
            for position, step in said.recalled.items():
                steps[position].append(step)
        return dict(steps)

    def appeal(self, positions: Ints) -> Floats:
        """Members x positions: what tastes and favourites alone add to each option."""
        tastes = np.array([taste.mean[1:-1] for taste in self.tastes])
        found = tastes @ self.options.traits[positions, 1:-1].T
        for row, member in enumerate(self.alone):
            if member.leaning is not None:
                found[row] += member.leaning[positions]
        return np.asarray(found)

    def steps(self, positions: Ints | int) -> Floats:
        """Answers and guesses held to the scale: what rules count and charts show."""
        return np.asarray(self.mean[:, positions].clip(LOWEST, HIGHEST), dtype=float)

    def modelled(self, position: int) -> Floats:
        """For each member, the share of their number that comes from the taste model."""
        ratings = np.array([evidence.ratings.get(position, np.inf) for evidence in self.evidence])
        lowered = ratings < self.mean[:, position]
        recalled = np.array([position in evidence.recalled for evidence in self.evidence])
        share = (1 - OWN_RATING_SHARE * lowered) * (1 - RECALL_SHARE * recalled)
        return np.asarray(~self.answered[:, position] * share)

    def draw(self, positions: Ints, count: int, rng: np.random.Generator) -> Floats:
        """Whole-step answers that the members might give: draws x members x positions.

        The second half mirrors the first, which halves the work and steadies the averages.
        """
        traits, roots, half = self.options.traits[positions], _roots(self.tastes), (count + 1) // 2
        shapes = (len(roots), half, traits.shape[1]), (half, len(roots), len(positions))
        tastes, noise, levels = normals(rng, *shapes, (half, 1, len(positions)))
        strays = noise * np.sqrt(self.options.noise[positions], dtype=np.float32)
        strays += (tastes @ (traits @ roots).swapaxes(1, 2)).swapaxes(0, 1)
        strays *= np.array([[member.taste.spread] for member in self.alone], dtype=np.float32)
        strays += levels * np.sqrt(self.level_variance[positions], dtype=np.float32)
        strays *= np.ascontiguousarray(~self.answered[:, positions], dtype=np.float32)
        if not self.model.trained and len(roots) > 2:
            strays[..., positions < self.model.size] *= (
                2 / min(len(roots), MOST_MEASURED)
            ) ** CLASHING
        mean = np.ascontiguousarray(self.mean[:, positions])
        drawn = np.concatenate([mean + strays, mean - strays])[:count]
        return np.asarray(np.rint(drawn, out=drawn).clip(LOWEST, HIGHEST, out=drawn), dtype=float)


def forecast(
    model: TasteModel, evidence: Sequence[Evidence], own: int = 0, earlier: Forecast | None = None
) -> Forecast:
    """Predict for one or more members, over the model's items and then `own` own options.

    An `earlier` forecast changes no result. It saves work on members who said nothing new.
    """
    if not evidence:
        raise ValueError("A forecast needs at least one member.")
    options = Options.of(model, own)
    known = earlier.alone if earlier and earlier.options is options else ()
    alone = tuple(
        before if before and before.taste.evidence == said else Alone.of(said, model, options)
        for said, before in zip(evidence, chain(known, repeat(None)), strict=False)
    )
    shifts, level_variance = _levels([member.taste for member in alone], options)
    tastes = [_given_levels(member.taste, shifts) for member in alone]

    mean = np.array([taste.mean for taste in tastes], dtype=np.float32) @ options.traits.T
    mean += (options.expected + shifts).astype(np.float32)
    variance = np.array([member.variance for member in alone])
    variance += (options.noise + level_variance).astype(np.float32)

    answered = np.zeros(mean.shape, dtype=bool)
    for member, said in enumerate(evidence):
        if (moved := alone[member].leaning) is not None:
            mean[member] += moved
        _heed_history(said, mean[member], variance[member])
        given = np.fromiter(said.answers, int)
        mean[member, given] = list(said.answers.values())
        variance[member, given] = 0
        answered[member, given] = True
    return Forecast(model, options, tuple(tastes), answered, mean, variance, level_variance, alone)


def _heed_history(said: Evidence, mean: Floats, variance: Floats) -> None:
    """Move one member's guesses for the very items that they have answered, rated or seen."""
    if recalled := list(said.recalled):
        mean[recalled] += RECALL_SHARE * (np.array(list(said.recalled.values())) - mean[recalled])
        variance[recalled] *= 1 - RECALL_SHARE
    if rated := list(said.ratings):
        ratings = np.array(list(said.ratings.values()))
        mean[rated] += OWN_RATING_SHARE * np.minimum(ratings - mean[rated], 0)
    if passed := [card for card in said.skipped if card in said.seen]:
        mean[passed] = np.minimum(mean[passed], PASSED_OVER)


def _levels(tastes: list[Taste], options: Options) -> tuple[Floats, Floats]:
    """How far tonight's answers move each level, tastes integrated out, and what doubt is left."""
    touched = np.unique(np.concatenate([taste.positions[taste.tonight] for taste in tastes]))
    precision = np.diag(1 / options.level_variance[touched])
    pull = np.zeros(len(touched))
    for taste in tastes:
        where = np.searchsorted(touched, taste.positions[taste.tonight])
        own_precision, own_pull = taste.word_on_levels
        precision[where[:, None], where] += own_precision
        pull[where] += own_pull
    shifts, variance = np.zeros(len(options.noise)), options.level_variance.copy()
    shifts[touched] = np.linalg.solve(precision, pull)
    variance[touched] = 1 / precision.diagonal()
    return shifts, variance


def _given_levels(taste: Taste, shifts: Floats) -> Taste:
    surprises = taste.surprises.copy()
    surprises[taste.tonight] -= shifts[taste.positions[taste.tonight]]
    return replace(taste, surprises=surprises)


def _roots(tastes: Sequence[Taste]) -> Floats:
    return np.linalg.cholesky([taste.covariance for taste in tastes]).astype(np.float32)

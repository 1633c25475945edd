"""Groups of people with known answers, played on a catalogue's model as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.favourites import Favourites
from recommender.engine.taste.model import LOWEST, TasteModel
from recommender.evaluation.groups.simulated_room import Background, Manner, play
from recommender.evaluation.groups.simulation import PlayedGroup, beside_plain_decks

FEWEST_SHARED = 2
DRAWS = 1000


class NothingSharedError(ValueError):
    pass


@dataclass(frozen=True, eq=False)
class Viewers:
    answers: Floats
    """People x the model's items. NaN is unknown."""
    favourites: Sequence[Favourites]

    def play(
        self, model: TasteModel, manner: Manner, groups: int, size: int, rng: np.random.Generator
    ) -> Iterator[PlayedGroup]:
        """Each chooses among the items that all its members answered. The peer goes by fame."""
        famous_first = np.argsort(-model.known, kind="stable")
        for _ in range(groups):
            members, shared = self._draw(size, rng)
            truth = np.nan_to_num(self.answers[members], nan=LOWEST)
            known = [Evidence(favourites=self.favourites[member]) for member in members]
            background = Background(known, shared)
            played = play(model, truth, manner, int(rng.integers(2**32)), background)
            averages, unvetoed = truth.mean(axis=0), (truth > LOWEST).all(axis=0)
            best = averages[unvetoed if unvetoed.any() else shared].max()
            decks = famous_first[shared[famous_first]], rng.permutation(np.flatnonzero(shared))
            regret = (best - averages).clip(0)
            yield PlayedGroup(
                members, played, beside_plain_decks(played, truth, regret, manner, *decks)
            )

    def _draw(self, size: int, rng: np.random.Generator) -> tuple[list[int], Mask]:
        for _ in range(DRAWS):
            members = rng.choice(len(self.answers), size, replace=False)
            if (shared := ~np.isnan(self.answers[members]).any(axis=0)).sum() >= FEWEST_SHARED:
                return members.tolist(), np.asarray(shared)
        raise NothingSharedError("Hardly any group of this size has answered two items in common.")

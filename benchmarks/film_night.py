"""Film nights on a new install, beside everyone answering as many of the most famous films."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.films import ratings_of, starter_films
from benchmarks.report import Row
from benchmarks.starter import STARTER
from recommender.engine.cards.policy import Hand, Policy
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import TasteModel, content_model
from recommender.engine.taste.mood import NO_MOOD, Mood
from recommender.evaluation.groups.simulated_room import Manner
from recommender.evaluation.groups.simulation import PlayedGroup, mean_regrets
from recommender.evaluation.groups.viewers import Viewers
from recommender.tables.reader import read_table_file

GROUPS = 1000
HEAVY = 200
# Renown 6 of 10.
FAMOUS = 0.55


def run(data: Path) -> Iterator[Row]:
    films = datasets.movielens(data)
    content, positions = starter_films(films)
    model = content_model(content)
    viewers = _viewers(datasets.located(data, "viewers.csv"), model)
    for size in (2, 4):
        groups = _play(viewers, model, size)
        yield _regret(f"Model-labelled viewers, groups of {size}", groups, share=0.4)
        stated, truth = np.mean(
            [(g.play.outcome.confidence, g.play.outcome.unbeaten) for g in groups], axis=0
        )
        figures = f"stated {stated:.0%}", f"truth {truth:.0%}"
        yield Row("Their confidence", *figures, "within 10 points", abs(stated - truth) <= 0.1)
    moodless = replace(viewers, moods=[NO_MOOD] * len(viewers.moods))
    yield _regret("Pairs of them who skip the mood screen", _play(moodless, model, 2))
    yield _regret("Pairs of heavy raters", _play(_heavy_raters(films, positions, model), model, 2))
    yield _film_lovers(model)


def _play(viewers: Viewers, model: TasteModel, size: int) -> list[PlayedGroup]:
    return list(viewers.play(model, Manner(), GROUPS, size, np.random.default_rng(0)))


def _regret(work: str, groups: list[PlayedGroup], share: float | None = None) -> Row:
    mean = mean_regrets(group.final for group in groups)
    cards = np.mean([group.play.outcome.cards for group in groups])
    ratio = mean.ours / mean.best_first
    target = (f"{share} in 10 cards", ratio <= share and cards <= 10) if share else ()
    ours = f"{mean.ours:.3f} ({ratio:.2f} of the peer's), busiest member {cards:.1f} cards"
    return Row(work, ours, f"most famous {mean.best_first:.3f}", *target)


def _viewers(path: Path, model: TasteModel) -> Viewers:
    table, starter = read_table_file(path), read_table_file(STARTER / "films.csv")
    names = zip(starter.texts("title"), starter.texts("year"), strict=True)
    position = {f"{title} ({year})": n for n, (title, year) in enumerate(names)}
    answers = np.full((len(table.rows), model.size), np.nan)
    for column, name in enumerate(table.header):
        if name in position:
            answers[:, position[name]] = np.array(table.numbers(column), float)
    tags = {tag.value: tag for tag in model.content.features}
    tapped = zip(table.texts("loves"), table.texts("avoids"), strict=True)
    moods = [Mood(*(tuple(tags[n] for n in c.split("|") if n) for c in cells)) for cells in tapped]
    return Viewers(answers, moods)


def _heavy_raters(films: datasets.MovieLens, positions: np.ndarray, model: TasteModel) -> Viewers:
    """Those with even ids, as settings were tuned on the odd."""
    ratings = ratings_of(films, (positions[films.items] >= 0) & (films.people % 2 == 0))
    answers = np.full((ratings.people.max() + 1, model.size), np.nan)
    answers[ratings.people, positions[ratings.items]] = ratings.values.round()
    heavy = answers[(~np.isnan(answers)).sum(axis=1) >= HEAVY]
    return Viewers(heavy, [NO_MOOD] * len(heavy))


def _film_lovers(model: TasteModel) -> Row:
    """Five who have seen every famous film pass it over, and like anything else."""
    is_seen, later = model.known >= FAMOUS, []
    for seed in range(20):
        dealt: list[list[int]] = [[] for _ in range(5)]
        for member in [*range(5)] * 12:
            said = [_having_had(cards, is_seen) for cards in dealt]
            new_to_all = ~np.isin(np.arange(model.size), [c for e in said for c in e.seen])
            now = standing(forecast(model, said), seed=seed, eligible=new_to_all)
            if (card := Policy(now).next_card(Hand(member, new_to_all))) is not None:
                dealt[member].append(card)
        later += [card for cards in dealt for card in cards[5:]]
    unseen = 1 - is_seen[later].mean()
    work = "Members who have seen all of renown 6 and up: cards unseen from the sixth on"
    return Row(work, f"{unseen:.0%} of {len(later)}", "", "most", unseen > 0.5)


def _having_had(cards: list[int], is_seen: np.ndarray) -> Evidence:
    seen = {card for card in cards if is_seen[card]}
    return Evidence({card: 4 for card in cards if card not in seen}, skipped=seen, seen=seen)

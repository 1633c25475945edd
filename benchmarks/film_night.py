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
from recommender.engine.taste.favourites import NO_FAVOURITES, Favourites, LovedItem
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import TasteModel, content_model
from recommender.evaluation.groups.simulated_room import Manner
from recommender.evaluation.groups.simulation import PlayedGroup, mean_regrets
from recommender.evaluation.groups.viewers import Viewers
from recommender.tables.reader import read_table_file

GROUPS = 1000
HEAVY = 200
NAMED = 3
# Renown 6 of 10.
FAMOUS = 0.55
MOST_OFF = 0.07


def run(data: Path) -> Iterator[Row]:
    films = datasets.movielens(data)
    content, positions = starter_films(films)
    model = content_model(content)
    viewers = _viewers(datasets.located(data, "viewers.csv"), model)
    for size, regret in ((2, 0.15), (4, 0.10)):
        groups = _play(viewers, model, size)
        yield from _rows(f"Model-labelled viewers, groups of {size}", groups, regret, cards=7)
    silent = replace(viewers, favourites=[NO_FAVOURITES] * len(viewers.favourites))
    yield from _rows("Pairs of them who name no favourites", _play(silent, model, 2))
    ratings = _heavy_raters(films, positions, model)
    raters = Viewers(ratings.round(), [NO_FAVOURITES] * len(ratings))
    yield from _rows("Pairs of heavy raters", _play(raters, model, 2), 0.04, cards=6)
    yield from _rows("With three favourites each", _play(_naming(ratings, model, 0), model, 2))
    yield _three_cards(ratings, model)
    yield _film_lovers(model)


def _play(viewers: Viewers, model: TasteModel, size: int) -> list[PlayedGroup]:
    return list(viewers.play(model, Manner(), GROUPS, size, np.random.default_rng(0)))


def _rows(
    work: str, groups: list[PlayedGroup], regret: float | None = None, cards: int = 0
) -> Iterator[Row]:
    mean = mean_regrets(group.final for group in groups)
    outcomes = [group.play.outcome for group in groups]
    had, stated, truth = np.mean([(o.cards, o.confidence, o.unbeaten) for o in outcomes], axis=0)
    target = (f"{regret} in {cards} cards", mean.ours <= regret and had <= cards) if regret else ()
    ours = f"{mean.ours:.3f} ({mean.ours / mean.best_first:.2f} of the peer's), {had:.1f} cards"
    yield Row(work, ours, f"most famous {mean.best_first:.3f}", *target)
    figures = f"stated {stated:.0%}", f"truth {truth:.0%}"
    yield Row("Their confidence", *figures, "within 7 points", abs(stated - truth) <= MOST_OFF)


def _three_cards(ratings: np.ndarray, model: TasteModel) -> Row:
    """Most have many films with top marks, so ten draws of their favourites are played."""
    manner, rng = Manner(cards=3, stop_early=False), np.random.default_rng(0)
    draws = (_naming(ratings, model, seed) for seed in range(10))
    mean = mean_regrets(g.final for v in draws for g in v.play(model, manner, GROUPS // 10, 2, rng))
    ratio, peer = mean.ours / mean.best_first, f"most famous {mean.best_first:.3f}"
    ours = f"{mean.ours:.3f} ({ratio:.2f} of the peer's)"
    return Row("With three favourites each, and three cards", ours, peer, "0.4", ratio <= 0.4)


def _viewers(path: Path, model: TasteModel) -> Viewers:
    table, starter = read_table_file(path), read_table_file(STARTER / "films.csv")
    names = zip(starter.texts("title"), starter.texts("year"), strict=True)
    position = {f"{title} ({year})": n for n, (title, year) in enumerate(names)}
    answers = np.full((len(table.rows), model.size), np.nan)
    for column, name in enumerate(table.header):
        if name in position:
            answers[:, position[name]] = np.array(table.numbers(column), float)
    tags = {tag.value: tag for tag in model.content.features}
    loves, avoids = (
        [tuple(tags[name] for name in cell.split("|") if name) for cell in table.texts(column)]
        for column in ("loves", "avoids")
    )
    return Viewers(answers, [Favourites((), *named) for named in zip(loves, avoids, strict=True)])


def _heavy_raters(
    films: datasets.MovieLens, positions: np.ndarray, model: TasteModel
) -> np.ndarray:
    """Those with even ids, as settings were fitted on the odd."""
    ratings = ratings_of(films, (positions[films.items] >= 0) & (films.user_ids % 2 == 0))
    steps = np.full((ratings.people.max() + 1, model.size), np.nan)
    steps[ratings.people, positions[ratings.items]] = ratings.values
    return steps[(~np.isnan(steps)).sum(axis=1) >= HEAVY]


def _naming(ratings: np.ndarray, model: TasteModel, seed: int) -> Viewers:
    """Each names three of the films that they rated highest, which then cannot be chosen."""
    lots = np.random.default_rng(seed).random(ratings.shape) / 10
    best = np.argsort(-np.nan_to_num(ratings) - lots, axis=1)[:, :NAMED]
    answers, portrait = ratings.round(), model.content.portraits.of
    np.put_along_axis(answers, best, np.nan, axis=1)
    named = [tuple(LovedItem(portrait(p), p) for p in theirs) for theirs in best.tolist()]
    return Viewers(answers, [*map(Favourites, named)])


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

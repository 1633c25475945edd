"""Where other apps hand in their people's lasting ratings, so that training can use them."""

from collections.abc import Callable, Iterable

from recommender.models import Catalogue

# (person id, item id, step from 1 to 5)
RatingSource = Callable[[Catalogue], Iterable[tuple[int, int, float]]]

registered: list[RatingSource] = []


def register(source: RatingSource) -> RatingSource:
    """Call this from `AppConfig.ready`. Each source numbers its own people."""
    if source not in registered:
        registered.append(source)
    return source

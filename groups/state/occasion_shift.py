"""How the occasion shifts guesses: by what the catalogue declares and past open answers teach."""

from dataclasses import replace
from functools import lru_cache

from groups.models import Answer, Decision
from recommender.catalogue.shelf import Shelf
from recommender.engine.taste.model import TasteModel
from recommender.negotiation.occasions.shifts import Occasion, Past, occasion_shift

LESSONS = 5000


@lru_cache(maxsize=64)
def model_for(decision: Decision, shelf: Shelf, occasion: Occasion) -> TasteModel:
    """Only answers from before the decision count, so every process finds the same shift."""
    earlier = Answer.objects.filter(
        option__decision__catalogue=decision.catalogue_id,
        member__group__is_demo=False,
        owner=None,
        given__lt=decision.created,
    ).exclude(occasion={})
    rows = earlier.order_by("-pk").values_list("option__item", "step", "member__person", "occasion")
    known = [row for row in rows[:LESSONS] if row[0] in shelf.position and row[1]]
    past = Past(
        positions=[shelf.position[item] for item, *_ in known],
        steps=[step or 0 for _, step, *_ in known],
        people=[person for *_, person, _ in known],
        occasions=[Occasion.from_json(stored) for *_, stored in known],
    )
    shift = occasion_shift(shelf, occasion, past if known else None)
    return replace(shelf.model, level=shelf.model.level + shift)

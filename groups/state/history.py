"""What members bring to a decision from before it. It is never shown to anyone else."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from groups.models import Answer, Rating
from groups.state.snapshot import Snapshot
from recommender.catalogue.shelf import Shelf
from recommender.models import Catalogue


@dataclass
class History:
    """By position on the shelf."""

    seen: set[int] = field(default_factory=set)
    ratings: dict[int, float] = field(default_factory=dict)
    stars: dict[int, float] = field(default_factory=dict)
    past_answers: dict[int, float] = field(default_factory=dict)


def histories(snapshot: Snapshot, shelf: Shelf | None) -> dict[int, History]:
    """By member id."""
    if shelf is None:
        return {}
    decision = snapshot.decision
    people = {member.person_id: member.pk for member in snapshot.members.values()}
    found: dict[int, History] = defaultdict(History)
    ratings = Rating.objects.filter(person__in=people, item__catalogue=decision.catalogue_id)
    rows = ratings.order_by("pk").values_list("person", "item", "step", "stars")
    for person, item, step, stars in rows:
        if (position := shelf.position.get(item)) is not None:
            found[person].seen.add(position)
            if step is not None:
                found[person].ratings[position] = step
                found[person].stars[position] = stars or 0
    earlier = Answer.objects.filter(
        member__person__in=people,
        option__decision__catalogue=decision.catalogue_id,
        member__group__is_demo=False,
        owner=None,
        given__lt=decision.created,
    ).order_by("given", "pk")
    for person, item, step in earlier.values_list("member__person", "option__item", "step"):
        # "Not tonight" about something already seen says nothing of taste.
        position = shelf.position.get(item)
        if step and position is not None and position not in found[person].seen:
            found[person].past_answers[position] = step
    return {people[person]: history for person, history in found.items()}


def ratings_for_training(catalogue: Catalogue) -> Iterable[tuple[int, int, float]]:
    ratings = Rating.objects.filter(item__catalogue=catalogue).order_by("pk")
    return ((p, i, step) for p, i, step in ratings.values_list("person", "item", "step") if step)

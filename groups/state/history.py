"""What members bring to a decision from before it. It is never shown to anyone else."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from groups.models import Answer, Decision, Rating, Step
from groups.state.snapshot import Snapshot
from recommender.catalogue.shelf import Shelf
from recommender.models import Catalogue

RECENT = timedelta(days=60)
RECENT_EVENINGS = 4


@dataclass
class History:
    """By position on the shelf."""

    seen: set[int] = field(default_factory=set)
    ratings: dict[int, float] = field(default_factory=dict)
    stars: dict[int, float] = field(default_factory=dict)
    past_answers: dict[int, float] = field(default_factory=dict)
    recalled: dict[int, float] = field(default_factory=dict)
    sightings: dict[int, bool] = field(default_factory=dict)

    def note(self, position: int, step: float | None, *, is_recent: bool) -> None:
        """A reply in an earlier decision."""
        is_seen = position in self.seen
        if is_seen == (step is None):
            self.sightings[position] = is_seen
        # "Not tonight" about something already seen says nothing of taste.
        if step and not is_seen:
            self.past_answers[position] = step
        # What they liked and have seen since is no runner-up any more.
        if step and is_recent and not (is_seen and step >= Step.LIKE):
            self.recalled[position] = step


def recent_evenings(decision: Decision) -> list[int]:
    """The ids of the group's last few decisions over the same catalogue."""
    earlier = Decision.objects.filter(
        group=decision.group_id,
        catalogue=decision.catalogue_id,
        created__lt=decision.created,
        created__gt=decision.created - RECENT,
    )
    return list(earlier.values_list("pk", flat=True)[:RECENT_EVENINGS])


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
        member__group__is_demo=False,
        owner=None,
        given__lt=decision.created,
    ).order_by("given", "pk")
    lately, wanted = set(recent_evenings(decision)), ("member__person", "option__decision", "step")
    over_it = earlier.filter(option__decision__catalogue=decision.catalogue_id)
    before_it = earlier.filter(option__kept_as__item__catalogue=decision.catalogue_id)
    for person, evening, step, item in (
        *before_it.values_list(*wanted, "option__kept_as__item"),
        *over_it.values_list(*wanted, "option__item"),
    ):
        if (position := shelf.position.get(item)) is not None:
            found[person].note(position, step, is_recent=evening in lately)
    return {people[person]: history for person, history in found.items()}


def ratings_for_training(catalogue: Catalogue) -> Iterable[tuple[int, int, float]]:
    ratings = Rating.objects.filter(item__catalogue=catalogue).order_by("pk")
    return ((p, i, step) for p, i, step in ratings.values_list("person", "item", "step") if step)

from collections.abc import Iterable

from django.utils import timezone

from groups.actions.changes import changing_person
from groups.models import Person, Rating
from recommender.models import Item


def rate(*, person: Person, item: Item, step: float | None) -> None:
    with changing_person(person):
        Rating.objects.update_or_create(
            person=person,
            item=item,
            defaults={"step": step, "stars": step, "given": timezone.now()},
        )


def mark_seen(*, person: Person, item_ids: Iterable[int]) -> None:
    """Any stars that they have stay."""
    with changing_person(person):
        seen = [Rating(person=person, item_id=item_id) for item_id in item_ids]
        Rating.objects.bulk_create(seen, ignore_conflicts=True)


def forget(*, person: Person, item: Item) -> None:
    with changing_person(person):
        person.ratings.filter(item=item).delete()

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.utils import timezone

from groups.actions.changes import changing_group, outdate
from groups.models import Decision, Person, Rating
from recommender.models import Item


def rate(*, person: Person, item: Item, step: float | None) -> None:
    with changing_taste(person):
        Rating.objects.update_or_create(
            person=person,
            item=item,
            defaults={"step": step, "stars": step, "given": timezone.now()},
        )


def mark_seen(*, person: Person, item: Item) -> None:
    """Any stars that it has stay."""
    with changing_taste(person):
        Rating.objects.get_or_create(person=person, item=item)


def forget(*, person: Person, item: Item) -> None:
    with changing_taste(person):
        person.ratings.filter(item=item).delete()


@contextmanager
def changing_taste(person: Person) -> Iterator[None]:
    """A person's ratings feed the guesses in every decision that they are still making."""
    deciding = Decision.objects.filter(group__members__person=person, settled=False)
    with transaction.atomic(), ExitStack() as locks:
        for group_id in sorted(set(deciding.values_list("group", flat=True))):
            locks.enter_context(changing_group(group_id))
        outdate(deciding)
        yield

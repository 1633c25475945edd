from collections.abc import Sequence
from contextlib import ExitStack

from django.db import transaction
from django.db.models import QuerySet

from groups.actions.changes import changing_group, outdate
from groups.models import Critique, Decision, Group, Ranking, Round
from recommender.importers.catalogue.merging import merge
from recommender.models import Item


def merge_items(*, keeper: Item, duplicates: Sequence[Item]) -> None:
    decisions = Decision.objects.filter(catalogue=keeper.catalogue)
    watched = Group.objects.filter(decisions__in=decisions, members__presences__isnull=False)
    with transaction.atomic(), ExitStack() as locks:
        # Touching the other groups as well would make them look active.
        for group_id in sorted(set(watched.values_list("pk", flat=True))):
            locks.enter_context(changing_group(group_id))
        outdate(decisions)
        for duplicate in duplicates:
            _move_mentions(decisions, duplicate, keeper)
            merge(keeper=keeper, duplicate=duplicate)


def _move_mentions(decisions: QuerySet[Decision], old: Item, new: Item) -> None:
    """Rows follow by their foreign keys, but these name an item inside JSON."""

    def moved(refs: list[str]) -> list[str]:
        return list(dict.fromkeys(f"i{new.pk}" if ref == f"i{old.pk}" else ref for ref in refs))

    for dealt in Round.objects.filter(decision__in=decisions):
        if f"i{old.pk}" in dealt.deck:
            dealt.deck = moved(dealt.deck)
            dealt.save(update_fields=["deck"])
    for ranking in Ranking.objects.filter(round__decision__in=decisions):
        if f"i{old.pk}" in ranking.refs:
            ranking.refs = moved(ranking.refs)
            ranking.save(update_fields=["refs"])
    for decision in decisions.filter(setup__has_key="before"):
        pairs = map(moved, decision.setup["before"])
        decision.setup["before"] = [pair for pair in pairs if len(pair) == 2]
        decision.save(update_fields=["setup"])
    for critique in Critique.objects.filter(aim__item_id=old.pk):
        critique.aim["item_id"] = new.pk
        critique.save(update_fields=["aim"])

"""The choices under "Choose from"."""

from typing import Any, NamedTuple

from groups.models import OwnList
from groups.state.snapshot import Snapshot
from groups.state.sources import Kind, Source, source_of
from recommender.catalogue.shelf import Shelf
from recommender.tmdb.services import is_service

MOST_SERVICES = 30


class Services(NamedTuple):
    key: str
    names: list[str]


def on_offer(snapshot: Snapshot, shelf: Shelf | None) -> list[Source]:
    """Besides streaming services, which have to be ticked."""
    decision = snapshot.decision
    people = [member.person_id for member in snapshot.members.values()]
    lists = OwnList.objects.filter(group=decision.group_id, catalogue=decision.catalogue_id)
    stated: list[dict[str, Any]] = [
        *({"kind": kind} for kind in (Kind.EVERYTHING, Kind.LIBRARY, Kind.WATCHLISTS)),
        *({"kind": Kind.LIST, "id": pk} for pk in lists.values_list("pk", flat=True)),
    ]
    found = ((source_of(decision, each, shelf, people), each["kind"]) for each in stated)
    return [source for source, kind in found if source.kind == kind]


def services_on_offer(shelf: Shelf | None) -> list[Services]:
    if shelf is None:
        return []
    keys = (attribute.key for attribute in filter(is_service, shelf.attributes))
    found = (Services(key, list(shelf.labels[key].names[:MOST_SERVICES])) for key in keys)
    return [services for services in found if services.names]


def has_a_choice(snapshot: Snapshot, shelf: Shelf | None) -> bool:
    catalogue = snapshot.decision.catalogue
    if catalogue is None or not catalogue.medium or snapshot.round.is_final:
        return False
    return len(on_offer(snapshot, shelf)) > 1 or bool(services_on_offer(shelf))

"""The choices under "Choose from"."""

from typing import Any, NamedTuple

from groups.models import OwnList
from groups.ranking.tally import Tally
from groups.state.sources import Kind, Source, source_of
from recommender.catalogue.films import FILMS
from recommender.tmdb.services import is_service

MOST_SERVICES = 30


class Services(NamedTuple):
    key: str
    names: list[str]


def on_offer(tally: Tally) -> list[Source]:
    """Besides streaming services, which have to be ticked."""
    decision, shelf = tally.decision, tally.lineup.shelf
    people = [member.person_id for member in tally.snapshot.members.values()]
    lists = OwnList.objects.filter(group=decision.group_id, catalogue=decision.catalogue_id)
    stated: list[dict[str, Any]] = [
        *({"kind": kind} for kind in (Kind.EVERYTHING, Kind.LIBRARY, Kind.WATCHLISTS)),
        *({"kind": Kind.LIST, "id": pk} for pk in lists.values_list("pk", flat=True)),
    ]
    found = ((source_of(decision, each, shelf, people), each["kind"]) for each in stated)
    return [source for source, kind in found if source.kind == kind]


def services_on_offer(tally: Tally) -> list[Services]:
    shelf = tally.lineup.shelf
    if shelf is None:
        return []
    keys = (attribute.key for attribute in filter(is_service, shelf.attributes))
    found = (Services(key, list(shelf.labels[key].names[:MOST_SERVICES])) for key in keys)
    return [services for services in found if services.names]


def has_a_choice(tally: Tally) -> bool:
    catalogue = tally.decision.catalogue
    if catalogue is None or catalogue.slug != FILMS or tally.snapshot.round.is_final:
        return False
    return len(on_offer(tally)) > 1 or bool(services_on_offer(tally))

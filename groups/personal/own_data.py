"""Everything that is stored about a person: what their download holds and what erasing deletes.

A test fails when a model that points at Person or Member is missing from this file.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import F, ManyToOneRel, Model, Q, QuerySet

from groups.models import (
    Critique,
    Handover,
    KeptLimit,
    Limit,
    Member,
    Person,
    Ranking,
    StatedFavourites,
)
from groups.state.candidates import find_candidate
from recommender.catalogue.shelf import Shelf, shelf_for
from recommender.models import Catalogue, Item
from recommender.negotiation.critiques.aims import Aim
from recommender.negotiation.limits.conditions import Condition
from recommender.negotiation.wording import describe_aim, describe_condition

Data = dict[str, Any]


class Section(NamedTuple):
    name: str
    fields: tuple[str, ...]
    borrowed: dict[str, str]
    """Fields of related rows, under the names that the download gives them."""
    worded: Callable[[Any], Data] | None = None


def _decision(path: str) -> dict[str, str]:
    return {"group_name": f"{path}__group__name", "question": f"{path}__question"}


def _shelf(catalogue: Catalogue | None) -> Shelf:
    assert catalogue is not None
    return shelf_for(catalogue, catalogue.latest_model_id())


def _limit(limit: Limit | KeptLimit) -> Data:
    if isinstance(limit, KeptLimit):
        shelf, stated = _shelf(limit.catalogue), limit.condition
    else:
        shelf, stated = _shelf(limit.decision.catalogue), limit.condition or limit.in_force or {}
    words = describe_condition(shelf, Condition.from_json(stated))
    return {"limit": words, "private": limit.is_private}


def _aim(critique: Critique) -> Data:
    """In words alone, since a seconded critique can hold someone else's home city."""
    shelf = _shelf(critique.decision.catalogue)
    return {"wish": describe_aim(shelf, Aim.from_json(critique.aim))}


def _titles(stated: StatedFavourites) -> Data:
    return {"titles": [str(item) for item in Item.with_private.filter(pk__in=stated.items)]}


def _order(ranking: Ranking) -> Data:
    """A sealed one may be from someone who had the seat before."""
    decision = ranking.round.decision
    if decision.sealed and ranking.member.handovers.filter(state=Handover.State.FINAL).exists():
        return {"order": None}
    names = {option.ref: str(option) for option in decision.options.select_related("item")}
    return {"order": [names.get(ref) or str(find_candidate(decision, ref)) for ref in ranking.refs]}


_DECISION = _decision("decision")
_OPTION = _decision("option__decision") | {
    "item_title": "option__item__title",
    "option_title": "option__title",
}
_ITEM = {
    "catalogue": "item__catalogue__name",
    "title": "item__title",
    "year": "item__values__year",
    "imdb_id": "item__imdb_id",
}

EXPORTED = {
    "Member": Section(
        "groups",
        ("name", "is_host", "is_muted", "joined", "last_seen", "removed"),
        {"group_name": "group__name"},
    ),
    "Browser": Section("devices", ("agent", "last_seen"), {}),
    "Answer": Section("answers", ("step", "scores", "occasion", "given"), _OPTION),
    "Ranking": Section("rankings", (), _decision("round__decision"), _order),
    "Limit": Section("limits", ("is_firm",), _DECISION, _limit),
    "KeptLimit": Section("kept_limits", (), {"about": "catalogue__name"}, _limit),
    "Critique": Section("critiques", (), _OPTION | _DECISION, _aim),
    "StatedFavourites": Section("favourites", ("loves", "avoids"), _DECISION, _titles),
    "MarkedDays": Section("days", ("days",), _DECISION),
    "Weighing": Section("weighings", ("weights",), _DECISION),
    "Fare": Section("fares", ("amount", "currency"), _DECISION | {"title": "item__title"}),
    "Participation": Section(
        "taking_part", ("is_away", "is_easy", "is_in", "has_booked", "absences"), _DECISION
    ),
    "Option": Section("suggestions", ("title", "link"), _DECISION | {"item_title": "item__title"}),
    "Message": Section(
        "messages", ("text", "created", "deleted"), _OPTION | {"group_name": "group__name"}
    ),
    "OwnList": Section("lists", ("name",), {"group_name": "group__name"}),
    "ListEntry": Section(
        "list_entries", ("words", "link"), {"list": "own_list__name", "title": "item__title"}
    ),
    "LinkedAccount": Section("linked_accounts", (), {"kind": "library__kind"}),
    "Rating": Section("ratings", ("stars", "given"), _ITEM),
    "WatchlistEntry": Section("watchlist", (), _ITEM),
    "KeptFilm": Section("kept_films", ("title", "year", "imdb_id", "stars", "seen", "wanted"), {}),
}

# No group has any part in these.
PRIVATE = {
    *("Browser", "PersonalLink", "UploadUsage", "LinkedAccount"),
    *("Rating", "WatchlistEntry", "KeptFilm", "KeptLimit"),
}

# These outlive the person, on a nameless seat. Everything else is deleted.
KEPT = {
    "Member",
    # The browser that lost a seat is told so, whoever has gone.
    "Handover",
    # Others have answered it, and it may be an outcome.
    *("Option", "OwnList", "ListEntry"),
    # Emptied, so that open pages learn to drop it.
    "Message",
    # Whose day it is, which erasing puts back to the usual rule.
    "Decision",
    # A sealed order that moved as someone left would give away what they had said.
    "RevealedAnswer",
}


def relations() -> dict[type[Model], dict[type[Model], list[str]]]:
    """Each model that points at a person or a seat, with its fields that point at each."""
    found: dict[type[Model], dict[type[Model], list[str]]] = {}
    for target in (Person, Member):
        for relation in target._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel):
                fields = found.setdefault(relation.field.model, {Person: [], Member: []})
                fields[target].append(relation.field.name)
    return found


def belongings(person: Person) -> Iterator[QuerySet[Any]]:
    """For each model, the person's rows. One that names a person does not pass on with a seat."""
    for model, fields in relations().items():
        unowned = Q(**dict.fromkeys(fields[Person]))
        mine = Q()
        for name in fields[Person]:
            mine |= Q(**{name: person})
        for name in fields[Member]:
            mine |= Q(**{f"{name}__person": person}) & unowned
        yield model._base_manager.filter(mine).order_by("pk")


def download_of(person: Person) -> Data:
    download: Data = {
        "first_seen": person.created,
        "home": person.home,
        "currency": person.currency,
    }
    for rows in belongings(person):
        if section := EXPORTED.get(rows.model.__name__):
            download[section.name] = _entries(section, rows)
    return download


def _entries(section: Section, rows: QuerySet[Any]) -> list[Data]:
    borrowed = {name: F(path) for name, path in section.borrowed.items()}
    entries = {entry.pop("pk"): entry for entry in rows.values("pk", *section.fields, **borrowed)}
    if section.worded:
        return [entries[row.pk] | section.worded(row) for row in rows.filter(pk__in=entries)]
    return list(entries.values())

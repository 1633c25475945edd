"""Make a library's holdings what its server lists. Only what has changed is written."""

from collections.abc import Callable, Hashable, Sequence

from django.db import transaction

from recommender.catalogue.pacing import in_batches
from recommender.libraries.films import (
    entry_of,
    identity_of,
    known_items,
    pitch_of,
    poster_key,
    values_of,
)
from recommender.libraries.servers import Details, Film
from recommender.models import Attribute, Catalogue, Holding, Item, Library
from recommender.pictures.files import Source, name_for

# Of a film that the catalogue has never heard of.
RENOWN = 3
CHANGED_AT_ONCE = 100
_HELD = ("remote_id", "other_ids", "details", "poster", "values", "pitch")
_DESCRIBED = ("title", "aliases", "pitch", "values", "offered")


def store(
    library: Library,
    catalogue: Catalogue,
    films: Sequence[Film],
    details_of: Callable[[Sequence[Film]], dict[str, Details]],
) -> list[Film]:
    """Return those of the catalogue's medium that are held: of two copies, the first."""
    attributes = list(catalogue.attributes.all())
    films = [film for film in films if film.medium == catalogue.medium and film.title.strip()]
    copies: dict[Hashable, list[Film]] = {}
    for film, item in zip(films, known_items(catalogue, films), strict=True):
        copies.setdefault(item or identity_of(entry_of(film)), []).append(film)
    public = {first.remote_id: key for key, (first, *_) in copies.items() if isinstance(key, Item)}
    listed = [first for first, *_others in copies.values()]
    lacking = [film for film in listed if _lacks_details(public.get(film.remote_id))]
    details = _details(library, lacking, details_of)
    held = [film._replace(**details.get(film.stamp, {})) for film in listed]
    others = [film for film in held if film.remote_id not in public]
    own, has_changed = _store_private(library, catalogue, others, attributes)
    wanted: dict[int, Holding] = {}
    for film, (first, *further) in zip(held, copies.values(), strict=True):
        item = public.get(film.remote_id) or own[film.remote_id]
        wanted[item.pk] = Holding(
            library=library,
            item_id=item.pk,
            remote_id=film.remote_id[:100],
            other_ids=[copy.remote_id for copy in further],
            details={first.stamp: details[first.stamp]} if first.stamp in details else {},
            poster=name_for(Source.LIBRARY, poster_key(library, film)),
            values=values_of(film, [a for a in attributes if a.key not in item.own_values]),
            pitch="" if item.pitch else pitch_of(film),
        )
    # After a sync that stopped halfway, rows may be there that no room has been told of.
    has_changed |= _store_holdings(library, catalogue, wanted)
    if has_changed or library.last_heard or library.problem:
        catalogue.revise()
    return held


def _lacks_details(item: Item | None) -> bool:
    return item is None or not {"genres", "director", "cast"} <= item.own_values.keys()


def _details(
    library: Library, films: Sequence[Film], ask: Callable[[Sequence[Film]], dict[str, Details]]
) -> dict[str, Details]:
    """By stamp. They are slow to get, so a film is asked about again only once it has changed."""
    stored = library.holdings.values_list("details", flat=True)
    known = {stamp: details for each in stored for stamp, details in each.items()}
    fresh = ask([film for film in films if film.stamp not in known])
    found = ((film.stamp, known.get(film.stamp) or fresh.get(film.remote_id)) for film in films)
    return {stamp: details for stamp, details in found if details}


def _store_private(
    library: Library, catalogue: Catalogue, films: Sequence[Film], attributes: Sequence[Attribute]
) -> tuple[dict[str, Item], bool]:
    """Each film's item, by the server's id. One that has left is retired, as ratings hold it."""
    own = Item.with_private.filter(catalogue=catalogue, private_to=library.key)
    stored = {identity_of(item): item for item in own}
    items, new, changed = {}, [], []
    for film in films:
        entry = entry_of(film)
        item = Item(catalogue=catalogue, private_to=library.key, renown=RENOWN)
        item.title, item.aliases = entry.title, [a for a in entry.aliases if a != entry.title]
        item.imdb_id, item.tmdb_id = entry.imdb_id, entry.tmdb_id
        item.pitch, item.values = pitch_of(film), values_of(film, attributes)
        if (before := stored.pop(identity_of(entry), None)) is None:
            new.append(item)
        else:
            item.pk = before.pk
            changed += [item] * _differ(item, before, _DESCRIBED)
        items[film.remote_id] = item
    for some in in_batches(new):
        Item.with_private.bulk_create(some)
    for some in in_batches(changed, CHANGED_AT_ONCE):
        with transaction.atomic():
            # One may since have become public, as a title from Wikidata.
            still = own.select_for_update().only("pk").in_bulk([item.pk for item in some])
            for item in (item for item in some if item.pk in still):
                item.save(update_fields=[*_DESCRIBED, "search_key"])
    gone = [item.pk for item in stored.values() if item.offered]
    for ids in in_batches(gone):
        own.filter(pk__in=ids).update(offered=False)
    return items, bool(new or changed or gone)


def _store_holdings(library: Library, catalogue: Catalogue, wanted: dict[int, Holding]) -> bool:
    stored = {held.item_id: held for held in library.holdings.filter(item__catalogue=catalogue)}
    changed = [h for pk, h in wanted.items() if pk not in stored or _differ(h, stored[pk], _HELD)]
    gone = [held.pk for pk, held in stored.items() if pk not in wanted]
    for some in in_batches(changed):
        Holding.objects.bulk_create(
            some, update_conflicts=True, unique_fields=["library", "item"], update_fields=_HELD
        )
    for ids in in_batches(gone):
        Holding.objects.filter(pk__in=ids).delete()
    return bool(changed or gone)


def _differ(one: object, other: object, fields: Sequence[str]) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in fields)

import json
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from groups import storage
from groups.actions.changes import changing_person
from groups.errors import RefusalError
from groups.models import KeptFilm, Person, Rating, WatchlistEntry
from groups.personal.import_plan import Holdings, Sorting, entry_of, sort_out
from recommender.catalogue.media import media_catalogues
from recommender.catalogue.pacing import in_batches
from recommender.importers.history.entries import Entry
from recommender.importers.history.matching import match_in_any
from recommender.models import Item, Medium

MOST_KEPT = 100_000
# A row with its index entries, apart from its text.
RATING_BYTES, KEPT_BYTES = 100, 200


def import_history(
    *,
    person: Person,
    entries: Sequence[Entry],
    chosen: Mapping[int, int | None],
    take_lone: bool,
    replace: bool,
    address: str,
) -> bool:
    """Whether anything changed. A rating that the person has stays, unless `replace`."""
    sorting = sort_out(person, entries).decided(chosen, take_lone=take_lone)
    return _store(person, sorting, replace=replace, address=address)


def adopt_kept_films(*, person: Person) -> bool:
    """Let kept films count once the catalogue has them, and say if any did. Usually one query."""
    unchecked = person.kept_films.exclude(revision=F("catalogue__revision"))
    if not (entries := [entry_of(film) for film in unchecked.prefetch_related("catalogue")]):
        return False
    catalogues = media_catalogues()
    matches = match_in_any(catalogues, entries)
    if found := [entry for entry, match in zip(entries, matches, strict=True) if match.item_id]:
        _store(person, sort_out(person, found), replace=False)
    for catalogue in catalogues.values():
        person.kept_films.filter(catalogue=catalogue).update(revision=catalogue.revision)
    return bool(found)


def unlist(*, person: Person, item_id: int) -> None:
    with changing_person(person):
        person.watchlist.filter(item__in=Item.objects.filter(pk=item_id)).delete()


def forget_kept_film(*, person: Person, film_id: int) -> None:
    person.kept_films.filter(pk=film_id).delete()


def _store(person: Person, sorting: Sorting, *, replace: bool, address: str = "") -> bool:
    """Every refusal comes first. Each film is then stored whole, and a repeat finishes the rest."""
    holdings = sorting.holdings
    matched, outgrown = _with_what_was_kept(sorting, replace=replace)
    ratings = _new_ratings(person, holdings, matched, replace=replace)
    wanted = {item_id for item_id, entry in matched.items() if entry.wanted} - holdings.watchlist
    kept_before = set(holdings.kept)
    kept = _new_kept_films(person, holdings, sorting.lacking, replace=replace)
    if len(holdings.kept) > MOST_KEPT:
        raise RefusalError(_("We can keep %s films for one person.") % f"{MOST_KEPT:,}")
    if not (ratings or wanted or kept or outgrown):
        return False
    if address:
        size = RATING_BYTES * (len(wanted) + sum(r.item_id not in holdings.stars for r in ratings))
        size += sum(_size_of(film) for film in kept if film.key not in kept_before)
        storage.count_upload(address, size, person=person)
    for some in in_batches(ratings):
        with changing_person(person):
            Rating.objects.bulk_create(
                some,
                update_conflicts=True,
                unique_fields=["person", "item"],
                update_fields=["step", "stars", "given"],
            )
    for item_ids in in_batches(sorted(wanted)):
        with changing_person(person):
            listed = [WatchlistEntry(person=person, item_id=item_id) for item_id in item_ids]
            WatchlistEntry.objects.bulk_create(listed, ignore_conflicts=True)
    for keys in in_batches(outgrown):
        person.kept_films.filter(key__in=keys).delete()
    for films in in_batches(kept):
        KeptFilm.objects.bulk_create(
            films,
            update_conflicts=True,
            unique_fields=["person", "key"],
            update_fields=["stars", "seen", "wanted", "imdb_id", "tmdb_id"],
        )
    return True


def _size_of(film: KeptFilm) -> int:
    texts = (film.key, film.key, film.title, json.dumps(film.aliases))
    return KEPT_BYTES + sum(len(text.encode()) for text in texts)


def _with_what_was_kept(sorting: Sorting, *, replace: bool) -> tuple[dict[int, Entry], list[str]]:
    """One entry for each item, and the keys of the kept films that those take over from."""
    matched: dict[int, Entry] = {}
    outgrown = []
    for item_id, read in sorting.matched:
        entry = read
        if film := sorting.holdings.kept_as(entry):
            outgrown.append(film.key)
            entry = _merged(film, entry, replace=replace)
        matched[item_id] = matched[item_id].joined(entry) if item_id in matched else entry
    return matched, outgrown


def _new_ratings(
    person: Person, holdings: Holdings, matched: Mapping[int, Entry], *, replace: bool
) -> list[Rating]:
    return [
        Rating(person=person, item_id=item_id, step=entry.step, stars=entry.stars)
        for item_id, entry in matched.items()
        if not holdings.says_the_same(item_id, entry._replace(wanted=False))
        and (replace or not holdings.contradicts(item_id, entry))
    ]


def _new_kept_films(
    person: Person,
    holdings: Holdings,
    lacking: Iterable[Entry],
    *,
    replace: bool,
) -> list[KeptFilm]:
    """Each joins `holdings` at once, where a namesake later in the file will find it."""
    new, before, catalogues = {}, dict(holdings.kept), media_catalogues()
    for read in lacking:
        if (catalogue := catalogues.get(Medium(read.medium))) is None:
            continue
        key = holdings.key_for(read)
        film = holdings.kept.get(key)
        entry = _merged(film, read, replace=replace) if film else read
        said = {
            k: value for k, value in entry._asdict().items() if k not in ("is_guessed", "medium")
        }
        new[key] = holdings.kept[key] = KeptFilm(
            key=key, person=person, catalogue=catalogue, revision=catalogue.revision, **said
        )
    return [
        f for key, f in new.items() if key not in before or entry_of(f) != entry_of(before[key])
    ]


def _merged(film: KeptFilm, entry: Entry, *, replace: bool) -> Entry:
    stands = film.stars is not None and not replace
    return entry_of(film).joined(entry._replace(stars=None) if stands else entry)

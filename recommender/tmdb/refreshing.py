"""Bring a catalogue's data from TMDB up to date, best known titles first."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from recommender.catalogue.pacing import in_batches
from recommender.catalogue.titles import name_keys
from recommender.models import Catalogue, Item
from recommender.pictures.fetching import NoRoomError
from recommender.tmdb import values
from recommender.tmdb.answers import TERMS, Details, read_details, read_hits
from recommender.tmdb.client import RefusedError, TmdbError, connect, get_patiently
from recommender.tmdb.posters import fetch_posters
from recommender.tmdb.services import declare_services, declares

FRESH_FOR = timedelta(days=7)
# TMDB allows about 40 a second. The rest is left for people's searches.
FILMS_A_SECOND = 15
# Each batch holds the write lock while it is stored.
BATCH = 100
MOST_FAILURES_IN_A_ROW = 5


class Lookup(NamedTuple):
    tmdb_id: int | None
    details: Details


def refresh(catalogue: Catalogue) -> int:
    """How many films were looked up. What was fetched before a failure is kept."""
    _follow_countries(catalogue)
    batch: dict[int, Lookup] = {}
    count = 0
    try:
        for item_id, lookup in _look_up_all(_due(catalogue)):
            batch[item_id] = lookup
            count += 1
            if len(batch) == BATCH:
                store(catalogue, batch)
                # The command tries those that are missing again, and reports why they are.
                with suppress(NoRoomError, TmdbError):
                    fetch_posters(catalogue.items.filter(pk__in=batch))
                batch = {}
    finally:
        if batch:
            store(catalogue, batch)
    return count


def _follow_countries(catalogue: Catalogue) -> None:
    if declares(catalogue, settings.TMDB_COUNTRIES):
        return
    # Due again at once, yet no younger than they are, so that they still expire in time.
    due = timezone.now() - FRESH_FOR
    fresh = catalogue.items.filter(tmdb_checked__gt=due).values_list("pk", flat=True)
    for item_ids in in_batches(list(fresh)):
        Item.objects.filter(pk__in=item_ids).update(tmdb_checked=due)
    declare_services(catalogue, settings.TMDB_COUNTRIES)


def _due(catalogue: Catalogue) -> list[Item]:
    stale = Q(tmdb_checked=None) | Q(tmdb_checked__lte=timezone.now() - FRESH_FOR)
    items = catalogue.items.filter(stale, offered=True)
    return list(items.order_by(F("tmdb_checked").asc(nulls_first=True), "-renown", "pk"))


def _look_up_all(items: list[Item]) -> Iterator[tuple[int, Lookup]]:
    """A film that fails is passed over, and stays due."""
    failures: list[TmdbError] = []
    with connect(timeout=15) as client:
        for item in items:
            next_turn = time.monotonic() + 1 / FILMS_A_SECOND
            try:
                yield item.pk, _look_up(client, item)
                failures.clear()
            except TmdbError as error:
                failures.append(error)
                if isinstance(error, RefusedError) or len(failures) == MOST_FAILURES_IN_A_ROW:
                    raise
            time.sleep(max(next_turn - time.monotonic(), 0))
    if failures:
        raise failures[-1]


def _look_up(client: httpx.Client, item: Item) -> Lookup:
    """MovieLens lists some ids that TMDB has since replaced, so a dead one is sought anew."""
    medium = item.catalogue.medium
    if item.tmdb_id and (details := _details(client, medium, item.tmdb_id)):
        # Its own IMDb id shows whether this is still the same film.
        is_other = item.imdb_id and details.imdb_id not in ("", item.imdb_id)
        if not is_other:
            return Lookup(item.tmdb_id, details)
    tmdb_id = _by_imdb_id(client, item) if item.imdb_id else _by_name(client, item)
    if tmdb_id and (details := _details(client, medium, tmdb_id)):
        return Lookup(tmdb_id, details)
    return Lookup(item.tmdb_id, Details())


def _details(client: httpx.Client, medium: str, tmdb_id: int) -> Details | None:
    terms = TERMS[medium]
    appended = f"{terms.appended},watch/providers"
    answer = get_patiently(client, f"/{terms.path}/{tmdb_id}", append_to_response=appended)
    return None if answer is None else read_details(answer, settings.TMDB_COUNTRIES)


def _by_imdb_id(client: httpx.Client, item: Item) -> int | None:
    medium, imdb_id = item.catalogue.medium, item.imdb_id
    if not imdb_id.isalnum():
        return None
    answer = get_patiently(client, f"/find/{imdb_id}", external_source="imdb_id") or {}
    page = {"page": 1, "total_pages": 1, "results": answer.get(f"{TERMS[medium].path}_results", [])}
    return next((hit.entry.tmdb_id for hit in read_hits(page, medium).hits), None)


def _by_name(client: httpx.Client, item: Item) -> int | None:
    """The first film of that very name and year. TMDB lists the best known first."""
    if item.year is None:
        return None
    terms = TERMS[medium := item.catalogue.medium]
    of_the_year = {terms.year_filter: item.year}
    answer = get_patiently(client, f"/search/{terms.path}", query=item.title, **of_the_year)
    names = name_keys([item.title, *item.aliases])
    entries = (hit.entry for hit in read_hits(answer, medium).hits if hit.entry.year == item.year)
    return next((e.tmdb_id for e in entries if names & name_keys([e.title, *e.aliases])), None)


@transaction.atomic
def store(catalogue: Catalogue, batch: Mapping[int, Lookup]) -> None:
    """The items are read afresh, as the operator may have edited them meanwhile."""
    number, attributes = catalogue.next_batch(), list(catalogue.attributes.all())
    for item in Item.objects.select_for_update().filter(pk__in=batch):
        item.tmdb_id, details = batch[item.pk]
        values.set_tmdb_values(item, details, attributes)
        item.imdb_id = item.imdb_id or details.imdb_id
        item.tmdb_checked, item.fetch_batch = timezone.now(), number
        item.save(update_fields=[*values.FIELDS, "tmdb_id", "imdb_id"])

"""A person's own ratings and lists, for their eyes."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from groups import size_limits
from groups.models import KeptFilm, Member, Person, Rating, WatchlistEntry
from groups.personal.leanings import own_leanings
from recommender.catalogue.search import search_items
from recommender.models import Catalogue, Item

PAGE = 50
MATCHES = 8


@dataclass(frozen=True)
class Rated:
    item: Item
    is_seen: bool
    stars: float


@dataclass(frozen=True)
class Tastes:
    leanings: list[str]
    rows: list[Rated]
    page: "Page[Rating] | None"


def tastes_of(person: Person | None, query: str, page: str | None) -> Tastes:
    """Their ratings, newest first, or whatever matches a search, rated or not."""
    mine = Rating.objects.filter(person=person).select_related("item__catalogue")
    catalogues = Catalogue.objects.listed()
    if query:
        text = query[: size_limits.TITLE_LENGTH]
        items = [item for c in catalogues for item in search_items(c, text, MATCHES)]
        found = {rating.item_id: rating for rating in mine.filter(item__in=items)}
        return Tastes([], [_rated(item, found.get(item.pk)) for item in items], None)
    shown = Paginator(mine.order_by("-pk"), PAGE).get_page(page)
    leanings = [kind for c in catalogues for kind in own_leanings(person, c)] if person else []
    return Tastes(leanings, [_rated(rating.item, rating) for rating in shown], shown)


def libraries_of(person: Person | None) -> list[Member]:
    """One of their seats for each media server that they can link an account on."""
    seats = Member.objects.seated().filter(person=person, group__library__isnull=False)
    return list({s.group.library_id: s for s in seats.select_related("group__library")}.values())


def watchlist_of(person: Person | None, page: str | None) -> "Page[WatchlistEntry]":
    entries = WatchlistEntry.objects.filter(person=person).select_related("item")
    return Paginator(entries.order_by("-pk"), PAGE).get_page(page)


def kept_films_of(person: Person | None, page: str | None) -> "Page[KeptFilm]":
    return Paginator(KeptFilm.objects.filter(person=person).order_by("-pk"), PAGE).get_page(page)


def _rated(item: Item, rating: Rating | None) -> Rated:
    return Rated(item, rating is not None, (rating.stars or 0) if rating else 0)

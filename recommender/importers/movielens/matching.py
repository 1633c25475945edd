"""Which of an archive's films a catalogue already has. In doubt, two films stay two."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from recommender.catalogue.titles import name_keys
from recommender.importers.movielens.films import Film
from recommender.models import Item

# Of namesakes from one year, a catalogue means the famous one, if one is this much more rated.
CLEAR_LEAD = 3
WELL_KNOWN = 0.02


def match(
    items: Sequence[Item], films: Sequence[Film], fame: Mapping[int, float]
) -> dict[int, Item]:
    """The item for each MovieLens id that has one: by ids first, then by name and year.

    `fame` is each film's number of ratings as a share of the most rated film's.
    """
    matched = {item.movielens_id: item for item in items if item.movielens_id is not None}
    unlinked = [item for item in items if item.movielens_id is None]
    by_imdb = {item.imdb_id: item for item in unlinked if item.imdb_id}
    for film in films:
        if film.movielens_id not in matched and film.imdb_id in by_imdb:
            matched[film.movielens_id] = by_imdb.pop(film.imdb_id)
    without_ids = [item for item in unlinked if not item.imdb_id]
    return _match_by_name(without_ids, films, fame) | matched


def names_of(film: Film | Item) -> set[str]:
    return name_keys([film.title, *film.aliases])


def _match_by_name(
    items: Sequence[Item], films: Sequence[Film], fame: Mapping[int, float]
) -> dict[int, Item]:
    by_name = defaultdict(list)
    for film in films:
        for name in names_of(film):
            by_name[name].append(film)
    last_year = max((film.year or 0 for film in films), default=0)
    claims = defaultdict(list)
    for item in items:
        # A film newer than the archive is not in it, whatever namesake it had the year before.
        if item.year and item.year <= last_year:
            named = {f.movielens_id: f for name in names_of(item) for f in by_name[name]}
            if chosen := _choose(item, named.values(), fame):
                claims[chosen.movielens_id].append((_gap(item, chosen), item))
    nearest = {film_id: _nearest(rivals) for film_id, rivals in claims.items()}
    return {film_id: items[0] for film_id, items in nearest.items() if len(items) == 1}


def _nearest(claims: Sequence[tuple[float, Item]]) -> list[Item]:
    least = min(gap for gap, _item in claims)
    return [item for gap, item in claims if gap == least]


def _choose(item: Item, namesakes: Iterable[Film], fame: Mapping[int, float]) -> Film | None:
    likely = [film for film in namesakes if _could_be(item, film, fame[film.movielens_id])]
    likely.sort(key=lambda film: (-fame[film.movielens_id], _gap(item, film)))
    if not likely:
        return None
    first, *others = likely
    # The most rated wins against each rival by a nearer year or by a clear lead.
    wins = (
        _gap(item, first) < _gap(item, other)
        or fame[first.movielens_id] > CLEAR_LEAD * fame[other.movielens_id]
        for other in others
    )
    return first if all(wins) else None


def _could_be(item: Item, film: Film, fame: float) -> bool:
    """A namesake with no genre in common is another film, unless it is that year's known one."""
    genres, gap = item.values.get("genres"), _gap(item, film)
    alike = not genres or not film.genres or any(genre in genres for genre in film.genres)
    return (alike and gap <= 1) or (gap == 0 and fame >= WELL_KNOWN)


def _gap(item: Item, film: Film) -> float:
    return abs(item.year - film.year) if item.year and film.year else float("inf")

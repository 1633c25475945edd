"""Wikidata's films and series as items, not yet saved. What it leaves open stays unknown."""

import math
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from recommender.catalogue.certificates import strictest_age
from recommender.catalogue.columns import UNSURE_KEY
from recommender.catalogue.declared import attributes_of
from recommender.models import Catalogue, Item, Medium
from recommender.models.attributes import YEAR_KEY
from recommender.wikimedia import genres
from recommender.wikimedia.articles import without_brackets
from recommender.wikimedia.client import Wikimedia, WikimediaError, plain, reading
from recommender.wikimedia.entities import LONGEST_NAME, Entity, entities, labels_of

KIND, GENRE, CAST, LANGUAGE, LENGTH = "P31", "P136", "P161", "P364", "P2047"
RELEASED, STARTED, ENDED, EPISODES, IMDB = "P577", "P580", "P582", "P1113", "P345"
MINISERIES = "Q1259759"
ANIMATED = {"Q202866", "Q20650540", "Q29168811", "Q581714", "Q117467246", "Q63952888"}
MOST_PEOPLE, MOST_GENRES, MOST_ALIASES = 4, 12, 8
# By country and property, the names of its certificates. Our own ages are Britain's.
CERTIFICATES = {
    ("GB", "P2629"): {
        "Q23301853": "U",
        "Q23301854": "PG",
        "Q23301855": "12A",
        "Q23301856": "12",
        "Q4550895": "15",
        "Q4557532": "18",
    },
    ("US", "P1657"): {
        "Q18665330": "G",
        "Q18665334": "PG",
        "Q18665339": "PG-13",
        "Q18665344": "R",
        "Q18665349": "NC-17",
    },
    ("DE", "P1981"): {
        "Q20644794": "0",
        "Q20644795": "6",
        "Q20644796": "12",
        "Q20644797": "16",
        "Q20644798": "18",
    },
}


class Terms(NamedTuple):
    kinds: tuple[str, ...]
    maker_key: str
    maker: str
    tmdb_id: str
    # In minutes. A longer one is a slip, or is of a whole series.
    longest: int


TERMS: dict[str, Terms] = {
    Medium.FILM: Terms(
        ("Q11424", "Q24869", "Q506240", "Q202866", "Q20650540", "Q29168811"),
        maker_key="director",
        maker="P57",
        tmdb_id="P4947",
        longest=900,
    ),
    Medium.SERIES: Terms(
        ("Q5398426", MINISERIES, "Q581714", "Q117467246", "Q63952888"),
        maker_key="creator",
        maker="P170",
        tmdb_id="P4983",
        longest=120,
    ),
}


def read_titles(
    wikimedia: Wikimedia, catalogue: Catalogue, ids: Iterable[str], *, by: date, fame: int = 0
) -> list[Item]:
    """Those of its medium that were out `by` then, and have an article on `fame` wikis."""
    terms, wanted, linked = TERMS[catalogue.medium], [], []
    for entity in entities(wikimedia, ids):
        try:
            with reading():
                day = entity.first_day(RELEASED, STARTED)
                is_ours = set(entity.ids(KIND)) & set(terms.kinds)
                if is_ours and day and day <= by and len(entity.sitelinks) >= fame:
                    linked += _linked(entity, terms)
                    wanted.append(entity)
        except WikimediaError:
            continue
    labels = labels_of(wikimedia, linked)
    return [item for entity in wanted if (item := _item(entity, labels, catalogue))]


def _linked(entity: Entity, terms: Terms) -> list[str]:
    people = (entity.ids(prop)[:MOST_PEOPLE] for prop in (terms.maker, CAST, LANGUAGE))
    return [*entity.ids(GENRE)[:MOST_GENRES], *(each for some in people for each in some)]


def _item(entity: Entity, labels: Mapping[str, str], catalogue: Catalogue) -> Item | None:
    """One that is malformed is passed over, so that it cannot hide the others."""
    terms = TERMS[catalogue.medium]
    try:
        with reading():
            article = without_brackets(entity.sitelinks.get("enwiki", {}).get("title", ""))
            names = [*entity.names[:1], plain(article, LONGEST_NAME), *entity.names[1:]]
            title, *aliases = dict.fromkeys(filter(None, names))
            told, unsure = _facts(entity, labels, terms)
            imdb_id = entity.text(IMDB, r"tt[0-9]{7,10}")
            tmdb_id = entity.text(terms.tmdb_id, r"[0-9]{1,9}")
    except WikimediaError:
        return None
    if genres.is_for_adults([labels.get(each, "") for each in entity.ids(GENRE)]):
        return None
    values = {a.key: told[a.key] for a in attributes_of(catalogue) if a.accepts(told.get(a.key))}
    if unsure := [key for key in unsure if key in values]:
        values[UNSURE_KEY] = unsure
    return Item(
        catalogue=catalogue,
        title=title,
        aliases=aliases[:MOST_ALIASES],
        # Inception has articles on 96 wikis, and a film that few have seen on a handful.
        renown=round(min(1 + 0.8 * math.sqrt(len(entity.sitelinks)), 8), 1),
        values=values,
        wikidata_id=entity.id,
        imdb_id=imdb_id,
        tmdb_id=int(tmdb_id) if tmdb_id else None,
    )


def _facts(
    entity: Entity, labels: Mapping[str, str], terms: Terms
) -> tuple[dict[str, Any], list[str]]:
    """With the keys of the lists that may have more in them than we could read."""

    def named(prop: str, most: int = MOST_PEOPLE) -> list[str]:
        return [labels[each] for each in entity.ids(prop)[:most] if each in labels]

    kinds, day = set(entity.ids(KIND)), entity.first_day(RELEASED, STARTED)
    genre_labels = named(GENRE, MOST_GENRES)
    languages = {genres.language_named(label) for label in named(LANGUAGE)}
    episodes = [round(float(value["amount"])) for value in entity.values(EPISODES)]
    certificates = (
        (country, [names[each] for each in entity.ids(prop) if each in names])
        for (country, prop), names in CERTIFICATES.items()
    )
    told = {
        YEAR_KEY: day and day.year,
        # Of several cuts the longest, since a dealbreaker is on too long a film.
        "runtime": max((m for m in entity.minutes(LENGTH) if 0 < m <= terms.longest), default=None),
        "episodes": max((count for count in episodes if 0 < count < 100_000), default=None),
        "run": "Miniseries" if MINISERIES in kinds else entity.values(ENDED) and "Complete",
        "genres": genres.genres_in([*genre_labels, *(["animated"] if kinds & ANIMATED else [])]),
        "age_rating": strictest_age(certificates),
        # Of several, nothing says which is the main one.
        "language": languages.pop() if len(languages) == 1 else None,
        terms.maker_key: named(terms.maker),
        "cast": named(CAST),
    }
    understood = list(filter(genres.is_understood, genre_labels))
    is_whole = {
        "genres": 0 < len(understood) == len(entity.ids(GENRE)),
        terms.maker_key: len(named(terms.maker)) == len(entity.ids(terms.maker)),
        "cast": len(named(CAST)) == len(entity.ids(CAST)),
    }
    unsure = [key for key, whole in is_whole.items() if not whole]
    return {key: value for key, value in told.items() if value != []}, unsure

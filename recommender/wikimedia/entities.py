"""Wikidata's statements about one thing."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.conf import settings

from recommender.wikimedia.articles import WIKIDATA_ID
from recommender.wikimedia.client import WIKIDATA, Wikimedia, plain, reading

# One famous film's statements can take half a megabyte.
WHOLE_AT_ONCE, LABELS_AT_ONCE = 10, 50
LONGEST_NAME = 200
_TIME = re.compile(r"\+(\d{4})-(\d\d)-(\d\d)T.*")
_MINUTES_IN = {"Q7727": 1, "Q25235": 60, "Q11574": 1 / 60}


class Entity:
    """Anything may be absent, and an empty object can come as an empty list."""

    def __init__(self, sent: dict[str, Any]) -> None:
        self.id: str = sent["id"]
        self._sent = sent
        self.sitelinks: dict[str, Any] = sent.get("sitelinks") or {}

    @property
    def names(self) -> list[str]:
        """English first."""
        labels, aliases = (self._sent.get(part) or {} for part in ("labels", "aliases"))
        terms = [labels[code] for code in _languages() if code in labels]
        terms += [term for code in ("en", "mul") for term in aliases.get(code, ())]
        return [name for term in terms if (name := plain(term["value"], LONGEST_NAME))]

    def values(self, prop: str) -> list[Any]:
        """The preferred ones if there are any, and never a deprecated one."""
        claims = (self._sent.get("claims") or {}).get(prop, ())
        for rank in ("preferred", "normal"):
            if snaks := [claim["mainsnak"] for claim in claims if claim["rank"] == rank]:
                return [snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak]
        return []

    def ids(self, prop: str) -> list[str]:
        return list(dict.fromkeys(value["id"] for value in self.values(prop)))

    def text(self, prop: str, pattern: str) -> str:
        return next((value for value in self.values(prop) if re.fullmatch(pattern, value)), "")

    def first_day(self, *props: str) -> date | None:
        """A bare year or month counts as its end, so that nothing is taken to be out too soon."""
        times = (value for prop in props for value in self.values(prop))
        days = (_last_day_of(t["time"], t["precision"]) for t in times)
        return min(filter(None, days), default=None)

    def minutes(self, prop: str) -> list[int]:
        units = ((v, _MINUTES_IN.get(v["unit"].rpartition("/")[2])) for v in self.values(prop))
        return [round(float(value["amount"]) * size) for value, size in units if size]


def entities(wikimedia: Wikimedia, ids: Iterable[str]) -> list[Entity]:
    return _get(wikimedia, ids, WHOLE_AT_ONCE, "labels|aliases|claims|sitelinks")


def labels_of(wikimedia: Wikimedia, ids: Iterable[str]) -> dict[str, str]:
    found = _get(wikimedia, ids, LABELS_AT_ONCE, "labels")
    with reading():
        return {entity.id: entity.names[0] for entity in found if entity.names}


def _get(wikimedia: Wikimedia, ids: Iterable[str], at_once: int, props: str) -> list[Entity]:
    """In the order asked for."""
    wanted, found = list(dict.fromkeys(filter(WIKIDATA_ID.fullmatch, ids))), []
    for start in range(0, len(wanted), at_once):
        some = wanted[start : start + at_once]
        query = {"ids": "|".join(some), "props": props, "languages": "|".join(_languages())}
        reply = wikimedia.ask(WIKIDATA, action="wbgetentities", **query)
        with reading():
            sent = (reply["entities"].get(each, {}) for each in some)
            found += [Entity(each) for each in sent if WIKIDATA_ID.fullmatch(each.get("id", ""))]
    return found


def _languages() -> list[str]:
    """A name that is the same in every language is filed under "mul" alone."""
    return list(dict.fromkeys(["en", "mul", *dict(settings.LANGUAGES)]))


def _last_day_of(time: str, precision: int) -> date | None:
    """Precision is 9 for a year, 10 for a month and 11 for a day. The rest may be zeros."""
    if not (parts := _TIME.fullmatch(time)) or precision < 9:
        return None
    year, month, day = map(int, parts.groups())
    if precision == 9 or not month:
        return date(year, 12, 31)
    return date(year, month, day if precision > 10 and day else 28)

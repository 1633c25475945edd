"""The starter catalogues' words that members read. They are data, so gettext cannot find them."""

import csv
import re
from collections.abc import Iterator

from recommender.models import Attribute
from recommender.starter import FOLDER
from recommender.starter.declarations import starters

CATALOGUE_FIELDS = ("name", "noun", "noun_plural", "invitation", "question", "seen_label")
ATTRIBUTE_FIELDS = ("label", "unit", "less_word", "more_word", "phrase", "drawback")
# What a member's own table calls its rows.
TABLE_NOUNS = ("option", "options")
NAMES_OF_PEOPLE = ("director", "creator", "cast")


def words_to_translate() -> list[str]:
    words = [*TABLE_NOUNS]
    for starter in starters():
        catalogue = starter.catalogue
        lines = (FOLDER / f"{catalogue.slug}.csv").read_text("utf-8").splitlines()
        rows = list(csv.DictReader(lines))
        words += (getattr(catalogue, field) for field in CATALOGUE_FIELDS)
        for attribute in starter.attributes:
            attribute.catalogue = catalogue
            words += _words_of(attribute, rows)
    return [word for word in dict.fromkeys(words) if word]


def _words_of(attribute: Attribute, rows: list[dict[str, str]]) -> Iterator[str]:
    yield from (getattr(attribute, field) for field in ATTRIBUTE_FIELDS)
    yield from (limit.get("word", "") for limit in attribute.usual_limits)
    if attribute.kind in ("choice", "tags") and attribute.short_phrase != "{value}":
        yield attribute.short_phrase
    if attribute.kind in ("choice", "tags") and attribute.key not in NAMES_OF_PEOPLE:
        cells = (row[attribute.key] for row in rows)
        names = sorted({name.strip() for cell in cells for name in re.split("[|;]", cell)})
        yield from names
        if attribute.kind == "tags":
            yield from (attribute.phrase.replace("{value}", name) for name in names if name)

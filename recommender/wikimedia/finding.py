"""Titles that a catalogue may lack: those that a member asks for, and new releases."""

import re
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta

from django.utils import timezone

from recommender.models import Catalogue, Item, Medium
from recommender.wikimedia.articles import search_words
from recommender.wikimedia.client import WIKIDATA, Wikimedia, reading
from recommender.wikimedia.entities import WHOLE_AT_ONCE
from recommender.wikimedia.titles import KIND, TERMS, read_titles

RESULTS, LONGEST_QUERY = 6, 120
# Of each year, the titles that Wikipedia links to most.
CANDIDATES = {Medium.FILM: 100, Medium.SERIES: 30}
_OF_THE_YEAR: dict[str, str] = {
    Medium.FILM: 'incategory:"{year} films"',
    Medium.SERIES: 'deepcat:"{year} television series debuts"',
}
# Articles on this many wikis make a title well known.
FAME = 15
# By then its length and certificates are mostly filled in.
OUT_FOR = timedelta(weeks=4)


def search_titles(catalogue: Catalogue, text: str) -> list[Item]:
    """In any language. Raises WikimediaError rather than keep anyone waiting."""
    if not (words := search_words(text[:LONGEST_QUERY])):
        return []
    with closing(Wikimedia(is_a_job=False)) as wikimedia:
        # Dates are not indexed, though a description often has the year.
        undated = re.sub(r"(?<=.) (?:18|19|20)\d\d$", "", words)
        ids = _search(wikimedia, catalogue, words)
        if not ids and undated != words:
            ids = _search(wikimedia, catalogue, undated)
        return read_titles(wikimedia, catalogue, ids, by=timezone.localdate())


def new_releases(wikimedia: Wikimedia, catalogue: Catalogue) -> Iterator[Item]:
    """Of this year and the last. They come a few at a time, as Wikidata is often too busy."""
    ids, by = [], timezone.localdate() - OUT_FOR
    for year in (by.year, by.year - 1):
        pages = wikimedia.pages(
            generator="search",
            gsrsearch=_OF_THE_YEAR[catalogue.medium].format(year=year),
            gsrsort="incoming_links_desc",
            gsrlimit=CANDIDATES[Medium(catalogue.medium)],
            prop="pageprops",
            ppprop="wikibase_item",
        )
        with reading():
            ids += [str(page.get("pageprops", {}).get("wikibase_item")) for page in pages]
    known = set(catalogue.items.filter(wikidata_id__in=ids).values_list("wikidata_id", flat=True))
    unknown = [each for each in ids if each not in known]
    for start in range(0, len(unknown), WHOLE_AT_ONCE):
        some = unknown[start : start + WHOLE_AT_ONCE]
        yield from read_titles(wikimedia, catalogue, some, by=by, fame=FAME)


def _search(wikimedia: Wikimedia, catalogue: Catalogue, words: str) -> list[str]:
    kinds = "|".join(f"{KIND}={kind}" for kind in TERMS[catalogue.medium].kinds)
    reply = wikimedia.ask(
        WIKIDATA,
        action="query",
        list="search",
        srsearch=f"{words} haswbstatement:{kinds}",
        srlimit=RESULTS,
    )
    with reading():
        return [str(hit["title"]) for hit in reply["query"]["search"]]

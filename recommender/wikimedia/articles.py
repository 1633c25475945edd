"""An item's article on Wikipedia. A wrong picture is worse than none, so in doubt there is none."""

import re
from typing import Any, NamedTuple

import numpy as np

from recommender.catalogue.declared import attributes_of
from recommender.catalogue.titles import name_keys
from recommender.catalogue.twins import makers_of, name_words
from recommender.models import Attribute, Item, Medium
from recommender.places.countries import COUNTRY_KEY
from recommender.places.travel import kilometres
from recommender.wikimedia.client import Wikimedia, is_a_picture, reading

Page = dict[str, Any]

RESULTS = 6
# Only some widths are served.
POSTER_WIDTH, PHOTOGRAPH_WIDTH = 500, 960
# A region's article puts its middle elsewhere than we do.
SAME_PLACE_KM = 150
WIKIDATA_ID = re.compile(r"Q[0-9]{1,15}")
_YEAR = re.compile(r"\b(?:18|19|20)\d\d\b")
# "1975 film by…" is a film, and "1975 film score by…" is not: the last word before these counts.
_AFTER_THE_KIND = re.compile(
    r"\(|[.;] |\.$| (?:(?:co-)?(?:directed|written|created|produced|developed)|by|based|from|of"
    r"|about|starring|that|which|set|in|on|for|with|adapted|released|aired)\b"
)
_KINDS: dict[str, re.Pattern[str]] = {
    Medium.FILM: re.compile(r"\b(film|movie|documentary)$"),
    Medium.SERIES: re.compile(
        r"\b(sitcom|miniseries|docuseries|telenovela|anime series|game show"
        r"|(tv|television|streaming|web|animated|drama|comedy|documentary)\b.*"
        r"\b(series|serial|show|programme|program|drama))$"
    ),
}
_OTHER_KINDS = re.compile(r"\b(film|book|novel|manga|game|comic|radio|stage) (series|drama)$")
_NO_POSTER = re.compile(r"\.svg$|logo|wordmark", re.IGNORECASE)
_PHOTOGRAPH = re.compile(r"\.jpe?g$", re.IGNORECASE)
_NO_VIEW = re.compile(
    r"\b(map|mapa|flag|locator|location|coat of arms|seal|logo|satellite|from space)\b"
    r"|\b(landsat|nasa|iss\d*|sentinel|modis)\b"
)
_AROUND_A_PLACE = re.compile(r"^Mount | National Park$|,.*")


class Article(NamedTuple):
    wikidata_id: str
    # Both are empty if it has no picture worth showing.
    file: str
    url: str


def find_article(wikimedia: Wikimedia, item: Item) -> Article | None:
    medium = item.catalogue.medium
    where = f"{item.year} {medium}" if medium else item.values.get(COUNTRY_KEY, "")
    pages = wikimedia.pages(
        generator="search",
        gsrsearch=search_words(f"{item.title[:200]} {where}"),
        gsrlimit=RESULTS,
        prop="pageimages|extracts|pageprops|description|coordinates",
        pithumbsize=POSTER_WIDTH if medium else PHOTOGRAPH_WIDTH,
        pilicense="any",
        exintro=1,
        explaintext=1,
        ppprop="wikibase_item|disambiguation",
        colimit="max",
    )
    with reading():
        pages = [page for page in pages if "disambiguation" not in page.get("pageprops", {})]
        if item.wikidata_id:
            fitting = [page for page in pages if _id_of(page) == item.wikidata_id]
        else:
            is_about = _is_about_the_title if medium else _is_about_the_place
            fitting = [page for page in pages if _is_named(page, item) and is_about(page, item)]
        if medium and len(fitting) > 1:
            by_its_makers = [page for page in fitting if _names_a_maker(page, item)]
            fitting = by_its_makers if len(by_its_makers) == 1 else []
        found = [
            Article(_id_of(page), *_picture_on(page, is_a_place=not medium)) for page in fitting
        ]
        # Malta's article leads with a flag, but that under its other name, Valletta, does not.
        return max(found, key=lambda article: bool(article.file), default=None)


def search_words(text: str) -> str:
    """Words alone, as the search gives a meaning to "-", "insource:", quotes and a capital OR."""
    return " ".join(re.sub(r"""[-!"#*/:<>?@\\^~|&+(){}\[\]=]""", " ", text.lower()).split())


def without_brackets(page_title: str) -> str:
    return re.sub(r" \([^()]*\)$", "", page_title)


def _id_of(page: Page) -> str:
    found = page.get("pageprops", {}).get("wikibase_item", "")
    return str(found) if WIKIDATA_ID.fullmatch(found) else ""


def _is_named(page: Page, item: Item) -> bool:
    name = without_brackets(page["title"])
    names = [name] if item.catalogue.medium else [name, _AROUND_A_PLACE.sub("", name)]
    return bool(name_keys(names) & name_keys([item.title, *item.aliases]))


def _is_about_the_title(page: Page, item: Item) -> bool:
    opening = page.get("extract", "")
    # What follows "Blade Runner 2049 is a", so that no word or year in a name is read.
    first_words = [*re.split(r" (?:is|was) an? ", opening, maxsplit=1), ""][1]
    description = page.get("description") or first_words
    kind = _AFTER_THE_KIND.split(description.lower())[0].strip(" ,")
    if not _KINDS[item.catalogue.medium].search(kind) or _OTHER_KINDS.search(kind):
        return False
    brackets = page["title"].removeprefix(without_brackets(page["title"]))
    years = [int(year) for year in _YEAR.findall(f"{brackets} {description}")]
    if not item.year:
        return False
    if _names_a_maker(page, item):
        # Sources differ on a premiere and a release. A series' opening has many other years.
        return abs(years[0] - item.year) <= 1 if years else str(item.year) in first_words
    # A film's article always names its director, so there a stranger means a namesake.
    first = [*years, *map(int, _YEAR.findall(first_words))][:1]
    return first == [item.year] and "director" not in item.values


def _names_a_maker(page: Page, item: Item) -> bool:
    text = f"{page.get('description', '')} {page.get('extract', '')}"
    return bool(makers_of(item) & name_words(text))


def _is_about_the_place(page: Page, item: Item) -> bool:
    place = next(a for a in attributes_of(item.catalogue) if a.kind == Attribute.Kind.PLACE)
    points = [[each["lat"], each["lon"]] for each in page.get("coordinates", ())]
    if not (points and place.accepts(ours := item.values.get(place.key))):
        return False
    assert ours is not None
    return bool(kilometres(tuple(ours), np.array(points, dtype=float)).min() <= SAME_PLACE_KM)


def _picture_on(page: Page, *, is_a_place: bool) -> tuple[str, str]:
    """A region's leading picture is often a flag or a map, and a series' a bare logo."""
    file = page.get("pageimage", "").replace("_", " ")
    url = page.get("thumbnail", {}).get("source", "")
    if is_a_place:
        is_wanted = _PHOTOGRAPH.search(file) and not _NO_VIEW.search(file.lower())
    else:
        is_wanted = not _NO_POSTER.search(file)
    is_sound = file and file.isprintable() and "|" not in file and is_a_picture(url)
    return (file, url) if is_wanted and is_sound else ("", "")

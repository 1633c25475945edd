"""Wikidata's genres and languages, such as "romantic comedy film", in the catalogue's words."""

import re
from collections.abc import Sequence

from recommender.catalogue.titles import fold

_WORDS_FOR = {
    "Action": "action|martial arts|superhero|kaiju|wuxia",
    "Adventure": "adventure|swashbuckler",
    "Animation": "animated|animation|anime",
    "Comedy": "comedy|comedic|sitcom|parody|satire|satirical|slapstick|tragicomedy|mockumentary",
    "Crime": "crime|gangster|heist|police|detective",
    "Documentary": "documentary",
    "Drama": "drama|melodrama|tragicomedy|soap opera|telenovela",
    "Family": "family(?! drama)|childrens",
    "Fantasy": "fantasy|fairy tale",
    "Horror": "horror|slasher|zombie|splatter|giallo",
    "Musical": "musical",
    "Mystery": "mystery|whodunit",
    "Noir": "noir",
    "Reality": "reality",
    "Romance": "romance|romantic",
    "Sci-Fi": "science fiction|cyberpunk|space opera|dystopian|time travel",
    "Thriller": "thriller|suspense|spy",
    "War": "war",
    "Western": "western",
}
# These are understood, and hide none of ours.
_OTHER_SUBJECTS = (
    "art|based on|biographical|buddy|christmas|coming of age|epic|flashback|historical|independent"
    "|lgbt|lgbtq|period|political|road|sport|sports|teen"
)
_FOR_ADULTS = "pornographic|pornography|porn|hentai"
_LANGUAGES = {"Standard Chinese": "Mandarin", "Putonghua": "Mandarin", "Hindustani": "Hindi"}
_WITH_VARIETIES = ("English", "Spanish", "Portuguese", "French", "German", "Arabic", "Mandarin")


def genres_in(labels: Sequence[str]) -> list[str]:
    found = (genre for label in labels for genre, w in _WORDS_FOR.items() if _has(label, w))
    return list(dict.fromkeys(found))


def is_understood(label: str) -> bool:
    return bool(genres_in([label])) or _has(label, _OTHER_SUBJECTS)


def is_for_adults(labels: Sequence[str]) -> bool:
    return any(_has(label, _FOR_ADULTS) for label in labels)


def language_named(label: str) -> str:
    """To a dealbreaker, "American English" is English."""
    wider = (name for name in _WITH_VARIETIES if name in label.split() and "Sign" not in label)
    return _LANGUAGES.get(label) or next(wider, label)


def _has(label: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", fold(label)))

"""Countries by the names that people call them."""

from functools import cache

from babel import Locale
from django.conf import settings
from django.utils.translation import get_language

# The attribute in which a catalogue of places names them.
COUNTRY_KEY = "country"
_EVERYDAY = {
    "AE": ("UAE", "Emirates"),
    "BA": ("Bosnia", "Bosnia and Herzegovina"),
    "CZ": ("Czech Republic",),
    "GB": ("UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"),
    "NL": ("Holland",),
    "TR": ("Turkey",),
    "US": ("US", "the US", "USA", "United States of America", "EEUU"),
}


def name_of(code: str) -> str:
    """In the reader's language."""
    return str(_names(get_language() or "en").get(code, code))


def names_of(code: str) -> list[str]:
    languages = (*dict(settings.LANGUAGES), "de", "fr")
    written = (_names(language).get(code, code) for language in languages)
    return [code, *written, *_EVERYDAY.get(code, ())]


@cache
def codes_by_name() -> dict[str, str]:
    return {name: code for code in _names("en") if code.isalpha() for name in names_of(code)}


def everyday_names(english_name: str) -> tuple[str, ...]:
    return _everyday_by_name().get(english_name, ())


@cache
def _everyday_by_name() -> dict[str, tuple[str, ...]]:
    return {_names("en")[code]: names for code, names in _EVERYDAY.items()}


@cache
def _names(language: str) -> dict[str, str]:
    return dict(Locale.parse(language, sep="-").territories)

"""Catalogues store their words in English, and they are translated as they are shown."""

from django.utils.translation import pgettext

CONTEXT = "catalogue"


def translated(word: str) -> str:
    """A word that no starter catalogue has comes back as it is."""
    return pgettext(CONTEXT, word)

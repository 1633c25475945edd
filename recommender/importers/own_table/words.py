"""How a group would ask for less or more of a column of numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.catalogue.titles import clipped
from recommender.models import Attribute

_LONGEST_LABEL = 22


class Words(NamedTuple):
    less: str
    more: str
    preferred: int | None = None


def give_words(attribute: Attribute, earlier: Sequence[Attribute]) -> None:
    """Only the first price is "cheaper". The next is "lower deposit", so no wish is ambiguous."""
    words = _natural_words(attribute)
    if words is None or words.less in {other.less_word for other in earlier}:
        words = _plain_words(attribute)._replace(preferred=words.preferred if words else None)
    attribute.less_word, attribute.more_word, attribute.preferred = words


def _natural_words(attribute: Attribute) -> Words | None:
    match attribute.shown_as:
        case Attribute.ShownAs.MONEY:
            return Words(_("cheaper"), _("pricier"), -1)
        case Attribute.ShownAs.YEAR:
            return Words(_("older"), _("newer"))
        case Attribute.ShownAs.YES_NO:
            return None
    by_clue = {
        r"m²|ft²|sq ?ft|size|area|tamaño|superficie": Words(_("smaller"), _("bigger"), 1),
        r"length|height|width|depth|altitude|elevation": None,
        r"m|km|miles|mi|distance|walk|drive|to|distancia": Words(_("nearer"), _("further"), -1),
        r"rating|score|stars": Words(_("lower rated"), _("better rated"), 1),
        r"kg|g|weight": Words(_("lighter"), _("heavier")),
    }
    text = f"{attribute.label} {attribute.unit}".lower()
    words = next((w for clue, w in by_clue.items() if re.search(rf"\b({clue})\b", text)), None)
    if words is None and attribute.shown_as == Attribute.ShownAs.DURATION:
        return Words(_("shorter"), _("longer"), -1)
    return words


def _plain_words(attribute: Attribute) -> Words:
    label = clipped(attribute.label.lower(), _LONGEST_LABEL)
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        return Words(_("without %s") % label, _("with %s") % label)
    if label.endswith("s"):
        return Words(_("fewer %s") % label, _("more %s") % label)
    return Words(_("lower %s") % label, _("higher %s") % label)

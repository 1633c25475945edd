"""An item's weakest point, found and worded in the same way for every card."""

from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from recommender.catalogue.facts import month_name, month_runs
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.models.attributes import MONTHS, SCALE_MARKED, SCALE_MIDDLE
from recommender.negotiation.columns import known, measure, per_shelf
from recommender.negotiation.critiques.aims import word_for

# A value is a drawback when at least this share of the offered items do better.
OUTDONE = 0.8


def main_drawback(shelf: Shelf, position: int, month: int | None = None) -> str:
    """Where it trails the most items, in the decision's month if there is one. May be empty."""
    return _main_drawback(shelf, position, month, get_language()) if position < len(shelf) else ""


@per_shelf
def _main_drawback(shelf: Shelf, position: int, month: int | None, language: str | None) -> str:
    found = [_drawback(shelf, attribute, position, month) for attribute in shelf.attributes]
    return max(filter(None, found), key=lambda drawback: drawback[0], default=(0, ""))[1]


def _drawback(
    shelf: Shelf, attribute: Attribute, position: int, month: int | None
) -> tuple[float, str] | None:
    direction, values = attribute.usual_direction, measure(shelf, attribute.key, month)
    if not direction or values is None or not len(others := known(values[shelf.offered])):
        return None
    if attribute.is_a_scale and direction * (SCALE_MIDDLE - values[position]) < SCALE_MARKED:
        return None
    outdone = float((direction * (others - values[position]) > 0).mean())
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        # Something unwanted that is simply so is worth saying, however common.
        text = _unwanted(shelf, attribute, position, month) if outdone else ""
        return (max(outdone, OUTDONE), text) if text else None
    word = word_for(shelf, attribute.key, -direction)
    text = attribute.say(attribute.drawback) or (word and _("%s than most") % capfirst(word))
    return (outdone, text) if text and outdone >= OUTDONE else None


def _unwanted(shelf: Shelf, attribute: Attribute, position: int, month: int | None) -> str:
    wanted = attribute.usual_direction > 0
    plain = (_("%s: no") if wanted else _("%s: yes")) % attribute.shown_label
    text = attribute.say(attribute.drawback) or plain
    if attribute.key not in shelf.monthly:
        return text
    marked = [bool(value) != wanted for value in shelf.monthly[attribute.key][position]]
    if not any(marked):
        return ""
    months = _months(marked, month)
    return text.replace("{months}", months) if "{months}" in text else f"{text} {months}"


def _months(marked: list[bool], month: int | None) -> str:
    if all(marked):
        return _("all year")
    start, end = max(month_runs(marked), key=lambda run: (run[1] - run[0]) % MONTHS)
    if month or start == end:
        return _("in %s") % month_name(month - 1 if month else start)
    return _("from %(start)s to %(end)s") % {"start": month_name(start), "end": month_name(end)}

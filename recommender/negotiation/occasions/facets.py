"""What can be said of an occasion. A catalogue asks for those that its attributes respond to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

MONTH = "month"


class Facet(NamedTuple):
    key: str
    label: Any
    choices: Mapping[str, Any]
    """Labels by key. All labels are lazy translations."""


FACETS = {
    facet.key: facet
    for facet in (
        Facet(
            "company",
            _("Company"),
            {
                "friends": _("With friends"),
                "partner": _("As a couple"),
                "family": _("With family"),
                "children": _("With children"),
            },
        ),
        Facet("place", _("Place"), {"home": _("At home"), "out": _("Going out")}),
        Facet("day", _("Day"), {"weekday": _("On a weekday"), "weekend": _("At the weekend")}),
        Facet(
            "mood",
            _("Mood"),
            {
                "cosy": _("Feeling cosy"),
                "laugh": _("Up for a laugh"),
                "thrill": _("After a thrill"),
                "think": _("Feeling thoughtful"),
            },
        ),
        Facet(MONTH, _("Month"), {str(number): name for number, name in MONTHS.items()}),
    )
}

"""Options that are numbers."""

from django.utils.translation import gettext_lazy as _

from groups.models import Decision, Option
from groups.presets import MEDIAN, preset
from groups.ranking.median import Middle, middle_of
from groups.ranking.tally import Tally
from groups.shapes.one import PickOne
from recommender.amounts.names import comparable_numbers
from recommender.catalogue.facts import format_amount


@preset
class HowMuch(PickOne):
    slug = "how-much"
    emoji = "⚖️"
    label = _("How long, how much")
    hint = _("Meet in the middle on a number")
    question = _("How many nights?")
    place = 30
    asks = ("options",)
    rule = MEDIAN

    def readings(self, option: Option, decision: Decision) -> tuple[str, ...]:
        read = comparable_numbers([option.title]) or []
        return tuple(format_amount(amount.value, amount.unit) for amount in read if amount.unit)

    def counts_by(self, rule: str) -> bool:
        return True

    def middle(self, tally: Tally) -> Middle | None:
        return middle_of(tally.lineup, tally.forecast, tally.eligible)

"""Options that are numbers."""

from groups.models import Option
from groups.shapes.one import PickOne
from recommender.amounts.names import comparable_numbers
from recommender.catalogue.facts import format_amount


class HowMuch(PickOne):
    def _readings(self, option: Option) -> tuple[str, ...]:
        read = comparable_numbers([option.title]) or []
        return tuple(format_amount(amount.value, amount.unit) for amount in read if amount.unit)

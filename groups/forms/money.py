"""An amount of money as typed, beside a control for its currency."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from babel.numbers import get_currency_name
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from recommender.amounts import rates
from recommender.amounts.currencies import code_of, is_in_doubt
from recommender.amounts.numerals import likeliest, tidy
from recommender.importers.own_table.amounts import parse_cell
from recommender.negotiation.tokens import MAX_NUMBER

_CEILING = re.compile(
    r"^(?:[<≤]=?|under|up to|max\.?|at most|hasta|menos de|máximo)\s*", re.IGNORECASE
)
_THOUSANDS = re.compile(r"(?<=\d) ?(?:grand|mil)\b", re.IGNORECASE)


class Money(NamedTuple):
    amount: float
    code: str
    # Whatever followed it, such as "a day".
    words: str


class CurrencyField(forms.ChoiceField):
    def __init__(self, codes: Iterable[str], **options: Any) -> None:
        language = get_language()
        named = [(code, f"{code} · {get_currency_name(code, locale=language)}") for code in codes]
        super().__init__(choices=[("", _("Currency")), *named], required=False, **options)
        self.widget.attrs["aria-label"] = _("Currency")


def money_in(text: str, usual: str) -> Money:
    """In the currency that it names, or else the `usual` one."""
    text = _THOUSANDS.sub("k", _CEILING.sub("", text))
    cell = parse_cell(text, money=True)
    amount = None if cell is None or cell.low else likeliest(cell.digits)
    if cell is None or amount is None or not 0 <= amount <= MAX_NUMBER:
        raise ValidationError(_("Type one amount in figures, such as 120."))
    code = code_of(text, usual) if cell.currency else usual
    if not code or is_in_doubt(text, usual):
        raise ValidationError(_("Which currency is that? Choose it, or type its code: 120 USD."))
    return Money(tidy(round(amount, 2)), code, cell.unit)


def unread_words(words: str) -> ValidationError:
    problem = _("We cannot tell what “%s” does to the amount. Type the whole amount in figures.")
    return ValidationError(problem % words)


def require_rate(source: str, target: str) -> None:
    if not rates.can_convert(source, target):
        lacking = target if source in rates.codes() else source
        said = {"currency": get_currency_name(lacking, locale=get_language()), "code": target}
        raise ValidationError(
            _("We have no rate for the %(currency)s. Give the amount in %(code)s.") % said
        )

import re
from random import Random

import pytest
from babel.numbers import format_currency
from babel.units import format_unit
from django.utils import translation

from groups.state.measures import reading_of as price_of
from recommender.amounts import MINUTES, amounts_in
from recommender.amounts.currencies import currency_named
from recommender.amounts.names import comparable_numbers, proposed_slot_length, slot_length
from recommender.amounts.rates import rate
from recommender.catalogue.facts import format_amount

LENGTHS = {
    90: [
        *("1h30", "1H30", "(1 h 30 min)", "1.5 hours", "1,5h", "90 min", "1:30 h", "1h30 €45"),
        *("1 hour and 30 minutes", "1 h 30 €45", "1h 30m", "1½ h", "an hour and a half"),
        *("one and a half hours", "hora y media", "1 hora y 30 minutos", "una hora y media"),
        *("1 1/2 hours", "60-90 min", "ninety minutes", "1 hr, 30 mins", "1h-1h30"),
    ],
    120: [
        "2 horas",
        "2h 12,50 €",
        "2h 30€",
        "two hours",
        "1 to 2 hours",
        "1-2h 20-30€",
        "- 2h",
        "2h 12€50",
    ],
    30: ["half an hour", "media hora", "½ h", "0.5 h", "30mins"],
    None: [
        *("400 m", "101", "", "£1.2m", "20h", "at 8h", "12:30", "1 h or bus 20 min", "all day"),
        *("2h 30 + 5€ parking", "2 x 45 min", "3 sessions of 1h", "45 min each way", "2h+"),
        *(
            "twenty five minutes",
            "2 days 3 h",
            "at least 2h",
            "1h/2h",
            "2.45 hrs",
            "1.30h",
            "2h 12 € 50",
            "each way 45 min",
        ),
    ],
}
PRICES = {
    (15, "€"): ["3 €15", "3 € 15", "3 15€", "3 - €15", "EUR 15", "15 euros", "€10-15", "15,- €"],
    (45, "€"): ["1h30 €45", "45€ 1h30", "1h30 45 €", "(2 h, €45)"],
    (12.5, "€"): ["2h 12,50 €", "€12.5", "12€50", "2h 12€50"],
    (1150.32, "€"): ["1.150,32 €", "€1,150.32", "1 150,32 €"],
    (1200, "€"): ["€1.2k", "1,2k €", "€1,200", "1.200 €", "1 200 euros", "€1200,00"],
    (1_200_000, "£"): ["£1.2m", "£1.2 million", "1,2 millones de libras"],
    (1200, "CHF"): ["CHF 1'200", "Fr. 1’200.–", "1200 chf"],
    (120_000, "₹"): ["₹1,20,000", "Rs. 120000"],
    (100, "CAD"): ["100 CAD", "C$100", "$100 CAD", "$100"],
    (5000, "CLP"): ["$5.000", "5000 pesos"],
    (round(20 * rate("GBP", "EUR"), 2), "€"): ["£20", "20 quid"],
    (0, "€"): ["free", "(Free) 2 h", "free 1h", "gratis", "€0"],
    (None, "€"): [
        *("Free", "gluten-free", ", free parking", "$15", "900 CLP", "€15, children €8", "1.2.3 €"),
        *("13 120 €", "3h €20 per hour", "1h 2x25€", "2h 30 + 5€ parking", "from €12", "€9+"),
        *("€10 pp", "per hour €20", "4 tickets €15", "€20/h", "€20 an hour", "€5 deposit"),
    ],
}
LOCALES = ["en_US", "en_GB", "en_IN", "es_ES", "es_MX", "de_DE", "de_CH", "fr_FR", "pt_BR", "nl_NL"]
LOCALES += ["it_IT", "pl_PL", "sv_SE"]
TITLES = ["Zoo ", "Toy Story 3 ", "Room 101, ", "Boat 2h ", "1917: "]


def length_of(name):
    return price_of(name, MINUTES)


@pytest.mark.parametrize("minutes", LENGTHS)
def test_a_length_reads_the_same_however_it_is_typed(minutes):
    names = LENGTHS[minutes]
    assert {name: length_of(f"Zoo {name}") for name in names} == dict.fromkeys(names, minutes)


@pytest.mark.parametrize(("price", "currency"), PRICES)
def test_a_price_reads_the_same_however_it_is_typed(price, currency):
    names = PRICES[price, currency]
    assert {name: price_of(f"Zoo {name}", currency) for name in names} == dict.fromkeys(
        names, price
    )


def test_in_a_slot_whatever_could_be_a_time_of_day_is_no_length():
    slots = {"Fri 8 Jan 20h": None, "Sat 10h": None, "So 9:30 h": None, "9h-12h": None}
    slots |= {"5. March": None, "Saturday, 4 h": 240, "Sun 8 hours": 480, "Sat 10h, 3h": 180}

    assert {name: slot_length(name) for name in slots} == slots


def test_a_slot_from_one_time_to_another_is_offered_that_length():
    slots = {"Sat 2-5pm": 180, "Sat 10am to 2 p.m.": 240, "Sun 10-12:30": 150, "9:00-21:30": 750}
    slots |= {"Fri 22:00–01:00": 180, "Oct 12-13": None, "9am-5pm (1h off)": None, "8am-9pm": 780}

    assert {name: proposed_slot_length(name) for name in slots} == slots


@pytest.mark.parametrize("locale", LOCALES)
def test_any_price_comes_back_as_its_locale_writes_it(locale):
    rng = Random(locale)
    for _ in range(200):
        code, title = rng.choice(["EUR", "GBP", "CHF", "USD"]), rng.choice(TITLES)
        price = rng.randrange(10 ** rng.randint(1, 9)) / 100
        name = title + format_currency(price, code, locale=locale)

        # "Toy Story 3 835,45 €" may as well cost 3,835.45.
        in_doubt = re.search(r"3 \d{3}\D", name)
        assert price_of(name, currency_named(code)) in (price, None if in_doubt else price), name


@pytest.mark.parametrize("locale", ["en_US", "en_GB", "es_ES", "es_MX"])
@pytest.mark.parametrize("width", ["long", "short"])
def test_any_length_comes_back_as_its_locale_writes_it(locale, width):
    rng = Random(locale)
    for _ in range(100):
        hours, minutes = rng.randrange(12), rng.randint(1, 59)
        parts = {"duration-hour": hours, "duration-minute": minutes}
        words = [format_unit(n, unit, width, locale=locale) for unit, n in parts.items() if n]
        name = "Toy Story 3 " + " ".join(words)

        assert length_of(name) == 60 * hours + minutes, name


@pytest.mark.parametrize("language", ["en", "es"])
def test_what_we_show_reads_back_as_itself(language):
    rng = Random(language)
    for _ in range(200):
        unit = rng.choice([MINUTES, "€", "$", "CHF"])
        value = rng.randint(1, 3000) if unit == MINUTES else rng.randrange(10**8) / 100
        with translation.override(language):
            shown = format_amount(value, unit)

        assert [(a.value, a.unit) for a in amounts_in(shown)] == [(value, unit)], shown


@pytest.mark.parametrize(
    ("names", "numbers"),
    [
        (["1 night", "3 nights", "5"], [1, 3, 5]),
        (["90 min", "2 h"], [90, 120]),
        (["€900", "€1.2k", "1.150,32 €", "free"], [900, 1200, 1150.32, 0]),
        (["-10", "10", "1.5"], [-10, 10, 1.5]),
        (["5 days", "1 week"], None),
        (["€5", "$6"], None),
        (["90 min", "2"], None),
        (["Basic", "3"], None),
    ],
)
def test_only_numbers_in_one_unit_have_a_middle(names, numbers):
    found = comparable_numbers(names)
    assert (found and [amount.value for amount in found]) == numbers

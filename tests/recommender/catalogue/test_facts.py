import numpy as np
import pytest

from recommender.catalogue.facts import Fact, facts, format_value
from recommender.models import Attribute


def months(*marked):
    return [int(month in marked) for month in range(1, 13)]


@pytest.mark.parametrize(
    ("kind", "shown_as", "unit", "value", "text"),
    [
        ("number", "duration", "", 112, "1 h 52"),
        ("number", "duration", "", 125, "2 h 05"),
        ("number", "duration", "", np.float64(120), "2 h"),
        ("number", "duration", "", 45, "45 min"),
        ("number", "money", "€ a day", 80, "about €80 a day"),
        ("number", "money", "CHF", 1200.0, "about CHF 1,200"),
        ("number", "money", "€", 1095.5, "about €1,095.50"),
        ("number", "age", "", 12, "12+"),
        ("number", "age", "", 0, "all ages"),
        ("number", "year", "", 2021.0, "2021"),
        ("number", "plain", "km", 2.345678, "2.35 km"),
        ("number", "yes_no", "", 0, "no"),
        ("choice", "plain", "", "French", "French"),
        ("tags", "plain", "", ["Comedy", "Drama"], "Comedy, Drama"),
        ("monthly", "plain", "°C", [-3, *[10] * 10, 24], "-3 to 24 °C"),
        ("monthly", "plain", "°C", [30] * 12, "30 °C"),
        ("monthly", "plain", "°C", 24, "24 °C"),
        ("monthly", "yes_no", "", months(1, 2, 6, 11, 12), "Jun, Nov to Feb"),
        ("monthly", "yes_no", "", [1] * 12, "all year"),
        ("place", "plain", "", [-33.92, 18.42], "33.92°S, 18.42°E"),
    ],
)
def test_values_are_worded_as_declared(kind, shown_as, unit, value, text):
    assert format_value(Attribute(kind=kind, shown_as=shown_as, unit=unit), value) == text


def test_a_card_leaves_out_what_is_unknown_hidden_empty_or_of_another_kind():
    attributes = [
        Attribute(key="age", label="Age", kind="number", shown_as="age"),
        Attribute(key="unknown", kind="number"),
        Attribute(key="hidden", kind="number", on_card=False),
        Attribute(key="wet", kind="monthly", shown_as="yes_no"),
        Attribute(key="changed", kind="monthly"),
    ]
    values = {"age": 0, "hidden": 3, "wet": months(), "changed": "once a choice"}
    assert facts(attributes, values) == [Fact("age", "Age", "all ages")]


@pytest.mark.parametrize(
    ("shown_as", "unit", "value", "text"),
    [
        ("yes_no", "", 1, "Pool"),
        ("yes_no", "", 0, "no pool"),
        ("plain", "", 3, "Pool 3"),
        ("plain", "km", 3, "Pool 3 km"),
        ("plain", "m²", 3, "3 m²"),
    ],
)
def test_a_card_names_a_fact_that_would_not_speak_for_itself(shown_as, unit, value, text):
    pool = Attribute(key="pool", label="Pool", kind="number", shown_as=shown_as, unit=unit)
    assert facts([pool], {"pool": value}) == [Fact("pool", "Pool", text)]

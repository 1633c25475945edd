import json

import numpy as np
import pytest

from recommender.negotiation.limits.checking import check, contradiction
from recommender.negotiation.limits.chips import usual_limits
from recommender.negotiation.limits.conditions import (
    Condition,
    Test,
    is_money,
    parse_condition,
    validated,
)
from recommender.negotiation.setting import Setting
from recommender.negotiation.wording import describe_condition
from tests.recommender.negotiation.samples import (
    BERLIN,
    at_least,
    at_most,
    marked,
    only,
    position_of,
    without,
)


@pytest.mark.parametrize(
    ("condition", "fails", "unknown"),
    [
        (at_most("rent", 950), [3, 4], [5]),
        (at_least("balcony", 1), [0, 2], [4, 5]),
        (without("extras", "lift"), [0, 2, 4], [5]),
        (only("extras", "garden"), [0, 1, 2], [5]),
        (only("area", "Docks", "Hill"), [2, 3], [5]),
        (Condition(Test.NEW), [1], []),
    ],
)
def test_an_unknown_value_is_unchecked_and_never_fails(flats, condition, fails, unknown):
    checked = check(flats, condition, Setting(seen=np.arange(6) == 1))
    assert (marked(checked.fails), marked(checked.unknown)) == (fails, unknown)


def test_a_month_is_the_limits_own_then_the_decisions_then_any(places):
    def fails(own, decisions):
        checked = check(places, at_least("highs", 22, month=own), Setting(decisions))
        return checked.fails[position_of(places, "Innsbruck")]

    assert [fails(1, 7), fails(7, 1), fails(None, 1), fails(None, None)] == [
        True,
        False,
        True,
        False,
    ]


def test_distance_is_from_the_home_in_the_limit(places):
    innsbruck = position_of(places, "Innsbruck")
    limits = [at_most("place", km, home=BERLIN) for km in (590, 610)]
    assert [check(places, c, Setting()).fails[innsbruck] for c in limits] == [True, False]


@pytest.mark.parametrize(
    "gone",
    [at_most("gone", 1), only("rent", "x"), at_most("area", 1), at_most("rent", 1, home=BERLIN)],
)
def test_a_limit_whose_attribute_has_gone_is_harmless(flats, gone):
    assert [marked(mask) for mask in check(flats, gone, Setting())] == [[], []]
    assert describe_condition(flats, gone) == "A limit that no longer applies"
    assert contradiction(flats, [gone], at_least("rent", 800)) is None


def chips(shelf, setting, home=None):
    return {
        row.label: [describe_condition(shelf, condition) for condition in row.conditions]
        for row in usual_limits(shelf, setting, home)
    }


def test_declared_chips(films, places):
    assert chips(films, Setting()) == {
        "Year": ["1990 or later", "2010 or later"],
        "Length": ["1 h 30 or less", "2 h or less"],
        "Genres": ["No Horror", "No War", "No Musical", "No Romance"],
        "Age rating": ["Fine for age 7", "Fine for age 12", "Fine for age 15"],
        "Language": ["Only English"],
        "Violence and gore": ["Hardly any violence", "Nothing brutal"],
        "Fright": ["Nothing scary"],
        "Sex and nudity": ["Hardly any sex"],
        "Sequel": ["No sequels"],
        "Novelty": ["New to everyone"],
    }
    assert chips(places, Setting(5))["Location"] == []
    assert chips(places, Setting(5), BERLIN)["Location"][0] == "Within 1,000 km of Berlin"


def test_chips_are_derived_where_none_are_declared(flats):
    assert chips(flats, Setting()) == {
        "Rent": ["Up to £800 a month", "Up to £1,000 a month", "Up to £1,200 a month"],
        "Size": ["Size at least 45 m²", "Size at least 60 m²", "Size at least 75 m²"],
        "Rooms": ["Rooms at least 2", "Rooms up to 2"],
        "Area": ["Not Docks", "Not Old Town", "Not Hill"],
        "Balcony": ["Balcony: yes", "Balcony: no"],
        "Extras": ["No lift", "No garden"],
        "Novelty": ["New to everyone"],
    }


def test_every_chip_survives_storage_and_a_button(films, places, flats):
    for shelf in (films, places, flats):
        for row in usual_limits(shelf, Setting(5), BERLIN):
            for condition in row.conditions:
                stored = Condition.from_json(json.loads(json.dumps(condition.to_json())))
                assert {stored, parse_condition(shelf, condition.token)} == {condition}


def test_a_budget_is_money_and_is_kept_exactly(flats):
    budgets = [validated(flats, at_most("rent", amount)) for amount in (799, 1450, 1199.5)]
    assert [budget.amount for budget in budgets] == [799, 1450, 1199.5]
    assert [is_money(flats, c) for c in (budgets[0], at_most("size", 5))] == [True, False]


@pytest.mark.parametrize(
    "token",
    [
        "", "null", "[]", "7", "[" * 800, "x" * 5000, '{"test":"sort"}', '{"test":"new","x":1}',
        '{"test":"max","key":["highs"],"amount":1}',
        '{"test":"max","key":"highs"}',
        '{"test":"max","key":"highs","amount":NaN}',
        '{"test":"max","key":"highs","amount":"3"}',
        '{"test":"max","key":"highs","amount":3,"month":13}',
        '{"test":"max","key":"daily_cost","amount":-3}',
        '{"test":"max","key":"place","amount":3}',
        '{"test":"max","key":"place","amount":3,"home":{"name":"X","latitude":91,"longitude":0}}',
        '{"test":"not","key":"themes"}',
        '{"test":"not","key":"themes","names":[["beach"]]}',
        '{"test":"not","key":"themes","names":["moon"]}',
    ],
)  # fmt: skip
def test_anything_else_on_a_button_is_refused(places, token):
    with pytest.raises(ValueError, match=r"not on offer|limit"):
        parse_condition(places, token)


@pytest.mark.parametrize(
    ("old", "new", "clash"),
    [
        (at_most("size", 10), at_least("size", 200), True),
        (at_most("size", 60), at_least("size", 60), False),
        (at_most("size", 30), at_most("size", 90), False),
        (only("extras", "lift"), without("extras", "lift"), True),
        (only("area", "Docks"), only("area", "Hill"), True),
        (only("extras", "lift"), only("extras", "garden"), False),
        (only("area", "Docks"), at_least("size", 90), False),
    ],
)
def test_a_members_own_impossible_pair_is_caught(flats, old, new, clash):
    assert contradiction(flats, [at_least("rooms", 1), old], new) == (old if clash else None)


def test_hot_and_cold_clash_only_in_one_month(places):
    hot, cold = at_least("highs", 25), at_most("highs", 5)
    assert [contradiction(places, [hot], cold, Setting(m)) for m in (None, 5)] == [None, hot]

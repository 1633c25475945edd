import random
from itertools import combinations

import numpy as np
import pytest

from recommender.negotiation.limits.checking import check
from recommender.negotiation.limits.chips import usual_limits
from recommender.negotiation.limits.conditions import Condition, Test, validated
from recommender.negotiation.limits.repairs import Demand, conflicts, repairs
from recommender.negotiation.setting import Setting
from recommender.negotiation.wording import describe_easing
from tests.recommender.negotiation.samples import BERLIN, at_least, at_most, marked, only, without

KNOWN = np.arange(6) < 5


def offers(shelf, limits, want=1, **more):
    return [
        ([describe_easing(shelf, limits[i][1], eased) for i, eased in r.easings], marked(r.opens))
        for r in repairs(shelf, limits, KNOWN, Setting(), want, **more)
    ]


def test_the_gentler_repair_comes_first_and_a_decline_moves_on(flats):
    budget, room = at_most("rent", 800), at_least("size", 50)
    limits = [Demand("ann", budget), Demand("bo", room), Demand("cy", without("area", "Hill"))]
    smaller, dearer = (["Size down to 45 m²"], [1]), (["£200 more a month"], [2])
    assert conflicts(flats, limits, KNOWN, Setting()) == [(0, 1)]
    assert offers(flats, limits) == [smaller, dearer]
    assert offers(flats, limits, conceded={"bo": 1}) == [dearer, smaller]
    assert offers(flats, [Demand("ann", budget), Demand("bo", room, firm=True)]) == [dearer]
    assert offers(flats, [Demand("ann", budget, True), Demand("bo", room, True)]) == []


def test_two_who_each_give_once_come_before_one_who_gives_twice(flats):
    limits = [
        Demand("ann", at_most("rent", 800)),
        Demand("ann", at_most("rooms", 2)),
        Demand("bo", without("area", "Docks")),
        Demand("cy", at_least("size", 70)),
    ]
    found = repairs(flats, limits, KNOWN, Setting(), want=1)
    assert [[easing.index for easing in r.easings] for r in found] == [[0, 3], [2, 3], [0, 1]]


def test_almost_nothing_is_repaired_and_enough_is_left_alone(flats):
    limits = [Demand("ann", at_most("rent", 600))]
    assert offers(flats, limits, want=3) == [(["£400 more a month"], [1, 2])]
    assert offers(flats, limits, want=1) == offers(flats, [], want=9) == []


@pytest.mark.parametrize(
    ("condition", "eased", "words"),
    [
        (at_most("runtime", 90), at_most("runtime", 105), "15 more minutes"),
        (at_least("year", 2010), at_least("year", 2005), "Going back to 2005"),
        (at_most("age_rating", 7), at_most("age_rating", 12), "Allowing 12+"),
        (without("genres", "Horror"), None, "Allowing Horror"),
        (without("genres", "Horror", "War"), without("genres", "War"), "Allowing Horror"),
        (only("genres", "War"), only("genres", "Drama", "War"), "Allowing Drama too"),
        (only("genres", "War"), None, "Dropping “Only War”"),
    ],
)
def test_an_easing_is_worded_by_its_amount(films, condition, eased, words):
    assert describe_easing(films, condition, eased) == words


def random_limits(shelf, setting, rng):
    chips = [c for row in usual_limits(shelf, setting, BERLIN) for c in row.conditions]
    for key, labels in shelf.labels.items():
        for test in (Test.ONLY, Test.WITHOUT):
            names = tuple(rng.sample(labels.names[:6], 2))
            chips.append(validated(shelf, Condition(test, key, names=names)))
    return [Demand(rng.randrange(3), c, rng.random() < 0.2) for c in rng.choices(chips, k=6)]


def fitting(shelf, limits, changes, among, setting):
    conditions = [changes.get(index, limit.condition) for index, limit in enumerate(limits)]
    fails = [check(shelf, condition, setting).fails for condition in conditions if condition]
    return set(marked(among)).difference(*map(marked, fails))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["films", "places", "flats"])
def test_repairs_work_are_minimal_and_none_smaller_exists(request, name):
    shelf, rng = request.getfixturevalue(name), random.Random(2)
    repaired = 0
    for _ in range(60):
        among, seen = (np.array([rng.random() < 0.5 for _ in shelf.item_ids]) for _ in range(2))
        setting = Setting(rng.choice([None, 1, 7]), seen)
        limits = random_limits(shelf, setting, rng)
        before = fitting(shelf, limits, {}, among, setting)
        soft = [index for index, limit in enumerate(limits) if not limit.firm]
        helpful = [
            set(dropped)
            for size in range(len(soft) + 1)
            for dropped in combinations(soft, size)
            if len(before) < 3
            and fitting(shelf, limits, dict.fromkeys(dropped), among, setting) > before
        ]
        found = repairs(shelf, limits, among, setting)
        assert [len(r.easings) for r in found[:1]] == [len(dropped) for dropped in helpful[:1]]
        for repair in found:
            changes = dict(repair.easings)
            after = fitting(shelf, limits, changes, among, setting)
            assert (after > before, after - before) == (True, set(marked(repair.opens)))
            assert [dropped for dropped in helpful if dropped <= set(changes)] == [set(changes)]
            assert all(validated(shelf, eased) == eased for eased in changes.values() if eased)
        repaired += bool(found)
    assert repaired >= 10

import numpy as np
import pytest
from django.core.exceptions import ValidationError

from recommender.negotiation.occasions.shifts import (
    Occasion,
    Past,
    describe_occasion,
    facets,
    occasion_from,
    occasion_shift,
)
from recommender.negotiation.validators import validate_nudges, validate_usual_limits
from tests.recommender.negotiation.samples import marked, position_of

HOME, OUT = (Occasion.from_json({"place": place}) for place in ("home", "out"))


def test_each_catalogue_asks_what_it_responds_to(films, places, flats):
    assert [[facet.key for facet in facets(shelf)] for shelf in (films, places, flats)] == [
        ["company", "place", "day", "mood"],
        ["company", "month"],
        [],
    ]


def test_an_occasion_goes_from_a_form_to_storage_and_words(places):
    occasion = occasion_from(
        places, {"month": "5", "company": "children", "mood": "cosy", "x": "1"}
    )
    assert (occasion.month, describe_occasion(occasion)) == (5, ["With children", "May"])
    assert Occasion.from_json(occasion.to_json()) == occasion
    assert not occasion_from(places, {"month": ""})


@pytest.mark.parametrize("form", [{"month": "13"}, {"month": "May"}, {"company": "cats"}])
def test_an_occasion_that_is_not_on_offer_is_refused(places, form):
    with pytest.raises(ValueError, match="not on offer"):
        occasion_from(places, form)


def shifts(shelf, titles, **said):
    shift = occasion_shift(shelf, Occasion.from_json(said))
    return [round(shift[position_of(shelf, title)], 6) for title in titles]


def test_declared_nudges_move_items_by_at_most_a_step(films, places):
    assert shifts(films, ["Toy Story", "Alien", "Casablanca"], company="children") == [0.4, -1, 0]
    assert shifts(places, ["Chamonix", "Sal"], month="1") == [0.2, 0]
    assert shifts(places, ["Chamonix"], month="7") == [-0.4]
    assert marked(occasion_shift(films, Occasion())) == []


def past_answers(effect, count):
    """Item 0 is liked `effect` more at home. Keen people stay in, and item 1 is simply good."""
    rng = np.random.default_rng(5)
    people, positions = rng.integers(20, size=count), rng.integers(5, size=count)
    at_home = rng.random(count) < np.where(people < 10, 0.8, 0.2)
    steps = 2.5 + (people < 10) + (positions == 1) + effect * (at_home & (positions == 0))
    return Past(positions, steps, people, [HOME if home else OUT for home in at_home])


def test_an_occasions_effect_is_learned_and_shrunk_while_answers_are_few(flats):
    few, many = (occasion_shift(flats, HOME, past_answers(1, count)) for count in (40, 5000))
    assert many[:5] == pytest.approx([0.5, 0, 0, 0, 0], abs=0.08)
    assert 0 < few[0] < 0.15


def test_who_answered_and_what_is_not_taken_for_the_occasion(flats):
    assert occasion_shift(flats, HOME, past_answers(0, 5000)) == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("past", [Past([], [], [], []), Past([0, 1], [5, 1], [1, 1], [OUT, OUT])])
def test_nothing_is_learned_without_a_contrast(flats, past):
    assert (
        marked(occasion_shift(flats, HOME, past)) == marked(occasion_shift(flats, OUT, past)) == []
    )


@pytest.mark.parametrize(
    ("validate", "entries"),
    [
        (validate_usual_limits, {"max": 1}),
        (validate_usual_limits, [{"max": "1"}]),
        (validate_usual_limits, [{"max": 1, "min": 0}]),
        (validate_usual_limits, ["no horror"]),
        (validate_nudges, [{"name": "Horror", "steps": 1}]),
        (validate_nudges, [{"when": "mood:cosy", "name": "Horror", "steps": 3}]),
        (validate_nudges, [{"when": "mood:odd", "name": "Horror", "steps": 1}]),
    ],
)
def test_a_malformed_declaration_is_refused(validate, entries):
    with pytest.raises(ValidationError):
        validate(entries)

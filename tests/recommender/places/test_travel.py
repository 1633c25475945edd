import numpy as np
import pytest

from recommender.negotiation.cities import find_cities
from recommender.places.outlines import is_land
from recommender.places.travel import journeys


def journey(start, end):
    hours, by_air = journeys(
        find_cities(start)[0].point, np.array([find_cities(end)[0].point]), is_hub=True
    )
    return hours.item(), "air" if by_air.item() else "ground"


@pytest.mark.parametrize(
    ("start", "end", "way", "least", "most"),
    [
        ("Leeds", "Edinburgh", "ground", 3, 4.5),
        ("Berlin", "Prague", "ground", 3.5, 4.5),
        ("Nice", "Genoa", "ground", 2, 3),
        ("Copenhagen", "Malmö", "ground", 0.5, 1),
        ("Helsinki", "Tallinn", "ground", 2.5, 4),
        ("Manchester", "Dublin", "air", 3.5, 5),
        ("Rome", "Split", "air", 4, 5),
        ("Toronto", "Lisbon", "air", 10.5, 13),
        ("Auckland", "Honolulu", "air", 12, 15),
    ],
)
def test_known_journeys_come_out_about_right(start, end, way, least, most):
    hours, found = journey(start, end)

    assert (found, least <= hours <= most) == (way, True)


def test_any_two_points_are_a_journey_of_some_half_hours():
    rng = np.random.default_rng(0)
    ends = np.vstack([rng.uniform([-90, -180], [90, 180], (200, 2)), [90, 180], [-90, -180]])

    for start in [*ends[-5:], (-16.8, 179.9)]:
        near = np.array(start) + rng.uniform(-3, 3, (20, 2))
        hours = journeys(tuple(start), np.vstack([ends, near.clip([-90, -180], [90, 180])])).hours
        assert ((hours >= 0.5) & (hours < 40) & (hours % 0.5 == 0)).all()


def test_an_unknown_point_has_no_time():
    assert np.isnan(journeys((50, 0), np.full((1, 2), np.nan)).hours).all()


def test_land_is_told_from_sea_on_both_sides_of_the_date_line():
    land = [(48.9, 2.3), (67, 179), (67, -178), (-85, 0), (39.6, 2.9)]
    sea = [(40, -40), (42, 51), (0, 179.9), (55, 3)]

    assert is_land(*np.array(land + sea, float).T).tolist() == [True] * 5 + [False] * 4

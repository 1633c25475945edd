"""Rough times from door to door, one way. docs/trips.md explains the method.

A point is a latitude and a longitude. An unknown one gives NaN.
"""

from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.places.outlines import is_land

Point = tuple[float, float]

EARTH_RADIUS_KM = 6371
# Speeds are in km/h along the line, and so slower than any vehicle's. The rest are hours.
LAND_SPEED, FERRY_SPEED, AIR_SPEED = 80, 30, 800
SETTING_OFF, BOARDING_A_FERRY = 0.25, 1
TO_THE_AIRPORT, AT_AIRPORTS, TAXIING = 0.75, 2, 0.5
USUAL_TRANSFER = 0.75
LONG_HAUL_KM, CHANGING_PLANES = 4500, (0.5, 3)
SHORTEST_FERRY_KM, SHORTEST_FLIGHT_KM, LONGEST_DRIVE_KM = 15, 150, 900
# Friends would rather share a car or a train than save this little by flying.
WORTH_FLYING = 0.75
# How far a way round a bay may bow out, as a share of the distance.
BOWS = np.array([0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45])
SAMPLES = 40


class Journeys(NamedTuple):
    hours: Floats
    """To the half hour."""
    by_air: Mask


def kilometres(start: Point, ends: Floats) -> Floats:
    """Whole ones, along the great circle."""
    latitudes, longitudes = np.radians(ends).T
    latitude, longitude = np.radians(start)
    across = np.cos(latitudes) * np.cos(latitude) * np.sin((longitudes - longitude) / 2) ** 2
    haversine = np.sin((latitudes - latitude) / 2) ** 2 + across
    return np.asarray(np.round(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))))


def journeys(
    start: Point, ends: Floats, transfers: Floats | None = None, is_hub: Mask | bool = False
) -> Journeys:
    """`transfers` are the hours from a big airport to each end, where they are known.

    A long way off, only a hub is likely to have a direct flight.
    """
    km = kilometres(start, ends)
    onward = USUAL_TRANSFER if transfers is None else np.nan_to_num(transfers, nan=USUAL_TRANSFER)
    air = TO_THE_AIRPORT + AT_AIRPORTS + TAXIING + km / AIR_SPEED + np.maximum(onward, 0)
    air += np.where(is_hub, *CHANGING_PLANES) * (km > LONG_HAUL_KM)
    ground, near = np.full(len(km), np.inf), km <= LONGEST_DRIVE_KM
    ground[near] = _by_ground(start, ends[near], km[near])
    by_air = ~(ground <= air + WORTH_FLYING) & ~(km < SHORTEST_FLIGHT_KM)
    return Journeys(np.maximum((2 * np.where(by_air, air, ground)).round() / 2, 0.5), by_air)


def _by_ground(start: Point, ends: Floats, km: Floats) -> Floats:
    """The quickest of a few arcs, with a ferry wherever one crosses the sea."""
    squeeze = max(np.cos(np.radians(start[0])), 0.01)
    east = ((ends[:, 1] - start[1] + 180) % 360 - 180) * squeeze
    line = east + 1j * (ends[:, 0] - start[0])
    along = (np.arange(SAMPLES) + 0.5) / SAMPLES
    points = line[:, None, None] * (along + 4j * BOWS[:, None] * along * (1 - along))
    steps = km[:, None, None] / SAMPLES * np.hypot(1, 4 * BOWS[:, None] * (1 - 2 * along))
    on_land = is_land(start[0] + points.imag, start[1] + points.real / squeeze)
    land, sea = (steps * on_land).sum(axis=2), (steps * ~on_land).sum(axis=2)
    hours = land / LAND_SPEED + sea / FERRY_SPEED + BOARDING_A_FERRY * (sea > SHORTEST_FERRY_KM)
    return np.asarray(SETTING_OFF + hours.min(axis=1))

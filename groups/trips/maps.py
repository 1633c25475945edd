"""Homes, places and the ways between them, laid out for templates/trips/map.html.

The land is one drawing that browsers keep, so a map is only a view of it and a few marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from groups.ranking.tally import Tally
from recommender.engine.arrays import Floats
from recommender.negotiation.cities import City
from recommender.places.outlines import rings

WIDTH, HEIGHT = 360, 180
MARGIN_X, MARGIN_Y = 45, 30
UNITS_A_DEGREE = 20
# In degrees of latitude: any closer and the coasts show their corners. A lone place gets more.
CLOSEST, AROUND_ONE = 5, 22
LETTER, LINE, GAP = 6.2, 12, 10
ARC = 0.15


class Mark(NamedTuple):
    x: int
    y: int
    name: str
    # Where its name fits, if it does: x, y and an SVG text-anchor.
    label: tuple[int, int, str] | None
    number: int = 0


class Route(NamedTuple):
    path: str
    by_air: bool


@dataclass(frozen=True)
class Map:
    # SVG transforms. There are more than one near 180°.
    lands: tuple[str, ...]
    routes: tuple[Route, ...]
    homes: tuple[Mark, ...]
    places: tuple[Mark, ...]


def map_of(tally: Tally, homes: Sequence[City], positions: Sequence[int]) -> Map | None:
    """Routes lead to the first of the options."""
    if (geography := tally.eligibility.geography) is None:
        return None
    placed = {position: point for position in positions if (point := geography.point(position))}
    if not placed:
        return None
    homes = list(dict.fromkeys(homes))
    spots, lands = _project(np.array([*placed.values(), *(home.point for home in homes)]))
    names = [candidate.title for candidate in tally.lineup.candidates(placed)]
    marks = _labelled(spots, names + [home.name for home in homes])
    routes = [
        _route(spot, spots[0], by_air=bool(geography.journeys(home).by_air[positions[0]]))
        for home, spot in zip(homes, spots[len(placed) :], strict=True)
        if positions[0] in placed
    ]
    numbers = (positions.index(position) + 1 if len(positions) > 1 else 0 for position in placed)
    places = [mark._replace(number=n) for mark, n in zip(marks, numbers, strict=False)]
    return Map(lands, tuple(routes), tuple(marks[len(placed) :]), tuple(places))


@cache
def land_path() -> str:
    parts = []
    for ring in rings():
        points = (ring * [UNITS_A_DEGREE, -UNITS_A_DEGREE]).round().astype(int)
        steps = np.diff(points, axis=0)
        if len(steps := steps[steps.any(axis=1)]) >= 3:
            moves = " ".join(map(str, steps.ravel().tolist())).replace(" -", "-")
            parts.append(f"M{points[0, 0]} {points[0, 1]}l{moves}z")
    return "".join(parts)


def _project(points: Floats) -> tuple[Floats, tuple[str, ...]]:
    """Equirectangular, true at the middle latitude, and cut at the widest gap between them."""
    latitudes, ordered = points[:, 0], np.sort(points[:, 1])
    west = np.roll(ordered, -1)[np.diff(ordered, append=ordered[0] + 360).argmax()]
    longitudes = (points[:, 1] - west) % 360 + west
    x, y = ((values.min() + values.max()) / 2 for values in (longitudes, latitudes))
    squeeze = max(np.cos(np.radians(y)), 0.3)
    tall = max(float(np.ptp(latitudes)), CLOSEST if len(points) > 1 else AROUND_ONE)
    wide = max(float(np.ptp(longitudes) * squeeze), CLOSEST)
    scale = min((HEIGHT - 2 * MARGIN_Y) / tall, (WIDTH - 2 * MARGIN_X) / wide)
    across = scale * squeeze
    spots = np.c_[WIDTH / 2 + (longitudes - x) * across, HEIGHT / 2 - (latitudes - y) * scale]
    stretch = f"{across / UNITS_A_DEGREE:.5f} 0 0 {scale / UNITS_A_DEGREE:.5f}"
    lands = (
        f"matrix({stretch} {WIDTH / 2 + (turn - x) * across:.1f} {HEIGHT / 2 + y * scale:.1f})"
        for turn in (-360, 0, 360)
        if abs(turn - x) < 190 + WIDTH / across
    )
    return spots.round(), tuple(lands)


def _route(start: Floats, end: Floats, *, by_air: bool) -> Route:
    dx, dy = end - start
    bend = (start + end) / 2 + by_air * ARC * np.array([dy, -dx]) * (1 if dx >= 0 else -1)
    return Route("M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bend, *end), by_air)


def _labelled(spots: Floats, names: list[str]) -> list[Mark]:
    """Earlier names choose first. One that would cover a mark or another name is left out."""
    points = spots.astype(int).tolist()
    taken = [(x - 5.0, y - 5.0, 10.0, 10.0) for x, y in points]
    marks = []
    for (x, y), name in zip(points, names, strict=True):
        width, label = len(name) * LETTER, None
        sides = [(GAP, 4, 0), (-GAP, 4, 1), (0, -GAP - 1, 0.5), (0, GAP + 9, 0.5)]
        for dx, dy, share in sides:
            left, top = x + dx - share * width, y + dy - LINE + 2
            if 0 <= left <= WIDTH - width and not any(
                a - width < left < a + w and b - LINE < top < b + h for a, b, w, h in taken
            ):
                label = x + dx, y + dy, {0: "start", 0.5: "middle", 1: "end"}[share]
                taken.append((left, top, width, LINE))
                break
        marks.append(Mark(x, y, name, label))
    return marks

"""Coastlines: Natural Earth's land at 1:50 million (public domain), as TopoJSON by world-atlas."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from scipy import ndimage

from recommender.engine.arrays import Floats, Mask

CELLS_A_DEGREE = 10


def is_land(latitudes: Floats, longitudes: Floats) -> Mask:
    """Or within a cell of it, so that ports, bridges and tunnels count as land."""
    grid = _grid()
    rows = ((latitudes + 90) * CELLS_A_DEGREE).astype(int).clip(0, len(grid) - 1)
    columns = np.floor((longitudes + 180) * CELLS_A_DEGREE).astype(int) % grid.shape[1]
    return np.asarray(grid[rows, columns])


@cache
def rings() -> list[Floats]:
    """Closed, as rows of longitude and latitude. One that crosses 180° carries on past it."""
    topology = json.loads(Path(__file__).with_name("land-50m.json").read_bytes())
    scale, origin = (topology["transform"][key] for key in ("scale", "translate"))
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]
    found = []
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for numbers in polygon:
            ring = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
            ring[:, 0] = np.unwrap(ring[:, 0], period=360)
            ring[:, 0] -= 360 * round(ring[:, 0].mean() / 360)
            if abs(ring[-1, 0] - ring[0, 0]) > 180:
                # Antarctica goes right round, and is closed at the pole.
                ring = np.vstack([ring, [ring[-1, 0], -90], [ring[0, 0], -90], ring[0]])
            found.append(ring)
    return found


@cache
def _grid() -> Mask:
    """A cell is land if an odd number of coasts lie to its west."""
    height, width = 180 * CELLS_A_DEGREE, 360 * CELLS_A_DEGREE
    cells = [(ring + np.array([540, 90])) * CELLS_A_DEGREE for ring in rings()]
    (x0, y0), (x1, y1) = np.vstack([c[:-1] for c in cells]).T, np.vstack([c[1:] for c in cells]).T
    first, last = np.sort(np.ceil([y0 - 0.5, y1 - 0.5]).astype(int), axis=0)
    edges = np.repeat(np.arange(len(first)), last - first)
    rows = first[edges] + np.arange(len(edges)) - np.searchsorted(edges, edges)
    share = (rows + 0.5 - y0[edges]) / (y1 - y0)[edges]
    columns = (x0[edges] + share * (x1 - x0)[edges]).round().astype(int)
    # Three worlds wide, for rings that pass 180° either way.
    crossings = np.zeros((height, 3 * width), dtype=bool)
    np.logical_xor.at(crossings, (rows, columns), True)
    inside = np.logical_xor.accumulate(crossings, axis=1).reshape(height, 3, width).any(axis=1)
    return np.asarray(ndimage.binary_dilation(np.asarray(inside)))

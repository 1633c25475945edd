"""GeoNames' towns of 15,000 people or more (CC BY 4.0), as `make towns` has packed them."""

import json
import re
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.catalogue.titles import fold
from recommender.engine.arrays import Floats, Ints

FILE = Path(__file__).with_name("towns.npz")
# Smaller towns are listed under their local name, and their other names would double the file.
LARGE = 100_000
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}


class Area(NamedTuple):
    """A state or province."""

    country: str
    code: str
    name: str


@dataclass(frozen=True, eq=False)
class Towns:
    """An entry for each town, the biggest first."""

    names: list[str]
    keys: list[str]
    people: list[int]
    points: Floats
    area_numbers: Ints
    areas: list[Area]
    country_names: dict[str, list[str]]
    # Sorted lines of a key and its rows. As strings they would take ten times the memory.
    other_names: bytes
    line_ends: Ints

    def also_called(self, key: str) -> list[int]:
        start = f"{key}\t".encode()
        number = bisect_left(range(len(self.line_ends) - 2), start, key=self._line)
        line = self._line(number)
        return list(map(int, line[len(start) :].split())) if line.startswith(start) else []

    def _line(self, number: int) -> bytes:
        return self.other_names[self.line_ends[number] + 1 : self.line_ends[number + 1]]


def read_towns() -> Towns:
    with np.load(FILE) as packed:
        words, others = json.loads(packed["words"].tobytes()), packed["other_names"]
        return Towns(
            words["names"],
            words["keys"],
            packed["people"].tolist(),
            packed["hundredths"] / 100,
            packed["area_numbers"],
            [Area(*area) for area in words["areas"]],
            words["country_names"],
            others.tobytes(),
            np.flatnonzero(others == ord("\n")),
        )


def town_key(text: str) -> str:
    words = fold(re.sub(r"\b(\w)\.(?=\w\b)", r"\1", text)).split()
    return " ".join(_SHORT_FORMS.get(word, word) for word in words)

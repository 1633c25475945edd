"""Ways out when a group's limits leave nothing, or almost nothing."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Ints, Mask
from recommender.engine.ranking.repairs import Blockers, minimal_blockers, minimal_conflicts
from recommender.negotiation.limits.checking import check
from recommender.negotiation.limits.conditions import Condition
from recommender.negotiation.limits.easing import eased, strain
from recommender.negotiation.setting import Setting

# How much more strain a repair may ask so as to open a further item.
STRETCH = 0.5
# How many equally small repairs are worked out in full for each one that is returned.
TRIED_FOR_EACH = 3

Limits = Sequence[tuple[Hashable, Condition, bool]]


class Demand(NamedTuple):
    owner: Hashable
    condition: Condition
    firm: bool = False
    """Its owner has declined to ease it."""


class Easing(NamedTuple):
    index: int  # type: ignore[assignment]
    eased: Condition | None
    """None drops the limit."""


@dataclass(frozen=True, eq=False)
class Repair:
    easings: tuple[Easing, ...]
    opens: Mask
    """The items that fit afterwards and did not before."""
    strain: float

    @property
    def count(self) -> int:
        return int(self.opens.sum())


def conflicts(
    shelf: Shelf, limits: Limits, among: Mask, setting: Setting, want: int = 1, most: int = 3
) -> list[tuple[int, ...]]:
    """Minimal sets of limits, by index, that leave fewer than `want` items."""
    return minimal_conflicts(_fails(shelf, limits, setting).compress(among, axis=1), want, most)


def repairs(
    shelf: Shelf,
    limits: Limits,
    among: Mask,
    setting: Setting,
    want: int = 3,
    most: int = 5,
    conceded: Mapping[Hashable, int] | None = None,
) -> list[Repair]:
    """Minimal repairs: by fewest limits, least asked of one member, enough opened, least strain.

    `conceded` counts how often each owner has given in already.
    """
    fails = _fails(shelf, limits, setting) & among
    missing = want - int((among & ~fails.any(axis=0)).sum())
    if missing <= 0:
        return []

    def burden(blockers: Blockers) -> list[int]:
        asked = Counter(limits[index][0] for index in blockers.limits)
        totals = (count + (conceded or {}).get(owner, 0) for owner, count in asked.items())
        return sorted(totals, reverse=True)

    found: list[Repair] = []
    firm = np.array([is_firm for _owner, _condition, is_firm in limits], dtype=bool)
    for level in minimal_blockers(fails, firm):
        level.sort(key=lambda blockers: (burden(blockers), -len(blockers.items)))
        tried = [
            (burden(blockers), _repair(shelf, limits, blockers, setting, missing))
            for blockers in level[: TRIED_FOR_EACH * (most - len(found))]
        ]
        tried.sort(key=lambda pair: (pair[0], pair[1].count < missing, pair[1].strain))
        found += [repair for _burden, repair in tried]
        if len(found) >= most:
            break
    return found[:most]


def _fails(shelf: Shelf, limits: Limits, setting: Setting) -> Mask:
    rows = [check(shelf, condition, setting).fails for _owner, condition, _firm in limits]
    return np.array(rows, dtype=bool).reshape(len(limits), len(shelf))


def _repair(
    shelf: Shelf, limits: Limits, blockers: Blockers, setting: Setting, missing: int
) -> Repair:
    """Ease for the nearest item, then for the next nearest while too few are open."""
    conditions = {index: limits[index][1] for index in blockers.limits}
    items = blockers.items
    strains = np.sum([strain(shelf, c, items, setting.month) for c in conditions.values()], axis=0)
    nearest = np.argsort(strains, kind="stable")[:missing]
    nearest = nearest[strains[nearest] <= strains[nearest[0]] + STRETCH]
    for count in range(1, len(nearest) + 1):
        easings = tuple(
            Easing(index, eased(shelf, condition, items[nearest[:count]], setting.month))
            for index, condition in conditions.items()
        )
        opens = _opened(shelf, easings, items, setting)
        if opens.sum() >= missing:
            break
    return Repair(easings, opens, float(strains[nearest[count - 1]]))


def _opened(shelf: Shelf, easings: Sequence[Easing], items: Ints, setting: Setting) -> Mask:
    for easing in easings:
        if easing.eased:
            items = items[~check(shelf, easing.eased, setting).fails[items]]
    opens = np.zeros(len(shelf), dtype=bool)
    opens[items] = True
    return opens

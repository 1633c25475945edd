"""What a shape makes of a tally: options in their places."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from groups.ranking.reasons import Reason

Slot = dict[str, Any]


@dataclass(frozen=True)
class Placed:
    position: int
    reason: Reason
    slot: Slot = field(default_factory=dict)
    # Why it is on a shortlist. templates/room/entry.html has the words.
    role: str = ""


@dataclass(frozen=True)
class Plan:
    placed: list[Placed] = field(default_factory=list)
    notes: list[Reason] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    # Why nothing is placed. templates/shapes/obstacle.html has the words.
    obstacle: str = ""

    @property
    def fingerprint(self) -> str:
        """Sent with "settle", so that a host gets the plan that they saw or none."""
        layout = repr([(placed.position, placed.slot) for placed in self.placed])
        return hashlib.sha256(layout.encode()).hexdigest()[:16]

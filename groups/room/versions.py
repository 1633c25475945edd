from collections.abc import Iterable
from typing import NamedTuple, Self
from uuid import UUID

from groups.models import Decision

_COLUMNS = (
    "version",
    "group__version",
    "group__chat_version",
    "catalogue__revision",
    "catalogue__fetch_batch",
)


class Versions(NamedTuple):
    """Where a room stands. While these stay as they are, so does all that it was read from."""

    decision: int
    group: int
    chat: int
    revision: UUID | None
    fetch_batch: int | None

    @classmethod
    def of(cls, decision: Decision) -> Self:
        catalogue = decision.catalogue.version if decision.catalogue else (None, None)
        return cls(
            decision.version, decision.group.version, decision.group.chat_version, *catalogue
        )

    @classmethod
    def read(cls, keys: Iterable[str]) -> dict[str, Self]:
        """By decision."""
        rows = Decision.objects.filter(key__in=keys).order_by().values_list("key", *_COLUMNS)
        return {key: cls(*versions) for key, *versions in rows}

    @property
    def catalogue(self) -> tuple[UUID | None, int | None]:
        return self.revision, self.fetch_batch

    def covers(self, other: Self) -> bool:
        counters = zip(self[:3], other[:3], strict=True)
        return self.catalogue == other.catalogue and all(own >= theirs for own, theirs in counters)

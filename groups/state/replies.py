"""Members' answers and skips, as plain values."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from groups.models import Answer, Decision
from groups.models.decisions import ref_of


class Reply(NamedTuple):
    """An answer, or a skip when there is no step. Replies sort by age."""

    given: datetime
    pk: int
    version: int
    member_id: int
    # Set if it is sealed.
    owner_id: int | None
    option_id: int
    item_id: int | None
    round_id: int
    step: float | None
    scores: dict[str, int]

    @classmethod
    def of(cls, answer: Answer) -> "Reply":
        known = {name: getattr(answer, name) for name in cls._fields if name != "item_id"}
        return cls(item_id=answer.option.item_id, **known)

    @property
    def ref(self) -> str:
        return ref_of(self.option_id, self.item_id)

    def is_outdated(self, decision: Decision) -> bool:
        """It still counts, but its card is dealt again."""
        return bool(self.step and decision.asked_again and self.given < decision.asked_again)


def read_replies(decision: Decision, **which: object) -> list[Reply]:
    answers = Answer.objects.filter(round__decision=decision.pk, **which)
    columns = ("option__item" if name == "item_id" else name for name in Reply._fields)
    return [Reply(*row) for row in answers.values_list(*columns)]


def merged(earlier: Iterable[Reply], later: list[Reply]) -> list[Reply]:
    """Oldest first. An answer that was given again takes the place of the first."""
    replaced = {reply.pk for reply in later}
    return sorted([*(reply for reply in earlier if reply.pk not in replaced), *later])

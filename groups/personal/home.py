"""Where someone who has been here before goes on from."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from groups.models import Decision, Member

NAMED = 4
# After this long with no sign of life, an unsettled decision is no longer tonight's.
TONIGHT = timedelta(hours=12)


@dataclass(frozen=True)
class Return:
    seat: Member
    friends: list[str]
    more_friends: int
    latest: Decision
    is_under_way: bool


def return_to(seats: list[Member]) -> Return | None:
    """Their most recent group that has anyone else in it."""
    open_seats = [seat for seat in seats if not seat.group.closed]
    with_company = (s for s in open_seats if s.group.members.seated().count() > 1)
    if (seat := next(with_company, None)) is None:
        return None
    names = list(seat.group.members.seated().exclude(pk=seat.pk).values_list("name", flat=True))
    latest = seat.group.decisions.with_rooms().latest("pk")
    is_live = latest.deadline is not None or timezone.now() - seat.group.last_active < TONIGHT
    more = max(len(names) - NAMED, 0)
    return Return(seat, names[:NAMED], more, latest, is_live and not latest.settled)

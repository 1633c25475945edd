from dataclasses import dataclass

from groups.models import MarkedDays, Member
from groups.ranking.limits import OwnLimits
from groups.state.history import History
from groups.state.replies import Reply
from groups.trips.travellers import Traveller
from recommender.negotiation.favourites import Named


@dataclass(frozen=True)
class Viewer:
    """One member, with what they alone may see. It leads to nobody else's secrets."""

    member: Member
    # Oldest first.
    replies: list[Reply]
    limits: OwnLimits
    # Their favourites. None until they have been asked.
    named: Named | None
    marked: MarkedDays | None
    history: History
    traveller: Traveller

    def reply_to(self, ref: str) -> Reply | None:
        return next((reply for reply in self.replies if reply.ref == ref), None)

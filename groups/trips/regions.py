"""What a trip adds to a room's regions. For any other decision, each of these is None."""

import json
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from groups.models import Pick, Step
from groups.options.value_names import name_of
from groups.options.window import Run
from groups.ranking.critiques import Offer
from groups.ranking.limits import verdicts
from groups.ranking.viewer import Viewer
from groups.room.room import Room
from groups.trips.booking import Searches, searches
from groups.trips.briefs import Brief, brief_on
from recommender.negotiation.critiques.aims import Aim

# When a trip with no dates is taken to be over.
UNDATED = timedelta(days=45)


class TripChips(NamedTuple):
    stay: tuple[str, str]
    runs_decisions: bool
    has_home: bool
    has_days: bool


class NextSteps(NamedTuple):
    ref: str
    brief: Brief
    searches: Searches
    has_booked: bool
    booked: tuple[str, ...]
    question: str
    when: str
    # Set for those who can start the next decision.
    group_key: str


class OutOfReach(NamedTuple):
    title: str
    limit: str


def trip_chips(room: Room, viewer: Viewer) -> TripChips | None:
    if not room.decision.preset.travels or viewer.member.keeper_id:
        return None
    setup, has_home = room.decision.setup, viewer.traveller.home is not None
    stay = name_of({"nights": setup["nights"]}), name_of({"comfort": setup["comfort"]})
    return TripChips(stay, viewer.member.runs_decisions, has_home, room.days is not None)


def closer(room: Room, viewer: Viewer) -> Offer | None:
    """The one quick critique that differs from member to member."""
    home, leader = viewer.traveller.critique_home, room.tally.leader
    if not room.decision.preset.travels or home is None or leader is None:
        return None
    for offer in room.phrases.offers(leader, home):
        parts = Aim.from_json(json.loads(offer.token)).parts
        if parts and parts[0].home and parts[0].direction < 0:
            return offer
    return None


def next_steps(room: Room, viewer: Viewer) -> NextSteps | None:
    if room.result is None:
        return None
    place, traveller, member = room.result.entries[0].candidate, viewer.traveller, viewer.member
    position = room.tally.lineup.position_of(place.ref)
    if position is None or (brief := brief_on(room.tally, traveller, position)) is None:
        return None
    people = len(room.snapshot.members)
    return NextSteps(
        place.ref,
        brief,
        searches(place.item or place.title, room.result.details, traveller, brief, people),
        has_booked=room.snapshot.participation(member.pk).has_booked,
        booked=room.booked,
        question=_("What shall we do in %s?") % place.title,
        when=_("When shall we go to %s?") % place.title,
        group_key=room.group.key if member.runs_decisions else "",
    )


def out_of_reach(room: Room, viewer: Viewer) -> OutOfReach | None:
    """A favourite that the viewer's own limit has come to rule out, as comfort or dates changed."""
    tally, own = room.tally, viewer.limits
    if room.result or not room.decision.preset.travels or not own.rows:
        return None
    replies = sorted(viewer.replies, key=lambda reply: -(reply.step or 0))
    liked = (tally.lineup.position_of(r.ref) for r in replies if (r.step or 0) >= Step.LIKE)
    for position in (
        p for p in liked if p is not None and not (own.allowed[p] or p in room.listed)
    ):
        found = verdicts(tally.eligibility, own.rows, position)
        if broken := [verdict.words for verdict in found if verdict.state == "fails"]:
            return OutOfReach(tally.lineup.candidate(position).title, broken[0])
    return None


def is_over(pick: Pick) -> bool:
    """Whether it is time to ask how it was."""
    outcome = pick.outcome
    if not pick.option.decision.preset.travels:
        return True
    if "end" in outcome.details:
        return Run.of(outcome.details).end < timezone.now().date()
    return outcome.created + UNDATED < timezone.now()

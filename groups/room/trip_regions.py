"""The facts that only a trip or a calendar adds to a room's regions."""

import json
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from groups.models import Member, Pick, Step
from groups.options.value_names import name_of
from groups.options.window import Run
from groups.ranking.critiques import Offer, simple_offers
from groups.ranking.heat import Heat, heat_of
from groups.ranking.tally import Tally
from groups.room.rendering import Facts
from groups.room.room import Room
from groups.trips.booking import searches
from groups.trips.briefs import brief_on
from recommender.negotiation.critiques.aims import Aim

# When a trip with no dates is taken to be over.
UNDATED = timedelta(days=45)


def days(room: Room, viewer: Member) -> Facts:
    return days_of(heat_of(room.tally)) if room.snapshot.takes_answers_from(viewer) else {}


def days_of(heat: Heat | None) -> Facts:
    """For a calendar that is up, which static/js/calendar.js colours in."""
    if heat is None:
        return {}
    counts = {str(day.date): [day.can_come, day.heat, day.is_best] for day in heat.days if day.heat}
    packed = json.dumps(counts, separators=(",", ":"))
    return {"counts": packed, "best": heat.best, "struck": heat.struck}


def trip_terms(room: Room, viewer: Member) -> Facts:
    if not room.tally.shape.travels or viewer.keeper_id:
        return {}
    home, setup = room.travellers.of(viewer).home, room.decision.setup
    return {
        "stay": (name_of({"nights": setup["nights"]}), name_of({"comfort": setup["comfort"]})),
        "runs_decisions": viewer.runs_decisions,
        "has_home": home is not None,
        "has_days": room.decision.window is not None,
    }


def closer(room: Room, viewer: Member) -> Offer | None:
    """The one quick critique that differs from member to member."""
    tally: Tally = room.tally
    home = room.travellers.critique_home(viewer) if tally.shape.travels else None
    for offer in (
        simple_offers(tally, tally.leader, home) if home and tally.leader is not None else ()
    ):
        parts = Aim.from_json(json.loads(offer.token)).parts
        if parts and parts[0].home and parts[0].direction < 0:
            return offer
    return None


def next_steps(room: Room, viewer: Member) -> Facts:
    """After a trip is settled."""
    if room.result is None or not room.tally.shape.travels:
        return {}
    place, traveller = room.result.entries[0].candidate, room.travellers.of(viewer)
    position = room.tally.lineup.position_of(place.ref)
    if position is None or (brief := brief_on(room.tally, traveller, position)) is None:
        return {}
    people = len(room.snapshot.members)
    return {
        "brief": brief,
        "place": place,
        "searches": searches(
            place.item or place.title, room.result.details, traveller, brief, people
        ),
        "has_booked": room.snapshot.participation(viewer.pk).has_booked,
        "booked": room.booked,
        "question": _("What shall we do in %s?") % place.title,
        "when": _("When shall we go to %s?") % place.title,
        "group_key": viewer.runs_decisions and room.group.key,
    }


def out_of_reach(room: Room, viewer: Member) -> Facts:
    """A favourite that the viewer's own limit has come to rule out, as comfort or dates changed."""
    tally, own = room.tally, room.limits.own(viewer)
    if room.result or not tally.shape.travels or not own:
        return {}
    replies = sorted(room.snapshot.replies_of[viewer.pk], key=lambda reply: -(reply.step or 0))
    liked = (tally.lineup.position_of(r.ref) for r in replies if (r.step or 0) >= Step.LIKE)
    allowed = room.limits.allowed_for(viewer)
    for position in (p for p in liked if p is not None and not (allowed[p] or p in room.listed)):
        if broken := [v.words for v in room.limits.verdicts(own, position) if v.state == "fails"]:
            return {"lost": tally.lineup.candidate(position).title, "lost_to": broken[0]}
    return {}


def is_over(pick: Pick) -> bool:
    """Whether it is time to ask how it was."""
    outcome = pick.outcome
    if not pick.option.decision.shape.travels:
        return True
    if "end" in outcome.details:
        return Run.of(outcome.details).end < timezone.now().date()
    return outcome.created + UNDATED < timezone.now()

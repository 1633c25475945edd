"""The parts of a room that a push replaces. A fresh page is built from the same ones.

A region's template never sees the viewer, only the few facts chosen for it here. Viewers with
the same facts share one rendering.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language

from groups import access
from groups.board.candidates import candidate_for
from groups.board.chat import Changes, ChatPage, changes_to, chat_page
from groups.board.costs import cost_for
from groups.board.room import Room
from groups.board.wishes import wished, words_for
from groups.models import Group, Member
from recommender.engine.rules import DEFAULT_RULE

Facts = dict[str, Hashable]

# A fact that marks a rendering as good only until the next answer. Others last until terms change.
LIVE = "is_live"


def _for_everyone(room: Room, viewer: Member) -> Facts:
    return {}


def _people(room: Room, viewer: Member) -> Facts:
    return {LIVE: True}


def _terms(room: Room, viewer: Member) -> Facts:
    """The usual dealbreakers are offered beside a member's first card, and then make way."""
    ledger = room.ledger
    is_starting = not ledger.replies_of[viewer.pk] and viewer.pk not in ledger.turns
    if not (is_starting and ledger.takes_answers_from(viewer)):
        return {}
    return {"is_starting": True}


def _notices(room: Room, viewer: Member) -> Facts:
    decision, dealer = room.decision, room.dealer(viewer)
    one_veto_rules = room.is_crowd and decision.rule == DEFAULT_RULE and not decision.settled
    is_stuck = dealer.is_playing and dealer.turn is None and not dealer.has_anything_to_answer
    handovers = tuple(h for h in room.around.handovers if access.may_judge_handover(viewer, h))
    return {
        "handovers": handovers,
        "own_seat": viewer.pk if handovers else None,
        "ask": room.limits.ask_for(viewer),
        "owed": 0 if room.last_call else len(dealer.owed()),
        "offer_average": viewer.is_host and one_veto_rules,
        "is_away": viewer.pk not in room.ledger.members and not decision.settled,
        "is_stuck": is_stuck and room.tally.leader is not None,
    }


def _peek(room: Room, viewer: Member) -> Facts:
    """How the others answered the card that the viewer has just answered."""
    replies = room.ledger.replies_of[viewer.pk]
    if room.decision.sealed or not replies or room.dealer(viewer).is_resting:
        return {}
    candidate = candidate_for(room.ledger.options[replies[-1].option_id])
    position = room.tally.field.positions.get(replies[-1].option_id)
    if replies[-1].step is None or position is None:
        return {}
    if room.is_crowd:
        return {"candidate": candidate, "totals": room.totals(position), LIVE: True}
    others = (a for a in room.landed_on[candidate.ref] if a.member.pk != viewer.pk)
    return {"candidate": candidate, "others": tuple(others)}


def _wishes(room: Room, viewer: Member) -> Facts:
    if room.decision.settled or not room.ledger.shows_board_to(viewer):
        return {}
    lines = [(w, words_for(room.tally, w.wish), w.is_held_by(viewer)) for w in wished(room.tally)]
    may_critique = room.ledger.takes_critiques_from(viewer)
    return {"lines": tuple(lines), "may_critique": may_critique, LIVE: bool(lines)}


def _audience(room: Room, viewer: Member) -> Facts:
    sees_board = room.ledger.shows_board_to(viewer)
    return {"sees_board": sees_board, LIVE: sees_board or room.decision.last_call_id is not None}


def _call(room: Room, viewer: Member) -> Facts:
    return {"is_awaited": viewer in room.awaited}


def _ruled_out(room: Room, viewer: Member) -> tuple[tuple[str, str], ...]:
    """The listed options that the viewer's own waiting limits rule out."""
    is_waiting = any(limit.is_waiting for limit in room.limits.own(viewer))
    if not is_waiting or room.decision.settled or not room.ledger.shows_board_to(viewer):
        return ()
    refs = {entry.position: entry.candidate.ref for entry in room.board.entries}
    broken = room.limits.broken_in_private(viewer, refs)
    return tuple((refs[position], words) for position, words in broken.items())


def _unchecked_in_private(room: Room, viewer: Member) -> tuple[str, ...]:
    """The viewer's private limits that an outcome could not be checked against."""
    private = [limit for limit in room.limits.own(viewer) if limit.is_private]
    picks = room.board.entries if room.decision.settled and private else []
    positions = (room.tally.field.position_of(pick.candidate.ref) for pick in picks)
    verdicts = (v for p in positions if p is not None for v in room.limits.verdicts(private, p))
    return tuple(dict.fromkeys(v.words for v in verdicts if v.state == "unchecked"))


def _board(room: Room, viewer: Member) -> Facts:
    return {
        "ruled_out": _ruled_out(room, viewer),
        **_audience(room, viewer),
        "has_finished": viewer.pk in room.ledger.turns or viewer.pk not in room.ledger.members,
        "may_critique": room.ledger.takes_critiques_from(viewer),
    }


def _personal(room: Room, viewer: Member) -> Facts:
    if not room.ledger.shows_board_to(viewer):
        return {}
    details = room.board.result.details
    place = room.board.entries[0].candidate if "nights" in details else None
    return {
        "cost": place and cost_for(viewer, room.decision, place, details),
        "should_save_link": room.decision.settled and viewer.pk in room.around.hosts_with_no_link,
        "unchecked": _unchecked_in_private(room, viewer),
        "is_in": room.ledger.participation(viewer.pk).is_in,
        "to_rate": None if viewer.person_id in room.rated_last_pick else room.around.last_pick,
    }


def _controls(room: Room, viewer: Member) -> Facts:
    outcome = room.board.outcome
    may_withdraw = outcome is not None and access.may_withdraw(viewer, outcome)
    return {"is_host": viewer.is_host, "may_withdraw": may_withdraw, **_board(room, viewer)}


REGIONS: dict[str, Callable[[Room, Member], Facts]] = {
    "title": _for_everyone,
    "people": _people,
    "terms": _terms,
    "notices": _notices,
    "peek": _peek,
    "wishes": _wishes,
    "board": _board,
    "personal": _personal,
    "after": _audience,
    "controls": _controls,
    "headline": _audience,
    "call": _call,
}


def render_regions(room: Room, viewer: Member) -> dict[str, str]:
    regions = {}
    for name, facts_for in REGIONS.items():
        facts = facts_for(room, viewer)
        key = (name, get_language(), *facts.items())
        rendered = room.rendered if facts.get(LIVE) else room.around.rendered
        if key not in rendered:
            context = {"room": room, "decision": room.decision, **facts}
            rendered[key] = render_to_string(f"room/{name}.html", context)
        regions[name] = rendered[key]
    return regions | {"chat": render_chat(room.group, viewer)}


def deck_state(room: Room, viewer: Member) -> str:
    """Whether a page should fetch a card if it has none, drop the one it has, or leave it."""
    dealer = room.dealer(viewer)
    return "clear" if not dealer.is_playing else "deal" if dealer.is_mid_turn else "keep"


def render_chat(group: Group, viewer: Member) -> str:
    """All who have written none of it, and can delete none of it, share one rendering."""
    page, changes, rendered = _latest_messages(group.pk, group.key, group.chat_version)
    has_part = viewer.is_host or any(message.author_id == viewer.pk for message in page.messages)
    key = (get_language(), has_part and (viewer.pk, viewer.is_host, viewer.on_trust_since))
    if key not in rendered:
        reader = viewer if has_part else None
        context = {"page": page, "changes": changes, "group_key": group.key, "reader": reader}
        rendered[key] = render_to_string("chat/page.html", context)
    return rendered[key]


@lru_cache(maxsize=128)
def _latest_messages(
    group_id: int, key: str, version: int
) -> tuple[ChatPage, Changes, dict[Hashable, str]]:
    return chat_page(group_id), changes_to(group_id), {}

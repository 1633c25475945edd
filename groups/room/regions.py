"""The parts of a room that a push replaces. A fresh page is built from the same ones.

Each function here chooses the facts that one viewer's template gets. Those are plain values, so
a template can neither reach a secret nor start any work, and equal facts share one rendering.
"""

from collections.abc import Callable
from typing import NamedTuple

from config.addresses import usual_origin
from groups import access
from groups.cards.opening import are_days_due
from groups.models import Member
from groups.options.measures import totals_of
from groups.ranking.critiques import effect, raised, words_for
from groups.ranking.limits import open_conflict
from groups.ranking.plans import plan_of
from groups.ranking.tally import Tally, worded_once
from groups.room.chat import render_chat
from groups.room.controls import controls
from groups.room.rendering import Facts, rendered
from groups.room.room import Room
from groups.room.trip_regions import closer, days, is_over, next_steps, out_of_reach, trip_terms
from groups.sheets.limits import Chip, first_chips, open_chips, own_chip
from groups.sheets.sources import has_a_choice
from groups.state.candidates import candidate_for
from recommender.engine.rules import DEFAULT_RULE
from recommender.negotiation.occasions.shifts import describe_occasion
from recommender.negotiation.units import Units
from recommender.negotiation.wording import describe_condition


class SeatRequest(NamedTuple):
    pk: int
    name: str
    is_own: bool


class CritiqueLine(NamedTuple):
    pk: int
    words: str
    about: str
    names: tuple[str, ...]
    backers: int
    is_opposed: bool
    is_mine: bool


def title(room: Room, viewer: Member | None = None) -> Facts:
    return {"group": room.group.name, "question": room.question, "until": room.decision.deadline}


def people(room: Room, viewer: Member | None = None) -> Facts:
    if not room.is_crowd:
        return {"everyone": room.progress}
    snapshot = room.snapshot
    return {"here": room.here_count, "finished": len(snapshot.turns), "all": len(snapshot.members)}


def terms(room: Room, viewer: Member) -> Facts:
    """The usual dealbreakers are offered beside a member's first card, and then make way."""
    snapshot, units = room.snapshot, room.travellers.of(viewer).units
    held, totals, chips = _worded_terms(room.tally, units)
    has_begun = snapshot.replies_of[viewer.pk] or viewer.pk in snapshot.turns
    if has_begun or not snapshot.takes_answers_from(viewer):
        return {"held": held, "totals": totals} | _source(room, viewer) | trip_terms(room, viewer)
    own = tuple(own_chip(room.tally, limit) for limit in room.limits.own(viewer))
    taken = {chip.words for chip in own}
    if viewer.keeper_id:
        chips = open_chips(room.tally)
    return (
        {
            "own": own,
            "held": tuple(words for words in held if words not in taken),
            "totals": totals,
            "chips": tuple(chip for chip in chips if chip.words not in taken),
            "is_guest": viewer.keeper_id is not None,
        }
        | _source(room, viewer)
        | trip_terms(room, viewer)
    )


def _source(room: Room, viewer: Member) -> Facts:
    source = room.tally.eligibility.source
    may_choose = viewer.runs_decisions and _has_a_choice(room.tally)
    is_worth_saying = may_choose or source.items is not None
    return {"source": source.name if is_worth_saying else "", "may_choose": may_choose}


@worded_once
def _has_a_choice(tally: Tally) -> bool:
    return has_a_choice(tally)


@worded_once
def _worded_terms(
    tally: Tally, units: Units
) -> tuple[tuple[str, ...], tuple[object, ...], tuple[Chip, ...]]:
    shelf, stated = tally.lineup.shelf, tally.eligibility.open_conditions
    limits = [describe_condition(shelf, c) for c in stated] if shelf is not None else []
    held = (*describe_occasion(tally.lineup.occasion), *limits)
    return held, tuple(totals_of(tally.decision.setup)), tuple(first_chips(tally, units))


def _notices(room: Room, viewer: Member) -> Facts:
    decision, dealer, snapshot = room.decision, room.dealer(viewer), room.snapshot
    others = {other.pk: (other.key, str(other)) for other in room.context.other_decisions}
    newest = max(others, default=0)
    following = others.pop(newest) if decision.settled and newest > decision.pk else None
    is_stuck = dealer.is_playing and dealer.turn is None and not dealer.has_anything_to_answer
    return {
        "group_key": room.group.key,
        "requests": tuple(
            SeatRequest(handover.pk, handover.member.name, handover.member_id == viewer.pk)
            for handover in room.context.handovers
            if access.may_judge_handover(viewer, handover)
        ),
        "stepping_in": tuple(
            (seat.pk, seat.name) for seat in room.context.stepping_in if seat.pk != viewer.pk
        ),
        "owes_limits": snapshot.participation(viewer.pk).owes_private_limits
        and not decision.settled,
        "is_a_trip": decision.shape.travels,
        "ask": room.limits.ask_for(viewer),
        "are_days_due": are_days_due(dealer),
        "owed": 0 if room.last_call else len(dealer.owed()),
        "guests": tuple(
            (guest.pk, guest.name) for guest in room.guests_of(viewer) if room.has_cards_for(guest)
        ),
        "has_begun": bool(room.guests_of(viewer) and dealer.replies),
        "is_away": viewer.pk not in snapshot.members and not decision.settled,
        "is_stuck": is_stuck and room.tally.leader is not None,
        "must_resend": viewer.pk in snapshot.asked_again and not (decision.settled or dealer.turn),
        "booked": () if decision.settled else room.booked,
        "next": following,
        "others": tuple(others.values()),
    }


def _footnotes(room: Room, viewer: Member) -> Facts:
    decision = room.decision
    one_veto_rules = room.is_crowd and decision.rule == DEFAULT_RULE
    return out_of_reach(room, viewer) | {
        "offer_average": viewer.is_host and one_veto_rules and room.snapshot.may_change_rule,
        "event": "" if decision.settled else room.context.latest_event(room.language),
    }


def _peek(room: Room, viewer: Member) -> Facts:
    """How the others answered the card that the viewer has just answered."""
    replies = room.snapshot.replies_of[viewer.pk]
    if room.decision.sealed or not replies or room.dealer(viewer).is_resting:
        return {}
    option_id = replies[-1].option_id
    if replies[-1].step is None or (position := room.tally.lineup.positions.get(option_id)) is None:
        return {}
    title = candidate_for(room.snapshot.options[option_id]).title
    if room.is_crowd:
        return {"title": title, "totals": room.totals(position)}
    others = (answer for answer in room.answers_to(option_id) if answer.member_id != viewer.pk)
    return {"title": title, "others": tuple(others)}


def _critiques(room: Room, viewer: Member) -> Facts:
    tally = room.tally
    if room.decision.settled or not raised(tally) or not room.snapshot.shows_board_to(viewer):
        return {}
    lines = tuple(
        CritiqueLine(
            each.critiques[0].pk,
            words_for(tally, each.aim),
            candidate_for(each.option).title if each.option else "",
            tuple(member.name for member in each.members),
            len(each.critiques),
            each.is_opposed,
            each.is_held_by(viewer),
        )
        for each in raised(tally)
    )
    facts: Facts = {"lines": lines, "may_critique": room.snapshot.takes_critiques_from(viewer)}
    if room.winner is None or not (latest := effect(tally)):
        return facts
    overtaken, best_match = (
        "" if position in (None, tally.leader) else tally.lineup.candidate(position or 0).title
        for position in (latest.overtaken, latest.best_match)
    )
    words = words_for(tally, latest.aim)
    return facts | {
        "leader": room.winner.title,
        "latest": words,
        "overtaken": overtaken,
        "best_match": best_match,
    }


def _board(room: Room, viewer: Member) -> Facts:
    snapshot, decision = room.snapshot, room.decision
    if room.result:
        return {"result": room.result}
    if room.tally.leader is None:
        return {
            "is_empty": True,
            "is_final": snapshot.round.is_final,
            "has_options": room.has_options,
            "has_passed": bool(room.tally.eligibility.has_passed.any()),
            "conflict": tuple(open_conflict(room.tally)) if room.has_options else (),
        }
    if not snapshot.shows_board_to(viewer):
        waiting: Facts = {
            "is_waiting": True,
            "unfinished": room.unfinished,
            "is_recount": bool(snapshot.awaited_again),
            "was_counted": bool(decision.first_counted),
            "is_crowd": room.is_crowd,
        }
        return waiting if snapshot.is_done(viewer) else {}
    last = decision.last_moment_of(plan_of(room.tally).details, unseen=True)
    return {
        "board": room.board_for(viewer),
        "is_too_soon": bool(last and decision.deadline and last < decision.deadline),
        "may_critique": snapshot.takes_critiques_from(viewer),
        "is_final": snapshot.round.is_final,
        "has_criteria": bool(decision.criteria),
        "has_slots": "slots" in decision.setup,
        "may_mark": decision.window is not None and snapshot.takes_answers_from(viewer),
        "closer": closer(room, viewer),
    }


def _personal(room: Room, viewer: Member) -> Facts:
    if not room.snapshot.shows_board_to(viewer):
        return {}
    facts = next_steps(room, viewer)
    if (
        (pick := room.context.last_pick)
        and is_over(pick)
        and viewer.person_id not in room.rated_last_pick
    ):
        facts |= {"rate_key": pick.option.decision.key, "rate_ref": pick.option.ref}
        facts["rate_title"] = pick.title
    if room.result is None:
        return facts
    return facts | {
        "has_dates": "start" in room.result.details,
        "should_save_link": viewer.pk in room.context.hosts_with_no_link,
        "marks": tuple(dict.fromkeys(room.limits.marks_for(viewer, room.listed).values())),
        "is_in": room.snapshot.participation(viewer.pk).is_in,
        "is_playable": any(e.candidate.item and e.candidate.item.copy for e in room.result.entries),
        "coming": room.coming,
        "is_crowd": room.is_crowd,
    }


def _after(room: Room, viewer: Member) -> Facts:
    if room.result:
        return {"result": room.result, "question": room.question, "origin": usual_origin()}
    sees_board = room.snapshot.shows_board_to(viewer) and room.tally.leader is not None
    return {"feed": room.feed} if sees_board else {}


def _headline(room: Room, viewer: Member) -> Facts:
    if room.result:
        return {"picks": room.result.titles}
    if room.last_call:
        return {"called": room.last_call.title}
    if room.tally.leader is None:
        return {"nothing_fits": room.has_options}
    sees_board = room.snapshot.shows_board_to(viewer)
    return {"leader": room.winner.title} if sees_board and room.winner else {}


def _call(room: Room, viewer: Member) -> Facts:
    return {"title": room.last_call.title} if room.last_call and viewer.pk in room.awaited else {}


REGIONS: dict[str, Callable[[Room, Member], Facts]] = {
    "title": title,
    "people": people,
    "terms": terms,
    "notices": _notices,
    "peek": _peek,
    "days": days,
    "critiques": _critiques,
    "board": _board,
    "footnotes": _footnotes,
    "personal": _personal,
    "after": _after,
    "controls": controls,
    "headline": _headline,
    "call": _call,
}


def render_region(room: Room, name: str, facts: Facts) -> str:
    return rendered(f"room/{name}.html", room.language, {"decision": room.outline, **facts})


def render_regions(room: Room, viewer: Member) -> dict[str, str]:
    regions = {name: render_region(room, name, of(room, viewer)) for name, of in REGIONS.items()}
    return regions | {"chat": render_chat(room.group, viewer)}


def deck_state(room: Room, viewer: Member) -> str:
    """Whether a page should fetch a card if it has none, drop the one it has, or leave it."""
    dealer = room.dealer(viewer)
    return "clear" if not dealer.is_playing else "deal" if dealer.is_mid_turn else "keep"

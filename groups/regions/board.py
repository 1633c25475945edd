"""The board or whatever stands in its place, and the lines around it."""

from dataclasses import replace
from typing import NamedTuple

from groups.ranking.critiques import Offer
from groups.ranking.viewer import Viewer
from groups.room.board import Board, Settled
from groups.room.entries import as_seen_by
from groups.room.group_context import Event
from groups.room.room import Room
from groups.trips import regions as trips
from recommender.engine.rules import DEFAULT_RULE


class Closed(NamedTuple):
    result: Settled


class Empty(NamedTuple):
    is_final: bool
    has_options: bool
    has_passed: bool
    conflict: tuple[str, ...]
    is_empty: bool = True


class Waiting(NamedTuple):
    unfinished: tuple[str, ...]
    is_recount: bool
    was_counted: bool
    is_crowd: bool
    is_waiting: bool = True


class Open(NamedTuple):
    board: Board
    is_too_soon: bool
    may_critique: bool
    is_final: bool
    has_criteria: bool
    has_slots: bool
    may_mark: bool
    closer: Offer | None


class Headline(NamedTuple):
    """For screen readers. The first that is set is read out."""

    picks: tuple[str, ...] = ()
    called: str = ""
    nothing_fits: bool = False
    leader: str = ""


class Footnotes(NamedTuple):
    lost: trips.OutOfReach | None
    offer_average: bool
    event: Event | None


def board(room: Room, viewer: Viewer) -> Closed | Empty | Waiting | Open | None:
    snapshot, decision, member = room.snapshot, room.decision, viewer.member
    if room.result:
        return Closed(room.result)
    if room.tally.leader is None:
        has_passed = bool(room.tally.eligibility.has_passed.any())
        return Empty(snapshot.round.is_final, room.has_options, has_passed, room.conflict)
    if not snapshot.shows_board_to(member):
        if not snapshot.is_done(member):
            return None
        was_counted = bool(decision.first_counted)
        return Waiting(
            snapshot.unfinished, bool(snapshot.awaited_again), was_counted, room.is_crowd
        )
    entries = as_seen_by(viewer, room.tally, room.board.entries, room.listed)
    last = decision.last_moment_of(room.shape.plan.details, unseen=True)
    return Open(
        room.board if entries is room.board.entries else replace(room.board, entries=entries),
        is_too_soon=bool(last and decision.deadline and last < decision.deadline),
        may_critique=snapshot.takes_critiques_from(member),
        is_final=snapshot.round.is_final,
        has_criteria=bool(decision.criteria),
        has_slots="slots" in decision.setup,
        may_mark=room.days is not None and snapshot.takes_answers_from(member),
        closer=trips.closer(room, viewer),
    )


def headline(room: Room, *, sees_board: bool) -> Headline:
    if room.result:
        return Headline(picks=room.result.titles)
    if room.last_call:
        return Headline(called=room.last_call.title)
    if room.tally.leader is None:
        return Headline(nothing_fits=room.has_options)
    return Headline(leader=room.winner.title if sees_board and room.winner else "")


def footnotes(room: Room, viewer: Viewer) -> Footnotes:
    one_veto_rules = room.is_crowd and room.decision.rule == DEFAULT_RULE
    return Footnotes(
        trips.out_of_reach(room, viewer),
        offer_average=viewer.member.is_host and one_veto_rules and room.snapshot.may_change_rule,
        event=None if room.decision.settled else room.context.latest_event,
    )

"""Reading a decision's rows, and sorting them by who may see them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from groups import access
from groups.models import Decision, Limit, MarkedDays, Member, Option
from groups.options.window import Marks
from groups.state import ballots
from groups.state.count import Count
from groups.state.replies import Reply, merged, read_replies
from groups.state.snapshot import Snapshot
from recommender.catalogue.shown import items_of
from recommender.negotiation.favourites import Named


@dataclass(frozen=True)
class OwnRows:
    """What one member has said, openly or not."""

    # Oldest first.
    replies: list[Reply] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    named: Named | None = None
    marked: MarkedDays | None = None


@dataclass(frozen=True)
class Rows:
    snapshot: Snapshot
    count: Count
    # By member id, for every seat.
    own: dict[int, OwnRows]

    def after(self, decision: Decision, replies: list[Reply]) -> "Rows":
        """With these answers given. This is where a sealed one is kept from all but its owner."""
        snapshot, own, counted = self.snapshot, dict(self.own), dict(self.count.ballots)
        # A first answer to an item makes its row. Any other row comes with a change of its own.
        fresh = {r.option_id: r.item_id for r in replies if r.option_id not in snapshot.options}
        options = snapshot.options | _item_rows(decision, fresh)
        by_member = defaultdict(list)
        for reply in replies:
            member = snapshot.members.get(reply.member_id)
            if reply.option_id in options and access.speaks_for(member, reply.owner_id):
                by_member[reply.member_id].append(reply)
        for pk, theirs in by_member.items():
            own[pk] = replace(own[pk], replies=merged(own[pk].replies, theirs))
        shown = []
        if not decision.sealed:
            shown = merged(snapshot.replies, [r for theirs in by_member.values() for r in theirs])
            counted |= {pk: _ballot(own[pk].replies) for pk in by_member}
        return Rows(
            replace(snapshot, decision=decision, options=options, replies=shown),
            replace(self.count, ballots=counted),
            own,
        )


def read_rows(decision: Decision, *, in_full: bool = False) -> Rows:
    """`in_full` counts every sealed ballot, whether or not the board has taken it in."""
    return read_unanswered(decision, in_full=in_full).after(decision, read_replies(decision))


def read_unanswered(decision: Decision, *, in_full: bool = False) -> Rows:
    """All but the replies."""
    seats = {member.pk: member for member in decision.group.members.seated()}
    participations = {row.member_id: row for row in decision.participations.all()}
    away = {member_id for member_id, row in participations.items() if row.is_away}
    members = {member_id: member for member_id, member in seats.items() if member_id not in away}
    round_, own, limits = decision.current_round(), *_read_own(decision, seats, members)
    count = Count(
        ballots={},
        days={pk: rows.marked.days for pk, rows in own.items() if rows.marked},
        rankings={r.member_id: r for r in round_.rankings.order_by("member")}
        if round_.is_final
        else {},
        limits=[x for x in limits if x.in_force and (x.is_private or x.member_id in members)],
        is_sealed=decision.sealed,
        voters={},
        are_totals_due=False,
    )
    named = {pk: rows.named for pk, rows in own.items() if rows.named is not None}
    outcome = None
    if decision.sealed:
        count, named = _sealed(count, decision, in_full=in_full), {}
        outcome = decision.outcomes.filter(withdrawn=False).first()
    snapshot = Snapshot(
        decision=decision,
        round=round_,
        seats=seats,
        members=members,
        participations=participations,
        options=_options(decision),
        replies=[],
        turns={turn.member_id: turn for turn in round_.turns.all() if turn.member_id in members},
        limits=[limit for limit in count.limits if not limit.is_private],
        critiques=[each for each in decision.critiques.all() if each.member_id in members],
        named=named,
        has_ballots=bool(count.ballots),
        asked_again=ballots.asked_again(decision),
        totals=dict(outcome.totals if outcome else ()),
        totalled_members=outcome.members if outcome else 0,
    )
    return Rows(snapshot, count, own)


def _read_own(
    decision: Decision, seats: dict[int, Member], members: dict[int, Member]
) -> tuple[dict[int, OwnRows], list[Limit]]:
    """Along with every limit, as an earlier holder's private one can still be in force."""
    named = {stated.person_id: stated.named for stated in decision.favourites.all()}
    marked_days = (
        {d.member_id: d for d in access.standing_marked_days(decision)} if decision.window else {}
    )
    own = {
        pk: OwnRows(
            named=named.get(seat.person_id) if pk in members else None, marked=marked_days.get(pk)
        )
        for pk, seat in seats.items()
    }
    limits = list(decision.limits.all())
    for limit in limits:
        if limit.condition and access.speaks_for(seats.get(limit.member_id), limit.owner_id):
            own[limit.member_id].limits.append(limit)
    return own, limits


def _sealed(count: Count, decision: Decision, *, in_full: bool) -> Count:
    if not in_full:
        held: dict[int, Marks] = dict(enumerate(ballots.days_taken_in(decision)))
        return replace(count, ballots=ballots.taken_in(decision), days=held, rankings={})
    cast, days = ballots.cast(decision), ballots.days_cast(decision)
    voters = decision.group.members.in_bulk()
    lacks_a_few = ballots.order_lacks_a_few(decision, cast, days, voters)
    are_due = not (decision.has_shown_totals or lacks_a_few)
    return replace(count, ballots=cast, days=days, voters=voters, are_totals_due=are_due)


def _ballot(replies: list[Reply]) -> dict[int, ballots.Vote]:
    return {r.option_id: ballots.Vote(r.step, r.scores) for r in replies if r.step is not None}


def _options(decision: Decision) -> dict[int, Option]:
    options = list(decision.options.prefetch_related("proposer"))
    if decision.catalogue:
        items = items_of(
            decision.catalogue, [o.item_id for o in options if o.item_id], decision.library_key
        )
        for option in options:
            option.item = items.get(option.item_id or 0)
    return {option.pk: option for option in options}


def _item_rows(decision: Decision, item_ids: dict[int, int | None]) -> dict[int, Option]:
    """Such a row holds nothing but its item, so there is no need to read it."""
    ids = {pk: item_id for pk, item_id in item_ids.items() if item_id}
    catalogue = decision.catalogue
    items = items_of(catalogue, ids.values(), decision.library_key) if ids and catalogue else {}
    return {pk: Option(pk=pk, decision=decision, item=items[item]) for pk, item in ids.items()}

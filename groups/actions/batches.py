"""When private limits and sealed ballots reach the board, so that no change points at one person.

While `Decision.is_provisional`, they wait for a batch. At any other time nothing is waiting that
could be taken in, so a host is never offered an option that a private limit rules out.
"""

from collections import defaultdict

from django.db.models import Q

from groups import access
from groups.models import Decision, Member, RevealedAnswer, Turn
from groups.state import ballots


def catch_up(decision: Decision, member: Member | None = None) -> None:
    """Inside a change, after anyone has finished or gone, or `member` has changed a limit."""
    unfinished = access.taking_part(decision).exclude(turns__round=decision.current_round())
    if not (decision.is_provisional and unfinished.exists()):
        run_batch(decision)
    elif decision.last_call_id:
        apply_limits(decision)
    elif member and not _others_may_have_seen_a_board(decision, member):
        apply_limits(decision, Q(member=member))


def run_batch(decision: Decision) -> None:
    """Inside a change."""
    apply_limits(decision)
    if decision.sealed and not decision.first_counted:
        _take_ballots_in(decision)
    decision.is_provisional = False
    decision.save(update_fields=["is_provisional"])


def expect_a_batch(decision: Decision) -> None:
    """Inside a change, when someone comes to have cards to answer."""
    decision.is_provisional = True
    decision.save(update_fields=["is_provisional"])


def apply_limits(decision: Decision, whose: Q | None = None) -> None:
    counted = set(access.counted_in_secret(decision).values_list("pk", flat=True))
    for limit in decision.limits.filter(whose or Q()).exclude(owner=None):
        due = limit.condition if limit.member_id in counted else None
        if limit.in_force != due:
            limit.concessions += limit.in_force is not None
            limit.is_firm &= limit.in_force is None
        elif limit.verdicts_in_force == limit.verdicts:
            continue
        limit.in_force, limit.verdicts_in_force = due, limit.verdicts
        limit.save(update_fields=["in_force", "verdicts_in_force", "is_firm", "concessions"])
    decision.limits.filter(condition__isnull=True, in_force__isnull=True).delete()


def _take_ballots_in(decision: Decision) -> None:
    """Finished answers to each option, if enough are new or changed. A calendar goes in whole."""
    turns = Turn.objects.filter(round__decision=decision).values("member")
    finished = Member.objects.filter(pk__in=turns).in_bulk()
    cast, held, window = ballots.cast(decision), ballots.taken_in(decision), decision.window
    votes = [(pk, *vote) for pk in cast.keys() & finished for vote in cast[pk].items()]
    parts = {
        pk: "calendar" if window and window.run_of(values) else pk
        for pk, values in decision.options.values_list("pk", "values")
    }
    changers = defaultdict(list)
    for pk, option_id, vote in votes:
        if vote != held.get(pk, {}).get(option_id):
            changers[parts[option_id]].append(finished[pk])
    ready = {part for part, members in changers.items() if access.are_company(members)}
    due = {option_id for option_id, part in parts.items() if part in ready}
    RevealedAnswer.objects.filter(option__in=due).delete()
    RevealedAnswer.objects.bulk_create(
        RevealedAnswer(member_id=pk, option_id=option_id, **vote._asdict())
        for pk, option_id, vote in votes
        if option_id in due
    )
    days = {pk: marks for pk, marks in ballots.days_cast(decision).items() if pk in finished}
    held_days = ballots.days_taken_in(decision)
    if access.are_company(finished[pk] for pk in days if days[pk] not in held_days):
        decision.revealed_days = sorted(days.values(), key=lambda marks: sorted(marks.items()))
        decision.save(update_fields=["revealed_days"])


def _others_may_have_seen_a_board(decision: Decision, member: Member) -> bool:
    current = decision.current_round()
    if decision.outcomes.exists():
        return True
    if decision.sealed:
        return bool(ballots.taken_in(decision))
    # Whoever sits out is shown the board too.
    is_away = decision.participations.filter(is_away=True).exclude(member=member)
    was_away = decision.events.filter(event__kind="back")
    have_seen = (current.turns.exclude(member=member), is_away, was_away)
    return current.number > 1 or any(rows.exists() for rows in have_seen)

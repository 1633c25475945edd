from typing import Any

from django.utils import timezone

from groups import access
from groups.actions import marked_days, ratings
from groups.actions.batches import catch_up
from groups.actions.changes import changing_answers, changing_privately
from groups.actions.options import option_row
from groups.actions.outcomes import follow_last_call
from groups.actions.rounds import changing_ballot, finish_turn, require_a_voice
from groups.cards.dealer import Dealer
from groups.errors import BoardMovedError
from groups.models import Answer, Availability, Decision, Member, Option
from groups.options.window import Run
from groups.ranking.criteria_weights import overall, weights_of
from groups.room.live_room import live_room, state_of
from groups.room.state import RoomState
from groups.state.candidates import find_candidate, item_named
from groups.state.replies import Reply
from recommender.models import Item
from recommender.negotiation.favourites import Named


def reply(
    *,
    member: Member,
    decision: Decision,
    ref: str,
    step: float | None = None,
    scores: dict[str, int] | None = None,
) -> None:
    """Answer an option with a step or with scores on the criteria. With neither, skip it."""
    if scores:
        step = overall(scores, weights_of(member, decision))
    if step and (run := _run_of(decision, ref)):
        nearest = min(reversed(Availability.values), key=lambda known: abs(known - step))
        marked_days.mark(member=member, decision=decision, days=run.days, step=nearest)
        return
    _store(member, decision, {ref: step}, scores or {})


def reply_to_all(*, member: Member, decision: Decision, steps: dict[str, float | None]) -> None:
    """Answer a short list by its refs: the whole of it, or nothing."""
    if steps:
        _store(member, decision, steps, {})


def clear(*, member: Member, decision: Decision, ref: str) -> None:
    if run := _run_of(decision, ref):
        marked_days.mark(member=member, decision=decision, days=run.days, step=None)
        return
    with changing_ballot(member, decision):
        option = find_candidate(decision, ref).option
        access.standing_answers(decision).filter(member=member, option=option).delete()


def weigh(*, member: Member, decision: Decision, weights: dict[str, int]) -> None:
    """Say how much each criterion matters, which changes what the member's scores add up to."""
    with changing_ballot(member, decision):
        decision.weighings.update_or_create(person=member.person, defaults={"weights": weights})
        scored = list(access.standing_answers(decision).filter(member=member).exclude(scores={}))
        for answer in scored:
            answer.step = overall(answer.scores, weights)
        Answer.objects.bulk_update(scored, ["step"])


def name_favourites(*, member: Member, decision: Decision, named: Named) -> None:
    """They count as seen from then on."""
    with changing_ballot(member, decision):
        said = {"items": named.item_ids, "loves": named.tags, "avoids": named.avoided}
        decision.favourites.update_or_create(person_id=member.person_id, defaults=said)
    if named.item_ids and decision.takes_ratings:
        ratings.mark_seen(person=member.person, item_ids=named.item_ids)
        decision.refresh_from_db()


def pass_as_seen(*, member: Member, decision: Decision, item: Item) -> None:
    ratings.mark_seen(person=member.person, item_ids=[item.pk])
    decision.refresh_from_db()
    reply(member=member, decision=decision, ref=f"i{item.pk}")


def rank(*, member: Member, decision: Decision, refs: list[str]) -> None:
    with changing_ballot(member, decision):
        current = decision.current_round()
        if not current.is_final or len({*refs} & {*current.deck}) != len(refs) or len(refs) < 2:
            raise BoardMovedError
        current.rankings.update_or_create(member=member, defaults={"refs": refs})
        finish_turn(member=member, decision=decision)


def deal(*, dealer: Dealer, decision: Decision) -> int | None:
    """Return the position of the member's next card, finishing their turn if nothing is left."""
    position = dealer.deal()
    if position is None and dealer.turn is None and dealer.is_mid_turn and not dealer.must_rank:
        finish_turn(member=dealer.member, decision=decision)
    return position


def _store(
    member: Member, decision: Decision, steps: dict[str, float | None], scores: dict[str, int]
) -> None:
    state = state_of(decision)
    with changing_answers(decision):
        # Unless another change has come between, the room knows all that a write must ask.
        known = state if state.decision.version + 1 == decision.version else None
        if known:
            require_a_voice(takes_part=member.pk in known.snapshot.members)
        else:
            require_a_voice(takes_part=access.taking_part(decision).filter(pk=member.pk).exists())
        answers = [_write(member, decision, known, *said, scores) for said in steps.items()]
    live_room(decision).apply([Reply.of(answer) for answer in answers])
    if decision.sealed and member.pk in state_of(decision).snapshot.turns:
        with changing_privately(decision):
            catch_up(decision)
    follow_last_call(decision=decision)


def _write(
    member: Member,
    decision: Decision,
    known: RoomState | None,
    ref: str,
    step: float | None,
    scores: dict[str, int],
) -> Answer:
    round_ = known.snapshot.round if known else decision.current_round()
    values: dict[str, Any] = {"round": round_, "given": timezone.now(), "version": decision.version}
    # Skipping a card that was answered before leaves that answer standing.
    if step:
        values |= {"step": step, "scores": scores, "occasion": decision.occasion}
    whose: dict[str, Any] = {
        "option": _option(decision, known, ref),
        "member": member,
        "owner_id": member.person_id if decision.sealed else None,
    }
    if known and known.viewer(member).reply_to(ref) is None:
        return Answer.objects.create(**whose, **values)
    return Answer.objects.update_or_create(**whose, defaults=values)[0]


def _option(decision: Decision, known: RoomState | None, ref: str) -> Option:
    if known and (option := known.snapshot.option_named(ref)):
        return option
    if known and (item := item_named(decision, ref)):
        return Option.objects.create(decision=decision, item=item)
    return option_row(decision, ref)


def _run_of(decision: Decision, ref: str) -> Run | None:
    """The days of an option that the member's calendar answers for."""
    if (window := decision.window) is None or not decision.preset.takes_dates:
        return None
    return window.run_of(find_candidate(decision, ref).values)

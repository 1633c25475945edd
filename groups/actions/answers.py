from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from groups import access
from groups.actions import diaries, ratings
from groups.actions.batches import catch_up
from groups.actions.changes import changing_answers, changing_privately
from groups.actions.options import option_row
from groups.actions.outcomes import follow_last_call
from groups.actions.rounds import changing_ballot, finish_turn, require_a_voice
from groups.cards.dealer import Dealer
from groups.errors import BoardMovedError
from groups.models import Answer, Availability, Decision, Member, Option
from groups.models.prepared import Blank, Prepared
from groups.options.window import Run
from groups.ranking.cache import terms_of
from groups.sheets.criteria_weights import overall, weights_of
from groups.state.candidates import find_candidate, item_named
from groups.state.snapshot import Snapshot
from recommender.engine.taste.mood import Mood
from recommender.models import Item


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
        diaries.mark(member=member, decision=decision, days=run.days, step=nearest)
        return
    _store(member, decision, {ref: step}, scores or {})


def reply_to_all(*, member: Member, decision: Decision, steps: dict[str, float | None]) -> None:
    """Answer a short list by its refs: the whole of it, or nothing."""
    if steps:
        _store(member, decision, steps, {})


def clear(*, member: Member, decision: Decision, ref: str) -> None:
    if run := _run_of(decision, ref):
        diaries.mark(member=member, decision=decision, days=run.days, step=None)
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


def state_mood(*, member: Member, decision: Decision, mood: Mood) -> None:
    with changing_ballot(member, decision):
        tags = {"loves": mood.loves, "avoids": mood.avoids}
        decision.moods.update_or_create(person_id=member.person_id, defaults=tags)


def pass_as_seen(*, member: Member, decision: Decision, item: Item) -> None:
    ratings.mark_seen(person=member.person, item=item)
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
    with changing_answers(decision):
        snapshot = terms_of(decision)
        require_a_voice(takes_part=member.pk in snapshot.members)
        owner = member.person_id if decision.sealed else None
        for ref, step in steps.items():
            values: dict[str, object] = {"round": snapshot.round, "given": timezone.now()}
            # Skipping a card that was answered before leaves that answer standing.
            if step:
                values |= {"step": step, "scores": scores, "occasion": decision.occasion}
            option = _option_id(snapshot, decision, ref)
            if given := [pk for pk, of in _given(option=option, by=member.pk) if of == owner]:
                Answer.objects.filter(pk__in=given).update(**values)
            else:
                Answer.objects.create(option_id=option, member=member, owner_id=owner, **values)
    if decision.sealed and member.pk in snapshot.turns:
        with changing_privately(decision):
            catch_up(decision)
    follow_last_call(decision=decision)


def _run_of(decision: Decision, ref: str) -> Run | None:
    """The days of an option that the member's diary answers for."""
    if (window := decision.window) is None or not decision.shape.takes_dates:
        return None
    return window.run_of(find_candidate(decision, ref).values)


def _option_id(snapshot: Snapshot, decision: Decision, ref: str) -> int:
    if option := snapshot.option_named(ref):
        return option.pk
    if snapshot.decision.version == decision.version and (item := item_named(decision, ref)):
        # Nothing has changed since the snapshot, so this item has no row yet.
        return Option.objects.create(decision=decision, item=item).pk
    return option_row(decision, ref).pk


@Prepared
def _given() -> QuerySet[Answer, Any]:
    answers = Answer.objects.filter(option=Blank("option"), member=Blank("by"))
    return answers.values_list("pk", "owner")

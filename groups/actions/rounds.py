from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import expect_a_batch, run_batch, waiting_limits
from groups.actions.changes import announce, call_off, changing_decision, changing_input
from groups.errors import RefusalError
from groups.models import Answer, Decision, Member, RevealedAnswer, Round, Turn
from groups.ranking.cache import tally_of
from groups.ranking.plans import plan_of
from groups.ranking.shortlist import listed
from groups.ranking.tally import Tally
from groups.state.snapshot import Snapshot

FINALISTS = 4


def require_a_voice(member: Member, snapshot: Snapshot) -> None:
    if not snapshot.takes_answers:
        raise RefusalError(_("This round has ended. A host can start another."))
    if member.pk not in snapshot.members:
        raise RefusalError(_("You are sitting this one out. Tap “Count me in” first."))


def finish_turn(*, member: Member, decision: Decision, more_cards: int = 0) -> None:
    """End a member's run of cards, or let one who has finished have some more."""
    with changing_input(decision):
        current = decision.current_round()
        given = access.standing_answers(decision).filter(member=member, round=current)
        replies = access.up_to_date(given, decision).count()
        wants = replies + more_cards if more_cards else 0
        _turn, is_new = current.turns.update_or_create(
            member=member,
            defaults={"wants": wants},
            create_defaults={"wants": wants, "replies": replies},
        )
        if is_new:
            expect_a_batch(pk=decision.pk)
            decision.is_provisional = True
            end_round_if_complete(decision)


def note_second_thoughts(*, member: Member, decision: Decision) -> None:
    """A finished member's new sealed answer is the company that a lone respondent waits for."""
    with changing_input(decision):
        decision.current_round().turns.filter(member=member).update(is_new=True)
        end_round_if_complete(decision)


def see_the_result(*, host: Member, decision: Decision) -> None:
    """Whoever is still answering an open decision carries on."""
    access.require_host(host)
    with changing_input(decision):
        if decision.sealed and not decision.current_round().ended:
            announce(decision, "round-ended", name=host.name)
        call_off(decision)
        _take_everything_in(decision)


def end_early(*, host: Member, decision: Decision) -> None:
    access.require_host(host)
    with changing_input(decision):
        if not decision.current_round().ended:
            announce(decision, "round-ended", name=host.name)
        call_off(decision)
        end_round(decision)


def start_next(*, host: Member, decision: Decision, is_final: bool) -> None:
    """Start a final round on the frozen shortlist, or an ordinary one on every option."""
    access.require_host(host)
    current = decision.current_round()
    if current.is_final == is_final and not (current.ended and decision.sealed):
        return
    if is_final and not decision.shape.has_finalists:
        raise RefusalError(_("A plan has no final round. Settle it when it looks right."))
    tally = take_stock(decision)
    deck = decision.rounds.get(number=1).deck
    if is_final:
        planned = [placed.position for placed in plan_of(tally).placed[:1]]
        finalists = list(dict.fromkeys([*planned, *listed(tally, FINALISTS)]))[:FINALISTS]
        deck = [finalist.ref for finalist in tally.lineup.candidates(finalists)]
        if len(deck) < 2:
            raise RefusalError(_("A final round needs at least two options."))
    model_id = decision.catalogue.latest_model_id() if decision.catalogue else None
    with changing_input(decision):
        if (previous := decision.current_round()) == tally.snapshot.round:
            decision.rounds.create(
                number=previous.number + 1,
                model_id=model_id,
                deck=deck,
                is_final=is_final,
            )
            call_off(decision)
            announce(decision, "final-round" if is_final else "new-round", name=host.name)


def take_stock(decision: Decision) -> Tally:
    """Take in whatever is sealed or private and still waiting, and read the board as it then is."""
    is_sealed = decision.sealed and not decision.current_round().ended
    may_wait = decision.is_provisional and decision.catalogue_id is not None
    if (is_sealed or may_wait or any(waiting_limits(decision))) and not decision.settled:
        with changing_decision(decision):
            if not decision.settled:
                _take_everything_in(decision)
    decision.refresh_from_db()
    return tally_of(decision)


def end_round_if_complete(decision: Decision) -> None:
    """Inside a change: once all have finished, and two or more since the last batch."""
    current, members = decision.current_round(), access.taking_part(decision)
    if members.exclude(turns__round=current).exists():
        return
    are_new = list(current.turns.filter(member__in=members).values_list("is_new", flat=True))
    is_sealed = decision.sealed and not current.ended
    if is_sealed and are_new and not any(are_new):
        _drop_latecomers_round(current)
    if sum(are_new) < 2:
        return
    if not is_sealed:
        run_batch(decision)
    elif len(_heard(decision, current, access.standing_answers(decision))) != 1:
        announce(decision, "round-ended")
        end_round(decision)


def make_room_for(latecomer: Member, decision: Decision) -> None:
    """Inside a change. Sealed totals stand until a round ends, so they get one of their own."""
    current = decision.current_round()
    has_had_a_turn = current.turns.filter(member=latecomer).exists()
    if decision.sealed and current.ended and not current.is_final and not has_had_a_turn:
        finished = current.turns.values_list("member", flat=True)
        following = follow_on(decision)
        Turn.objects.bulk_create(
            Turn(round=following, member_id=pk, is_new=False) for pk in finished
        )


def _drop_latecomers_round(current: Round) -> None:
    """They have gone again, so nothing is revealed. One who comes back gets another round."""
    current.turns.filter(is_new=True).delete()
    Round.objects.filter(pk=current.pk).update(ended=True)


def follow_on(decision: Decision) -> Round:
    """Inside a change: a round like the one that has ended."""
    last = decision.current_round()
    return decision.rounds.create(
        number=last.number + 1, model_id=last.model_id, deck=last.deck, is_final=last.is_final
    )


def _take_everything_in(decision: Decision) -> None:
    (end_round if decision.sealed else run_batch)(decision)


def end_round(decision: Decision) -> None:
    """Call inside a change. Whatever was sealed or private takes effect now, all at once."""
    run_batch(decision)
    current = decision.current_round()
    if not decision.rounds.filter(pk=current.pk, ended=False).update(ended=True):
        return
    answers = list(access.standing_answers(decision))
    replies = Counter(answer.member_id for answer in answers if answer.round_id == current.pk)
    Turn.objects.bulk_create(
        Turn(round=current, member=member, replies=replies[member.pk], is_new=False)
        for member in access.taking_part(decision).exclude(turns__round=current)
    )
    if decision.sealed:
        _reveal(decision, current, answers)


def _reveal(decision: Decision, current: Round, answers: list[Answer]) -> None:
    """Totals never move by one member's answers alone, as the difference would be those answers.

    So a lone respondent waits for company, and what was revealed stays when its giver leaves.
    """
    revealed = RevealedAnswer.objects.filter(option__decision=decision)
    heard = _heard(decision, current, answers)
    if len(heard) == 1 and access.taking_part(decision).count() > 1:
        announce(decision, "held-back")
        return
    _reveal_days(decision, in_company=len(heard) > 1)
    revealed.filter(member__in=heard).delete()
    RevealedAnswer.objects.bulk_create(
        RevealedAnswer(option_id=a.option_id, member_id=a.member_id, step=a.step, scores=a.scores)
        for a in answers
        if a.step is not None and a.member_id in heard
    )


def _reveal_days(decision: Decision, *, in_company: bool) -> None:
    marked = (diary.days for diary in access.standing_diaries(decision) if diary.days)
    diaries = sorted(marked, key=lambda days: sorted(days.items()))
    changed = sum(days not in decision.revealed_days for days in diaries)
    if in_company or changed > 1 or access.taking_part(decision).count() == 1:
        decision.revealed_days = diaries
        decision.save(update_fields=["revealed_days"])


def _heard(decision: Decision, current: Round, answers: Iterable[Answer]) -> set[int]:
    """Who has said something that the totals do not hold yet. A skip says nothing."""
    revealed = RevealedAnswer.objects.filter(option__decision=decision)
    known = set(revealed.values_list("member", "option"))
    return {
        answer.member_id
        for answer in answers
        if answer.step
        and (answer.round_id == current.pk or (answer.member_id, answer.option_id) not in known)
    }

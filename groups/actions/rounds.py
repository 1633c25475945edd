from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up, expect_a_batch, run_batch
from groups.actions.changes import (
    announce,
    call_off,
    changing_decision,
    changing_input,
    changing_privately,
)
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member, Turn
from groups.room.live_room import state_of

FINALISTS = 4


@contextmanager
def changing_ballot(member: Member, decision: Decision) -> Iterator[None]:
    """Change what a member has said. In a sealed decision, nobody learns that they have."""
    with (changing_privately if decision.sealed else changing_input)(decision):
        require_a_voice(takes_part=access.taking_part(decision).filter(pk=member.pk).exists())
        yield
        if decision.sealed:
            catch_up(decision)


def require_a_voice(*, takes_part: bool) -> None:
    if not takes_part:
        raise RefusalError(_("You are sitting this one out. Tap “Count me in” first."))


def finish_turn(*, member: Member, decision: Decision, more_cards: int = 0) -> None:
    """End a member's run of cards, or let one who has finished have some more."""
    is_no_news = decision.sealed and decision.current_round().turns.filter(member=member).exists()
    with (changing_privately if is_no_news else changing_input)(decision):
        current = decision.current_round()
        given = access.standing_answers(decision).filter(member=member, round=current)
        replies = access.up_to_date(given, decision).count()
        wants = replies + more_cards if more_cards else 0
        current.turns.update_or_create(
            member=member,
            defaults={"wants": wants},
            create_defaults={"wants": wants, "replies": replies},
        )
        catch_up(decision)


def see_the_result(*, host: Member, decision: Decision) -> None:
    """Whoever is still answering carries on."""
    access.require_host_or_stand_in(host)
    with changing_input(decision):
        call_off(decision)
        run_batch(decision)


def end_early(*, host: Member, decision: Decision) -> None:
    """Nobody finishes a sealed ballot but its owner."""
    see_the_result(host=host, decision=decision)
    with changing_input(decision):
        current = decision.current_round()
        unfinished = access.taking_part(decision).exclude(turns__round=current)
        if unfinished and not decision.sealed:
            given = access.standing_answers(decision).filter(round=current)
            replies = Counter(given.values_list("member", flat=True))
            Turn.objects.bulk_create(
                Turn(round=current, member=each, replies=replies[each.pk]) for each in unfinished
            )
            announce(decision, "round-ended", name=host.name)


def start_next(*, host: Member, decision: Decision, is_final: bool) -> None:
    """Start a final round on the frozen shortlist, or an ordinary one on every option."""
    access.require_host_or_stand_in(host)
    current = decision.current_round()
    is_another = decision.sealed and not is_final and current.turns.exists()
    if current.is_final == is_final and not is_another:
        return
    if is_final and not decision.preset.has_finalists:
        raise RefusalError(_("A plan has no final round. Settle it when it looks right."))
    take_stock(decision)
    shape = state_of(decision).shape
    tally, deck = shape.tally, decision.rounds.get(number=1).deck
    if is_final:
        if not tally.snapshot.has_order:
            raise BoardMovedError
        planned = [placed.position for placed in shape.plan.placed[:1]]
        finalists = list(dict.fromkeys([*planned, *shape.shortlist(FINALISTS)]))[:FINALISTS]
        deck = [finalist.ref for finalist in tally.lineup.candidates(finalists)]
        if len(deck) < 2:
            raise RefusalError(_("A final round needs at least two options."))
    model_id = decision.catalogue.latest_model_id() if decision.catalogue else None
    with changing_input(decision):
        if decision.current_round() == current:
            decision.rounds.create(
                number=current.number + 1, model_id=model_id, deck=deck, is_final=is_final
            )
            call_off(decision)
            expect_a_batch(decision)
            announce(decision, "final-round" if is_final else "new-round", name=host.name)


def ask_for_ballots_again(decision: Decision, counted: datetime | None = None) -> None:
    """Inside a change. A host who could count the same ones over and over could work them out."""
    last, decision.asked_again = decision.current_round(), timezone.now()
    decision.rounds.create(
        number=last.number + 1, model_id=last.model_id, deck=last.deck, is_final=last.is_final
    )
    decision.marked_days.update(is_done=False)
    decision.first_counted = decision.first_counted or counted or decision.asked_again
    decision.save(update_fields=["asked_again", "first_counted"])
    expect_a_batch(decision)


def take_stock(decision: Decision) -> None:
    """Take in whatever may be waiting, and bring the instance up to date."""
    decision.refresh_from_db()
    if decision.is_provisional and not decision.settled:
        with changing_decision(decision):
            run_batch(decision)

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from groups import size_limits
from groups.actions.changes import changing_input
from groups.actions.options import option_row
from groups.errors import RefusalError
from groups.models import Decision, Member
from groups.room.live_room import state_of
from recommender.negotiation.critiques.aims import Aim


def make(*, member: Member, decision: Decision, ref: str, aim: Aim) -> None:
    """`ref` is empty if it is about no option. Then it needs no board, and so no cards first."""
    snapshot = state_of(decision).snapshot
    if not (snapshot.takes_critiques_from if ref else snapshot.takes_answers_from)(member):
        raise RefusalError(_("Wishes come after the cards, while the board is open."))
    with changing_input(decision):
        own = decision.critiques.filter(member=member)
        if own.filter(aim=aim.to_json()).exists():
            return
        if own.count() >= size_limits.CRITIQUES_EACH:
            raise RefusalError(_("That is a lot of wishes. Take one back first."))
        option = option_row(decision, ref) if ref else None
        decision.critiques.create(
            option=option, member=member, person=member.person, aim=aim.to_json()
        )


def second(*, member: Member, decision: Decision, critique_id: int) -> None:
    critique = get_object_or_404(decision.critiques, pk=critique_id)
    _require_board(member, decision)
    ref = critique.option.ref if critique.option else ""
    make(member=member, decision=decision, ref=ref, aim=Aim.from_json(critique.aim))


def withdraw(*, member: Member, decision: Decision, critique_id: int) -> None:
    """Pages name an aim by its first critique, which may be someone else's."""
    _require_board(member, decision)
    with changing_input(decision):
        if named := decision.critiques.filter(pk=critique_id).first():
            decision.critiques.filter(member=member, aim=named.aim).delete()


def take_back(*, member: Member, decision: Decision, aim: Aim) -> None:
    with changing_input(decision):
        decision.critiques.filter(member=member, aim=aim.to_json()).delete()


def _require_board(member: Member, decision: Decision) -> None:
    if not state_of(decision).snapshot.takes_critiques_from(member):
        raise RefusalError(_("Wishes come after the cards, while the board is open."))

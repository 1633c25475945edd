from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from groups import size_limits
from groups.actions.changes import changing_input
from groups.actions.options import option_row
from groups.errors import RefusalError
from groups.models import Critique, Decision, Member
from groups.ranking.cache import tally_of
from recommender.negotiation.critiques.aims import Aim


def make(*, member: Member, decision: Decision, ref: str, aim: Aim) -> None:
    _require_voice(member, decision)
    with changing_input(decision):
        own = Critique.objects.filter(option__decision=decision, member=member)
        if own.filter(aim=aim.to_json()).exists():
            return
        if own.count() >= size_limits.CRITIQUES_EACH:
            raise RefusalError(_("That is a lot of wishes. Take one back first."))
        option = option_row(decision, ref)
        option.critiques.create(member=member, person=member.person, aim=aim.to_json())


def second(*, member: Member, decision: Decision, critique_id: int) -> None:
    critique = get_object_or_404(Critique, pk=critique_id, option__decision=decision)
    aim = Aim.from_json(critique.aim)
    make(member=member, decision=decision, ref=critique.option.ref, aim=aim)


def withdraw(*, member: Member, decision: Decision, critique_id: int) -> None:
    """Take back the member's own share in an aim, which pages name by its first critique."""
    _require_voice(member, decision)
    with changing_input(decision):
        made = Critique.objects.filter(option__decision=decision)
        if named := made.filter(pk=critique_id).first():
            made.filter(member=member, aim=named.aim).delete()


def _require_voice(member: Member, decision: Decision) -> None:
    if not tally_of(decision).snapshot.takes_critiques_from(member):
        raise RefusalError(_("Wishes come after the cards, while the board is open."))

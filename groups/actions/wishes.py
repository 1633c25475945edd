"""A tap on a row of a typed wish."""

from django.utils.translation import gettext as _

from groups.actions import critiques, decisions, limits
from groups.errors import RefusalError
from groups.models import Decision, Member
from groups.ranking.wishes import Choice, WishRow
from recommender.negotiation.occasions.facets import MONTH
from recommender.negotiation.occasions.shifts import Occasion


def take(
    *, member: Member, decision: Decision, row: WishRow, choice: Choice, private: bool
) -> None:
    """In place of whatever else of its row the member holds."""
    if private and not choice.conditions:
        raise RefusalError(_("Only a dealbreaker can be private. Untick that to ask for this."))
    others = [other for other in row.choices if other.is_held and other != choice]
    earlier = {c.token for other in others for c in other.conditions}
    earlier -= {condition.token for condition in choice.conditions}
    if choice.aim:
        critiques.make(member=member, decision=decision, ref=choice.against, aim=choice.aim)
    elif choice.month:
        occasion = Occasion.from_json(decision.occasion | {MONTH: str(choice.month)})
        decisions.set_occasion(member=member, decision=decision, occasion=occasion)
    limits.add(
        member=member,
        decision=decision,
        conditions=choice.conditions,
        private=private,
        instead_of=earlier,
    )
    for other in others:
        if other.aim:
            critiques.take_back(member=member, decision=decision, aim=other.aim)


def drop(*, member: Member, decision: Decision, choice: Choice) -> None:
    for condition in choice.conditions:
        limits.remove(member=member, decision=decision, token=condition.token)
    if choice.aim:
        critiques.take_back(member=member, decision=decision, aim=choice.aim)
    elif choice.month and choice.is_held:
        rest = {key: value for key, value in decision.occasion.items() if key != MONTH}
        decisions.set_occasion(member=member, decision=decision, occasion=Occasion.from_json(rest))

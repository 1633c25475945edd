"""Seats for people with no phone, who answer on a member's."""

from django.utils.translation import gettext as _

from groups import size_limits
from groups.actions import groups, people, rounds
from groups.actions.changes import changing_as
from groups.cards.dealer import dealer_for
from groups.errors import RefusalError
from groups.models import Decision, Member, new_token


def add(*, keeper: Member, name: str) -> Member:
    """The same name again is the same guest."""
    with changing_as(keeper):
        guests = keeper.group.members.seated().filter(keeper=keeper)
        if guest := guests.called(name):
            return guest
        if guests.count() >= size_limits.GUESTS_EACH:
            raise RefusalError(_("One phone can hold %d guests.") % size_limits.GUESTS_EACH)
        # Nobody holds this cookie. It dates their last visit, so that they expire once they leave.
        person = people.recognise(browser_token=new_token())
        guest = groups.join(person=person, invite=keeper.group.invite, name=name)
        guest.keeper = keeper
        guest.save(update_fields=["keeper"])
        return guest


def take_phone(*, guest: Member, decision: Decision) -> None:
    """A guest has no board to be invited from, so whatever they have missed is dealt at once."""
    if owed := dealer_for(decision, guest).owed():
        rounds.finish_turn(member=guest, decision=decision, more_cards=len(owed))

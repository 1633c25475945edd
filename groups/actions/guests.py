"""Seats for people with no phone, who answer on a member's."""

from django.utils.translation import gettext as _

from groups import size_limits
from groups.actions import groups, participation, people, rounds
from groups.actions.changes import changing_as
from groups.errors import RefusalError
from groups.models import Decision, Member, new_token
from groups.room.live_room import state_of


def add(*, keeper: Member, name: str, decision: Decision) -> Member:
    """The same name again is the same guest."""
    with changing_as(keeper):
        guests = keeper.group.members.seated().filter(keeper=keeper)
        if guest := guests.called(name):
            return guest
        if guests.count() >= size_limits.GUESTS_EACH:
            raise RefusalError(_("One phone can hold %d guests.") % size_limits.GUESTS_EACH)
        # Nobody holds this cookie. It dates their last visit, so that they expire once they leave.
        person = people.recognise(browser_token=new_token())
        guest = groups.join(person=person, invite=keeper.group.invite, name=name, only_for=decision)
        guest.keeper = keeper
        guest.save(update_fields=["keeper"])
        return guest


def take_phone(*, guest: Member, decision: Decision) -> None:
    """A guest has no board to be invited from, so whatever they have missed is dealt at once."""
    if guest.keeper and guest.pk not in state_of(decision).snapshot.members:
        participation.set_away(by=guest.keeper, member=guest, decision=decision, is_away=False)
    if owed := state_of(decision).dealer(guest).owed():
        rounds.finish_turn(member=guest, decision=decision, more_cards=len(owed))

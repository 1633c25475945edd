"""Leaving a group, being removed from one, and a group's end."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up
from groups.actions.changes import announce, changing_as, changing_group, drop_messenger_of, outdate
from groups.actions.groups import appoint, renew_invite
from groups.actions.outcomes import follow_last_call
from groups.errors import RefusalError
from groups.models import Decision, Group, Member, Rating, Tombstone, digest
from recommender.engine.rules import DEFAULT_RULE
from recommender.models import Catalogue


def leave(*, member: Member) -> None:
    with changing_as(member):
        announce(member.group, "left", name=member.name)
        vacate(member)
    follow_last_calls(member.group_id)


def remove(*, host: Member, member: Member, keep_out: bool) -> None:
    """A new browser is a new person, so keeping someone out takes a new invite link."""
    with changing_as(host):
        access.require_host(host)
        if member == host:
            raise RefusalError(_("To remove yourself, leave the group."))
        member.refresh_from_db()
        # Someone who has just left can still be kept out.
        if member.removed is None or (keep_out and not member.is_barred):
            announce(host.group, "removed", name=host.name, other=member.name, new_link=keep_out)
            (expel if keep_out else vacate)(member)
    follow_last_calls(host.group_id)


def let_back_in(*, host: Member, member: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        host.group.members.filter(person=member.person_id).update(is_barred=False)


def delete_own_group(*, host: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        delete_group(group_id=host.group_id)


def delete_group(*, group_id: int) -> None:
    """Its own tables go with it. Members keep their ratings."""
    with changing_group(group_id):
        group = Group.objects.filter(pk=group_id)
        used = Q(pk__in=group.values("decisions__catalogue"))
        own = Catalogue.objects.filter(
            used | Q(pk__in=group.values("lists__catalogue")), listed=False
        )
        tables = list(own.values_list("pk", flat=True))
        paths = ("key", "decisions__key", "invites__token")
        keys = (key for path in paths for key in group.values_list(path, flat=True) if key)
        Tombstone.objects.bulk_create(
            [Tombstone(digest(key)) for key in keys], ignore_conflicts=True
        )
        group.delete()
        Rating.objects.filter(item__catalogue__in=tables).delete()
        Catalogue.objects.filter(pk__in=tables).delete()


def expel(member: Member) -> None:
    """Inside a change."""
    Member.objects.filter(pk=member.pk).update(is_barred=True)
    renew_invite(member.group)
    # They may have come back since, to a new seat.
    for seat in member.group.members.seated().filter(person=member.person_id):
        vacate(seat)


def vacate(seat: Member) -> None:
    """Inside a change. The group carries on with a host, or is deleted if nobody is left."""
    group = seat.group
    drop_messenger_of(seat)
    group.members.seated().filter(keeper=seat).update(removed=timezone.now())
    seat.removed, seat.is_host = timezone.now(), False
    seat.save(update_fields=["removed", "is_host"])
    access.waiting_handovers(group.pk).exclude(member__removed=None).delete()
    if (heir := heir_to(seat)) is not None:
        appoint(heir)
        announce(group, "now-host", name=heir.name)
    elif not group.members.seated().exists():
        delete_group(group_id=group.pk)
        return
    for decision in group.decisions.filter(respected=seat, settled=False):
        announce(decision, "day-over", rule=DEFAULT_RULE)
    group.decisions.filter(respected=seat).update(respected=None, rule=DEFAULT_RULE, last_call=None)
    outdate(group.decisions.all())
    for decision in group.decisions.with_rooms().filter(settled=False):
        catch_up(decision)


def heir_to(seat: Member) -> Member | None:
    """Whoever has been here longest, if no other host would be left."""
    others = seat.group.members.seated().exclude(pk=seat.pk)
    return None if others.filter(is_host=True).exists() else others.filter(keeper=None).first()


def follow_last_calls(group_id: int) -> None:
    for decision in Decision.objects.filter(group=group_id, last_call__isnull=False):
        follow_last_call(decision=decision)

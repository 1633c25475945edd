"""Who may do and see what. Nothing else decides that.

A look-up that fails raises the same 404 whether or not the thing exists.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import size_limits
from groups.errors import GroupClosedError, RefusalError
from groups.models import (
    Answer,
    Decision,
    Group,
    Handover,
    Invite,
    Limit,
    MarkedDays,
    Member,
    Message,
    Option,
    OwnList,
    Person,
    Round,
    SiteSettings,
    digest,
)
from groups.presets.base import RESPECTED, Preset


def person_with(browser_token: str) -> Person | None:
    return Person.objects.filter(browsers__digest=digest(browser_token)).first()


def person_to_recover(recovery_token: str) -> Person:
    return get_object_or_404(Person, links__digest=digest(recovery_token))


def seats_of(browser_token: str) -> QuerySet[Member]:
    seats = Member.objects.seated().select_related("group")
    return seats.filter(person__browsers__digest=digest(browser_token))


def seat_in_group(browser_token: str, group_key: str) -> Member:
    member = get_object_or_404(seats_of(browser_token), group__key=group_key)
    require_open(member.group)
    return member


def seat_at_decision(
    browser_token: str, decision_key: str, *, in_chat: bool = False
) -> tuple[Member, Decision]:
    """A poll is `in_chat`. It has no room, so all that can be done with it is to vote."""
    decision = decision_with(decision_key)
    if decision is None or decision.preset.in_chat != in_chat:
        raise Http404
    seats = Member.objects.filter(group=decision.group_id, removed=None)
    member = get_object_or_404(seats, person__browsers__digest=digest(browser_token))
    member.group = decision.group
    require_open(member.group)
    return member, decision


def decision_with(key: str) -> Decision | None:
    """Along with its group and catalogue."""
    with suppress(Decision.DoesNotExist):
        return Decision.objects.select_related("group", "catalogue").get(key=key)
    return None


def require_open(group: Group) -> None:
    if group.closed:
        raise GroupClosedError


def may_create_groups(browser_token: str, *, is_operator: bool) -> bool:
    creators = SiteSettings.current().creators
    if is_operator or creators == SiteSettings.Creators.ANYONE:
        return True
    seats = seats_of(browser_token).filter(group__closed=False)
    return creators == SiteSettings.Creators.MEMBERS and seats.exists()


def require_creator(browser_token: str, *, is_operator: bool) -> None:
    if not may_create_groups(browser_token, is_operator=is_operator):
        raise RefusalError(_("This server is by invitation. Ask a friend for their link."))


def fellow_member(member: Member, member_id: int) -> Member:
    return get_object_or_404(Member.objects.seated(), group=member.group_id, pk=member_id)


def guest_of(keeper: Member, member_id: int) -> Member:
    guest = get_object_or_404(Member.objects.seated(), keeper=keeper, pk=member_id)
    guest.group = keeper.group
    return guest


def former_member(member: Member, member_id: int) -> Member:
    return get_object_or_404(member.group.members.exclude(removed=None), pk=member_id)


def require_working(invite: Invite) -> None:
    if invite.replaced:
        raise Http404
    require_open(invite.group)


def is_barred(person: Person | None, group: Group) -> bool:
    return person is not None and group.members.filter(person=person, is_barred=True).exists()


def require_welcome(person: Person, group: Group) -> None:
    if is_barred(person, group):
        raise RefusalError(_("You were removed from this group. Only a host can let you back in."))


def require_host_or_stand_in(member: Member) -> None:
    """For starting and settling decisions."""
    if not member.is_stand_in:
        require_host(member)


def require_host(member: Member) -> None:
    if not member.is_host:
        raise RefusalError(_("Only a host can do that. Ask one in the chat."))


def are_hosts_away(group: Group) -> bool:
    now = timezone.now()
    was_seen = Q(last_seen__gt=now - size_limits.HOSTS_ABSENCE) | Q(presences__until__gte=now)
    return not group.members.seated().filter(was_seen, is_host=True).exists()


def may_judge_handover(member: Member, handover: Handover) -> bool:
    return member.is_host or handover.member_id == member.pk


def waiting_handovers(group_id: int) -> QuerySet[Handover]:
    asked = Handover.objects.filter(member__group=group_id, state=Handover.State.ASKED)
    return asked.select_related("member").order_by("pk")


def moves_from(browser_token: str) -> QuerySet[Handover]:
    """Those that took a seat from this browser, in groups where it now has none."""
    moves = Handover.objects.filter(previous__browsers__digest=digest(browser_token))
    elsewhere = moves.exclude(member__group__in=seats_of(browser_token).values("group"))
    return elsewhere.select_related("member__group").order_by("pk")


def may_edit_option(member: Member, option: Option) -> bool:
    return option.item_id is None and (member.is_host or option.proposer_id == member.pk)


def require_own_or_host(member: Member, author_id: int | None) -> None:
    if author_id != member.pk:
        require_host(member)


def may_keep(decision: Decision) -> bool:
    """Whether its options can become a list: they are the group's own, and are not dates."""
    if decision.catalogue:
        return not decision.catalogue.listed
    typed = decision.options.filter(struck=False, values={})
    return not decision.preset.takes_dates and typed.exists()


def may_delete_list(member: Member, own_list: OwnList) -> bool:
    is_all_theirs = not own_list.entries.exclude(adder=member).exists()
    return member.is_host or (own_list.maker_id == member.pk and is_all_theirs)


def may_start(member: Member, preset: Preset) -> bool:
    return member.runs_decisions or preset.in_chat


def may_delete_message(member: Member, message: Message) -> bool:
    may_moderate = member.is_host and message.group_id == member.group_id and not message.event
    return may_moderate or message.author_id == member.pk


def speaks_for(member: Member | None, owner_id: int | None) -> bool:
    """An open answer or limit belongs to the seat; any other, to its owner while they hold it."""
    return member is not None and owner_id in (None, member.person_id)


def standing_answers(decision: Decision) -> QuerySet[Answer]:
    """Those that `speaks_for` accepts, as a query."""
    return Answer.objects.filter(
        Q(owner=None) | Q(owner=F("member__person")),
        option__decision=decision,
        member__in=taking_part(decision),
    )


def standing_marked_days(decision: Decision) -> QuerySet[MarkedDays]:
    mine = Q(owner=None) | Q(owner=F("member__person"))
    return decision.marked_days.filter(mine, member__in=taking_part(decision)).order_by("member")


def up_to_date(answers: QuerySet[Answer], decision: Decision) -> QuerySet[Answer]:
    """Less those that still count, but whose cards are dealt again."""
    since = decision.asked_again
    return answers.filter(Q(step=None) | Q(given__gte=since)) if since else answers


def taking_part(decision: Decision) -> QuerySet[Member]:
    away = decision.participations.filter(is_away=True).values("member")
    return Member.objects.seated().filter(group=decision.group_id).exclude(pk__in=away)


def counted_in_secret(decision: Decision) -> QuerySet[Member]:
    """Whose sealed ballots and private limits count. A host cannot sit those out."""
    gone = decision.participations.filter(chose_to_sit_out=True).values("member")
    return Member.objects.seated().filter(group=decision.group_id).exclude(pk__in=gone)


def are_company(members: Iterable[Member]) -> bool:
    """Whether one's secret is lost among the others'. Those who share a phone are one."""
    return len({member.keeper_id or member.pk for member in members}) >= size_limits.COMPANY


def own_limits(member: Member, decision: Decision) -> QuerySet[Limit]:
    """A private limit is its owner's alone, even after someone else takes the seat."""
    mine = Q(owner=None) | Q(owner=member.person_id)
    return decision.limits.filter(mine, member=member, condition__isnull=False)


def may_seal(preset: Preset) -> bool:
    """A plan made for named people would show what each of them answered."""
    return not preset.names_members


def sees_board(decision: Decision, current: Round, *, has_finished: bool, has_order: bool) -> bool:
    """It waits for the viewer's own cards, and a sealed one for enough ballots to be in order."""
    return decision.settled or (has_order and (has_finished or current.number > 1))


def may_count_by(decision: Decision, rule: str) -> bool:
    # These two follow one known member, so their winner would give that member away.
    is_revealing = decision.sealed and rule in (RESPECTED, "fairness")
    return decision.preset.counts_by(rule) and not is_revealing


def answers_are_named(decision: Decision, member_count: int) -> bool:
    return not decision.sealed and member_count <= size_limits.CROWD

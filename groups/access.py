"""Who may do and see what. Nothing else decides that.

A look-up that fails raises the same 404 whether or not the thing exists.
"""

from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import size_limits
from groups.errors import GroupClosedError, RefusalError
from groups.models import (
    Answer,
    Decision,
    Diary,
    Group,
    Handover,
    Invite,
    Limit,
    Member,
    Message,
    Option,
    Outcome,
    OwnList,
    Person,
    Round,
    SiteSettings,
    digest,
)
from groups.models.prepared import Blank, Prepared, columns, next_instance
from groups.presets import Shape
from recommender.models import Catalogue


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
    if decision is None or decision.shape.in_chat != in_chat:
        raise Http404
    if not (seats := _seat(browser=digest(browser_token), group=decision.group_id)):
        raise Http404
    member = next_instance(Member, iter(seats[0]))
    member.group = decision.group
    require_open(member.group)
    return member, decision


def decision_with(key: str) -> Decision | None:
    """Along with its group and catalogue."""
    for row in map(iter, _decision(key=key)):
        decision = next_instance(Decision, row)
        decision.group = next_instance(Group, row)
        decision.catalogue = next_instance(Catalogue, row) if decision.catalogue_id else None
        return decision
    return None


@Prepared
def _decision() -> QuerySet[Decision, Any]:
    related = columns(Group, "group__") + columns(Catalogue, "catalogue__")
    return Decision.objects.filter(key=Blank("key")).values_list(*columns(Decision), *related)


@Prepared
def _seat() -> QuerySet[Member, Any]:
    seats = Member.objects.seated().filter(group=Blank("group"))
    return seats.filter(person__browsers__digest=Blank("browser")).values_list(*columns(Member))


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


def require_host(member: Member) -> None:
    """For running decisions, which a stand-in may do too."""
    if not member.is_host:
        raise RefusalError(_("Only a host can do that. Ask one in the chat."))


def require_full_host(member: Member) -> None:
    """For whatever taking the seat back would not undo."""
    require_host(member)
    if not member.is_full_host:
        raise RefusalError(_("A stand-in cannot do that until the seat is theirs for good."))


def is_since_handover(member: Member, moment: datetime) -> bool:
    """Someone who holds a seat on trust cannot destroy what was there before them."""
    return member.on_trust_since is None or member.on_trust_since <= moment


def may_judge_handover(member: Member, handover: Handover) -> bool:
    """Takes a row of `waiting_handovers`."""
    is_open_to_all: bool = handover.is_open_to_all  # type: ignore[attr-defined]
    return member.is_full_host or handover.member_id == member.pk or is_open_to_all


def anyone_may_judge(handover: Handover) -> bool:
    waiting = waiting_handovers(handover.member.group_id)
    return waiting.filter(Q(is_open_to_all=True), pk=handover.pk).exists()


def waiting_handovers(group_id: int) -> QuerySet[Handover]:
    """Anyone can vouch for a sole host, unless that host has just had to take the seat back."""
    hosts = Member.objects.seated().filter(group=group_id, is_host=True, on_trust_since=None)
    taken_back = Handover.objects.filter(
        member=OuterRef("member"),
        state=Handover.State.UNDONE,
        changed__gt=timezone.now() - size_limits.TAKING_BACK,
    )
    is_sole_host = Q(member__is_host=True) & ~Exists(hosts.exclude(pk=OuterRef("member")))
    asked = Handover.objects.filter(
        member__group=group_id, member__removed=None, state=Handover.State.ASKED
    )
    return asked.annotate(is_open_to_all=is_sole_host & ~Exists(taken_back)).order_by("pk")


def handovers_to_undo(browser_token: str) -> QuerySet[Handover]:
    return Handover.objects.select_related("member__group").filter(
        previous__browsers__digest=digest(browser_token),
        state=Handover.State.APPROVED,
        member__group__closed=False,
        member__removed=None,
    )


def may_edit_option(member: Member, option: Option) -> bool:
    return option.item_id is None and (member.is_full_host or option.proposer_id == member.pk)


def require_own_or_full_host(member: Member, author_id: int | None) -> None:
    if author_id != member.pk:
        require_full_host(member)


def may_keep(decision: Decision) -> bool:
    """Whether its options can become a list: they are the group's own, and are not dates."""
    if decision.catalogue:
        return not decision.catalogue.listed
    typed = decision.options.filter(struck=False, values={})
    return not decision.shape.takes_dates and typed.exists()


def may_delete_list(member: Member, own_list: OwnList) -> bool:
    is_all_theirs = not own_list.entries.exclude(adder=member).exists()
    return member.is_full_host or (own_list.maker_id == member.pk and is_all_theirs)


def may_withdraw(member: Member, outcome: Outcome) -> bool:
    return member.is_host and is_since_handover(member, outcome.created)


def may_start(member: Member, preset: Shape) -> bool:
    return member.is_host or preset.in_chat


def may_delete_message(member: Member, message: Message) -> bool:
    if message.author_id == member.pk:
        return is_since_handover(member, message.created)
    return member.is_full_host and message.group_id == member.group_id and not message.event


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


def standing_diaries(decision: Decision) -> QuerySet[Diary]:
    mine = Q(owner=None) | Q(owner=F("member__person"))
    return decision.diaries.filter(mine, member__in=taking_part(decision)).order_by("member")


def up_to_date(answers: QuerySet[Answer], decision: Decision) -> QuerySet[Answer]:
    """An answer that is older than a criterion still counts, but its card is dealt again."""
    since = decision.criteria_added
    return answers.filter(Q(step=None) | Q(given__gte=since)) if since else answers


def taking_part(decision: Decision) -> QuerySet[Member]:
    away = decision.participations.filter(is_away=True).values("member")
    return Member.objects.seated().filter(group=decision.group_id).exclude(pk__in=away)


def own_limits(member: Member, decision: Decision) -> QuerySet[Limit]:
    """A private limit is its owner's alone, even after someone else takes the seat."""
    mine = Q(owner=None) | Q(owner=member.person_id)
    return decision.limits.filter(mine, member=member, condition__isnull=False)


def may_seal(preset: Shape) -> bool:
    """A plan made for named people would show what each of them answered."""
    return not preset.names_members


def may_critique(decision: Decision, current: Round, *, has_finished: bool) -> bool:
    """A critique is a reaction to the board, and sealed rounds keep reactions for their end."""
    if decision.settled or (decision.sealed and not current.ended):
        return False
    return sees_board(decision, current, has_finished=has_finished)


def critique_is_named(decision: Decision, member_count: int, *, is_about_money: bool) -> bool:
    return answers_are_named(decision, member_count) and not is_about_money


def sees_board(decision: Decision, current: Round, *, has_finished: bool) -> bool:
    """Sealed totals wait for a round to end. An open board waits for the viewer's own cards."""
    if decision.settled or current.number > 1:
        return True
    return current.ended if decision.sealed else has_finished


def may_count_by(decision: Decision, rule: str) -> bool:
    # These two follow one known member, so their winner would give that member away.
    is_revealing = decision.sealed and rule in ("most-respected", "fairness")
    return decision.shape.counts_by(rule) and not is_revealing


def screen_shows_board(decision: Decision, current: Round, *, all_have_finished: bool) -> bool:
    """A TV is seen by everyone at once, so it waits for whoever may see least."""
    return sees_board(decision, current, has_finished=all_have_finished)


def answers_are_named(decision: Decision, member_count: int) -> bool:
    return not decision.sealed and member_count <= size_limits.CROWD

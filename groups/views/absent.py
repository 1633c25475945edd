"""Why a page is not there, for those who are entitled to know."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from groups import access
from groups.models import Group, Invite, Member, Tombstone, digest
from groups.views.requests import browser_token, passed_to


def was_overtaken(request: HttpRequest) -> bool:
    """Whether the group or the seat that a request was let in to has gone since."""
    named = request.resolver_match.kwargs if request.resolver_match else {}
    if token := named.get("token"):
        return Tombstone.objects.filter(pk=digest(token)).exists()
    if not (key := named.get("key")):
        return False
    seats = access.seats_of(browser_token(request))
    seats = seats.filter(Q(group__key=key) | Q(group__decisions__key=key))
    if passed := passed_to(request):
        seats = Member.objects.seated().filter(pk=passed.guest_id, keeper__in=seats)
    return not seats.exists()


def explain_absence(request: HttpRequest) -> HttpResponse | None:
    """None leaves the plain 404, which is all that a stranger to a living group gets."""
    route = request.resolver_match
    key = route and (route.kwargs.get("key") or route.kwargs.get("token"))
    if route is None or not key or route.namespace == "admin":
        return None
    if route.url_name == "recover":
        return _page(request, "link-void")
    if Tombstone.objects.filter(pk=digest(key)).exists():
        return _page(request, "deleted")
    invite = Invite.objects.filter(token=key).select_related("group").first()
    group = (
        invite.group if invite else Group.objects.filter(Q(key=key) | Q(decisions__key=key)).first()
    )
    if group is None:
        return None
    if why := _what_became_of_their_seat(request, group):
        return _page(request, why)
    return _page(request, "replaced") if invite and invite.replaced else None


def _what_became_of_their_seat(request: HttpRequest, group: Group) -> str:
    token = browser_token(request)
    moved = access.moves_from(token).filter(member__group=group).last()
    seat = group.members.filter(person__browsers__digest=digest(token)).last()
    if moved and not (seat and seat.joined > moved.changed):
        return "moved"
    return "" if not (seat and seat.removed) else "removed" if seat.is_barred else "left"


def _page(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "group/absent.html", {"why": why}, status=404)

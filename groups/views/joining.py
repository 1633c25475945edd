from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from config.addresses import shareable_origin
from groups import access
from groups.actions import groups, handovers, trips
from groups.errors import NameTakenError
from groups.forms import NameForm
from groups.forms.travel import HomeForm
from groups.models import Group, Handover, Invite, digest
from groups.views.absent import seat_moved
from groups.views.requests import (
    acting_person,
    browser_token,
    cleaned,
    in_group,
    known_person,
    meet_deadlines,
    remember,
)
from groups.views.responses import back, is_htmx
from groups.views.travellers import remembered_home


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if is_htmx(request):
        # The waiting page asks every few seconds whether anything has changed.
        asked = Handover.objects.filter(
            member__group__invites__token=token, state=Handover.State.ASKED
        )
        is_waiting = asked.filter(asker__browsers__digest=digest(browser_token(request))).exists()
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    invite = get_object_or_404(Invite.objects.select_related("group"), token=token)
    group, browser = invite.group, browser_token(request)
    seats = access.seats_of(browser)
    handover = _latest_request(request, group)
    if seats.filter(group=group).exists():
        return remember(_enter(group), browser)
    if moved := seat_moved(request, group):
        return moved
    access.require_working(invite)

    if access.is_barred(known_person(request), group):
        raise Http404
    known_as = seats.filter(group__is_demo=False).values_list("name", flat=True).last()
    form = NameForm(request.POST or None, initial={"name": known_as})
    meet_deadlines(group)
    decision, taken = group.decisions.with_rooms().first(), None
    trip = decision if decision and decision.shape.travels and not decision.settled else None
    home = HomeForm(request.POST or None, initial=remembered_home(known_person(request)))
    if form.is_valid() and (trip is None or home.is_valid()):
        try:
            member = groups.join(person=acting_person(request), invite=invite, **form.cleaned_data)
            if trip and (city := home.cleaned_data["home"]):
                private = home.cleaned_data["private_home"]
                trip.refresh_from_db()
                trips.set_home(member=member, decision=trip, city=city, private=private)
            return remember(_enter(group), browser)
        except NameTakenError:
            taken = group.members.seated().called(form.cleaned_data["name"])
    context = {
        "invite": invite,
        "origin": shareable_origin(request),
        "group": group,
        "decision": decision,
        "home_form": home if trip else None,
        "form": form,
        "taken": taken,
        "handover": handover,
        "is_open_to_all": handover and access.anyone_may_judge(handover),
    }
    return remember(render(request, "people/join.html", context), browser)


@require_POST
def ask_for_seat(request: HttpRequest, token: str) -> HttpResponse:
    invite = get_object_or_404(Invite, token=token)
    handovers.ask(person=acting_person(request), invite=invite, **cleaned(NameForm, request))
    return remember(redirect(invite), browser_token(request))


@require_POST
def judge_handover(request: HttpRequest, key: str, handover_id: int) -> HttpResponse:
    member = in_group(request, key)
    handovers.judge(member=member, handover_id=handover_id, approve="approve" in request.POST)
    return back(request, member.group)


@require_POST
def undo_handover(request: HttpRequest, handover_id: int) -> HttpResponse:
    token = browser_token(request)
    handovers.make_final_when_due(pk__in=access.handovers_to_undo(token))
    if "confirm" in request.POST:
        handovers.confirm(browser_token=token, handover_id=handover_id)
        messages.success(request, _("Your seat stays in the other browser."))
        return redirect("home")
    return _enter(handovers.undo(browser_token=token, handover_id=handover_id).group)


def _latest_request(request: HttpRequest, group: Group) -> Handover | None:
    asked = Handover.objects.filter(member__group=group, member__removed=None)
    person = known_person(request)
    return asked.filter(asker=person).select_related("member").last() if person else None


def _enter(group: Group) -> HttpResponse:
    return redirect(group.decisions.with_rooms().first() or group)

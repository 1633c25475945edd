from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from config.addresses import shareable_origin
from groups import access
from groups.actions import groups, handovers
from groups.errors import NameTakenError
from groups.forms.room import NameForm
from groups.models import Group, Handover, Invite, digest
from groups.trips.actions import set_home
from groups.trips.forms.home import HomeForm
from groups.trips.views.traveller import remembered_home, whereabouts
from groups.views.requests import (
    acting_person,
    browser_token,
    cleaned,
    in_group,
    known_person,
    meet_deadlines,
    remember,
    room_named_by,
)
from groups.views.responses import back, is_htmx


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
    if seats.filter(group=group).exists():
        return remember(redirect(room_named_by(request, group)), browser)
    access.require_working(invite)

    if access.is_barred(known_person(request), group):
        raise Http404
    known_as = seats.filter(group__is_demo=False).values_list("name", flat=True).last()
    form = NameForm(request.POST or None, initial={"name": known_as})
    meet_deadlines(group)
    decision, taken = room_named_by(request, group), None
    trip = decision if decision.preset.travels and not decision.settled else None
    around = whereabouts(request, decision)
    home = HomeForm(request.POST or None, around, **remembered_home(known_person(request)))
    if form.is_valid() and (trip is None or home.is_valid()):
        try:
            member = groups.join(person=acting_person(request), invite=invite, **form.cleaned_data)
            if trip and (city := home.cleaned_data["home"]):
                private = home.cleaned_data["private_home"]
                trip.refresh_from_db()
                set_home(member=member, decision=trip, city=city, private=private)
            return remember(redirect(decision), browser)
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
        "handover": _latest_request(request, group),
        "moved": access.moves_from(browser).filter(member__group=group).last(),
    }
    return remember(render(request, "people/join.html", context), browser)


@require_POST
def ask_for_seat(request: HttpRequest, token: str) -> HttpResponse:
    invite = get_object_or_404(Invite, token=token)
    handovers.ask(person=acting_person(request), invite=invite, **cleaned(NameForm, request))
    waiting = invite.path_to(room_named_by(request, invite.group).key)
    return remember(redirect(waiting), browser_token(request))


@require_POST
def judge_handover(request: HttpRequest, key: str, handover_id: int) -> HttpResponse:
    member = in_group(request, key)
    handovers.judge(member=member, handover_id=handover_id, approve="approve" in request.POST)
    return back(request, member.group)


def _latest_request(request: HttpRequest, group: Group) -> Handover | None:
    asked = Handover.objects.filter(member__group=group, member__removed=None)
    person = known_person(request)
    return asked.filter(asker=person).select_related("member").last() if person else None

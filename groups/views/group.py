from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from groups import access
from groups.actions import departures, groups, stepping_in, wiping
from groups.forms.room import TitleForm
from groups.models import Outcome, Pick
from groups.personal.leanings import group_ground
from groups.views.requests import cleaned, in_group
from groups.views.responses import back


@require_safe
def overview(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    group = member.group
    standing = Outcome.objects.filter(withdrawn=False).prefetch_related(
        Prefetch("picks", Pick.objects.select_related("option"))
    )
    history = (
        group.decisions.with_rooms()
        .select_related("catalogue")
        .prefetch_related(Prefetch("outcomes", standing))
    )
    catalogues = dict.fromkeys(d.catalogue for d in history if d.catalogue and d.catalogue.listed)
    context = {
        "member": member,
        "group": group,
        "members": group.members.seated(),
        "former_members": group.members.exclude(removed=None).exclude(
            folded_name="", is_barred=False
        ),
        "should_save_link": member.is_host and not member.person.links.exists(),
        "are_hosts_away": not member.runs_decisions and access.are_hosts_away(group),
        "decisions": history,
        "lists": group.lists.all(),
        "grounds": [ground for c in catalogues if (ground := group_ground(member, c))],
    }
    return render(request, "group/overview.html", context)


@require_POST
def rename(request: HttpRequest, key: str) -> HttpResponse:
    host = in_group(request, key)
    groups.rename(host=host, name=cleaned(TitleForm, request)["title"])
    return redirect(host.group)


@require_POST
def replace_invite(request: HttpRequest, key: str) -> HttpResponse:
    host = in_group(request, key)
    groups.replace_invite(host=host)
    messages.success(request, _("The old link lets nobody new in. Tap Invite for the new one."))
    return redirect(host.group)


@require_POST
def make_host(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    host = in_group(request, key)
    groups.make_host(host=host, member=access.fellow_member(host, member_id))
    return redirect(host.group)


@require_POST
def step_in(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    by = in_group(request, key)
    steps = {"end": stepping_in.step_back, "decline": stepping_in.decline}
    step = next((steps[name] for name in steps if name in request.POST), stepping_in.step_in)
    step(by=by, member=access.fellow_member(by, member_id))
    return back(request, by.group)


@require_POST
def remove(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    host = in_group(request, key)
    member = get_object_or_404(host.group.members, pk=member_id)
    # A guest never had the invite link.
    keep_out = "spare" not in request.POST and member.keeper_id is None
    departures.remove(host=host, member=member, keep_out=keep_out)
    new_link = _("Removed. The invite link has changed, so that they cannot use it again.")
    messages.success(request, new_link if keep_out else _("Removed."))
    return redirect(host.group)


@require_POST
def let_back_in(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    host = in_group(request, key)
    departures.let_back_in(host=host, member=access.former_member(host, member_id))
    messages.success(request, _("They can join again. Send them the invite link."))
    return redirect(host.group)


@require_POST
def wipe(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    host = in_group(request, key)
    wiping.wipe_as_host(host=host, member=access.former_member(host, member_id))
    messages.success(request, _("Their name, messages and suggestions are gone."))
    return redirect(host.group)

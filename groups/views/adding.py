"""Putting options forward. What has to be read first is shown before it is added."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from groups.actions import lists, options
from groups.dialogs.option import fate_of
from groups.forms.lists import LinesForm
from groups.forms.measures import OptionTable
from groups.forms.room import DatesForm, ProposalsForm
from groups.models import Decision, Member, Option
from groups.names import fold
from groups.options.pasting import Proposal, remark_on_layout
from groups.room.live_room import state_of
from groups.state.sources import list_behind
from groups.trips.forms.places import PlacesForm
from groups.trips.views.traveller import whereabouts
from groups.views.requests import at_decision, cleaned
from groups.views.responses import dialog, done, in_the_dialog


@require_POST
def add(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    options.require_unfrozen(decision)
    if list_behind(decision):
        lines = cleaned(LinesForm, request)["options"]
        added = lists.add_in_room(member=member, decision=decision, proposals=lines)
        return done_adding(request, member, decision, added, _count(lines))
    lines = cleaned(ProposalsForm, request)["options"]
    if decision.preset.travels:
        return _add_places(request, member, decision, lines)
    if units := decision.preset.units_to_check(decision.setup, lines):
        taken = decision.options.filter(item=None).values_list("title", flat=True)
        if not (table := OptionTable(request.POST, lines, units, [*taken])).is_valid():
            return _ask(request, "dialogs/option_table.html", decision, table=table)
        lines = table.cleaned_data["proposals"]
    added = options.add_own(member=member, decision=decision, proposals=lines)
    return done_adding(request, member, decision, added, _count(lines))


def _add_places(
    request: HttpRequest, member: Member, decision: Decision, lines: list[Proposal]
) -> HttpResponse:
    assert decision.catalogue is not None
    form = PlacesForm(request.POST, lines, decision.catalogue, whereabouts(request, decision))
    if not form.is_valid():
        return _ask(
            request,
            "trips/places_dialog.html",
            decision,
            form=form,
            is_asked_again="asked" in request.POST,
        )
    refs, own = form.chosen()
    if not (refs or own):
        return done(request, decision)
    added = options.add_own(member=member, decision=decision, proposals=own, refs=refs)
    return done_adding(request, member, decision, added, _count(own) + len(set(refs)))


def _count(lines: Iterable[Proposal]) -> int:
    return len({fold(line.title) for line in lines})


def _ask(
    request: HttpRequest, template: str, decision: Decision, **context: object
) -> HttpResponse:
    return in_the_dialog(
        dialog(request, template, decision, typed=request.POST["options"], **context)
    )


@require_POST
def add_dates(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    if not decision.preset.takes_dates:
        raise Http404
    proposal = cleaned(DatesForm, request)["proposal"]
    added = options.add_own(member=member, decision=decision, proposals=[proposal])
    return done_adding(request, member, decision, added)


@require_POST
def propose(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    added = options.propose_items(member=member, decision=decision, refs=[ref])
    return done_adding(request, member, decision, added)


def done_adding(
    request: HttpRequest, member: Member, decision: Decision, added: list[Option], offered: int = 1
) -> HttpResponse:
    state = state_of(decision)
    fate = fate_of(state.tally, state.viewer(member), added)
    if added and (passed_over := offered - len(added)) > 0:
        words = ngettext("%d was already there.", "%d were already there.", passed_over)
        fate += f" {words % passed_over}"
    for typed, _item in options.typed_twins(decision, added)[:1]:
        words = _("“%s” was typed in too. If it is the same, a host can take it off the board.")
        fate += f" {words % typed.title}"
    remark = remark_on_layout(request.POST.get("options", ""))
    return done(request, decision, f"{fate} {remark}".strip())

"""Who takes part and how, and what members do with an outcome."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.addresses import shareable_origin
from groups import access
from groups.actions import decisions, participation, ratings
from groups.downloads.ical import calendar_file
from groups.forms.measures import MeasuresForm
from groups.forms.room import ReplyForm
from groups.models import Decision
from groups.options.setup import Measure, slot_lengths
from groups.room.live_room import state_of
from groups.state.candidates import candidate_for, find_candidate
from groups.views.requests import at_decision, cleaned, valid
from groups.views.responses import dialog, done, download
from recommender.amounts import MINUTES


@require_safe
def who(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    link = shareable_origin(request) + decision.group.invite.path_to(decision.key)
    snapshot = state_of(decision).snapshot
    seats = [
        (seat, pk in snapshot.members, pk in snapshot.turns) for pk, seat in snapshot.seats.items()
    ]
    unfinished = [seat for seat, takes_part, has_finished in seats if takes_part > has_finished]
    return dialog(
        request,
        "dialogs/who.html",
        decision,
        member=member,
        seats=seats,
        unfinished=unfinished,
        link=link,
    )


@require_POST
def away(request: HttpRequest, key: str, member_id: int | None = None) -> HttpResponse:
    by, decision = at_decision(request, key)
    member = by if member_id is None else access.fellow_member(by, member_id)
    participation.set_away(by=by, member=member, decision=decision, is_away="on" in request.POST)
    return done(request, decision)


@require_POST
def easy(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    participation.set_easy(member=member, decision=decision, is_easy="on" in request.POST)
    return done(request, decision)


@require_POST
def count_in(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    participation.set_in(member=member, decision=decision, is_in="on" in request.POST)
    return done(request, decision)


@require_http_methods(["GET", "HEAD", "POST"])
def timetable(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    if not (slots := decision.setup.get("slots")):
        raise Http404
    if request.method == "POST":
        attends = request.POST.getlist("attends")
        absences = [number for number in range(len(slots)) if str(number) not in attends]
        participation.set_absences(member=member, decision=decision, slots=absences)
        return done(request, decision, _("Saved."))
    snapshot = state_of(decision).snapshot
    known = (
        o for o in snapshot.options.values() if o.proposer_id or snapshot.shows_board_to(member)
    )
    candidates = {option.ref: candidate_for(option) for option in known}
    pairs = (pair for pair in decision.setup.get("before", []) if {*pair} <= candidates.keys())
    return dialog(
        request,
        "dialogs/timetable.html",
        decision,
        absences=snapshot.participation(member.pk).absences,
        lengths=_lengths_form(None, decision),
        runs_decisions=member.runs_decisions,
        candidates=[c for c in candidates.values() if c.option and not c.option.struck],
        pairs=[(candidates[first], candidates[then]) for first, then in pairs],
    )


@require_POST
def correct_slots(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    lengths = [value for value, _unit in valid(_lengths_form(request.POST, decision))["measures"]]
    decisions.set_slot_lengths(host=host, decision=decision, lengths=lengths)
    return done(request, decision, _("Saved."))


def _lengths_form(data: QueryDict | None, decision: Decision) -> MeasuresForm:
    read = [Measure(length, MINUTES) for length in slot_lengths(decision.setup)]
    return MeasuresForm(data, read, decision.setup.get("slots", ()))


@require_POST
def order(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    first, then, holds = (
        request.POST.get("first", ""),
        request.POST.get("then", ""),
        "drop" not in request.POST,
    )
    decisions.put_in_order(member=member, decision=decision, first=first, then=then, holds=holds)
    return done(request, decision)


@require_POST
def how_was_it(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    item = find_candidate(decision, ref).item
    if item is None or not decision.takes_ratings:
        raise Http404
    ratings.rate(person=member.person, item=item, **cleaned(ReplyForm, request))
    return done(request, decision, _("Thanks. That sharpens our guesses for you."))


@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    _member, decision = at_decision(request, key)
    outcome = get_object_or_404(decision.outcomes, withdrawn=False, details__has_key="start")
    return download(calendar_file(outcome), str(decision), "ics", "text/calendar; charset=utf-8")

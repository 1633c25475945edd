"""A host's moves in a decision."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from groups import access
from groups.actions import decisions, outcomes, reopening, rounds
from groups.dialogs.rules import PLAIN_RULES, ways_to_count
from groups.forms.room import DeadlineForm, RuleForm
from groups.room.live_room import state_of
from groups.views.requests import at_decision, cleaned
from groups.views.responses import dialog, done


@require_POST
def see_the_result(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    rounds.see_the_result(host=host, decision=decision)
    return done(request, decision)


@require_POST
def end_round(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    rounds.end_early(host=host, decision=decision)
    return done(request, decision)


@require_POST
def final_round(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    rounds.start_next(host=host, decision=decision, is_final="unfreeze" not in request.POST)
    return done(request, decision)


@require_POST
def settle_plan(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    outcomes.settle_plan(host=host, decision=decision, fingerprint=request.POST.get("plan", ""))
    return done(request, decision)


@require_POST
def settle(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    wait, overrule = "now" not in request.POST, "overrule" in request.POST
    start = request.POST.get("start")
    outcomes.settle(
        host=host, decision=decision, ref=ref, wait=wait, overrule=overrule, start=start
    )
    return done(request, decision)


@require_POST
def not_available(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    reopening.move_to_next(host=host, decision=decision, ref=ref, is_sure="sure" in request.POST)
    reopened = _("That one is off the board, and the decision is open again.")
    return done(request, decision, "" if decision.settled else reopened)


@require_POST
def reopen(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    reopening.reopen(host=host, decision=decision, is_sure="sure" in request.POST)
    return done(request, decision)


@require_POST
def deadline(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    moment = cleaned(DeadlineForm, request)["deadline"]
    decisions.set_deadline(host=host, decision=decision, deadline=moment)
    return done(request, decision)


@require_safe
def counting(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    shape = state_of(decision).shape
    tally, ways = shape.tally, ways_to_count(shape, member)
    return dialog(
        request,
        "dialogs/counting.html",
        decision,
        plain=[way for way in ways if way.rule in PLAIN_RULES],
        rest=[way for way in ways if way.rule not in PLAIN_RULES],
        rest_is_chosen=decision.rule not in PLAIN_RULES,
        may_choose=member.is_host and tally.snapshot.may_change_rule,
        is_among_few=tally.snapshot.may_have_private_limits and any(way.winner for way in ways),
        members=tally.snapshot.members.values(),
    )


@require_POST
def choose_rule(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    data = cleaned(RuleForm, request)
    respected = access.fellow_member(host, data["respected"]) if data["respected"] else None
    decisions.choose_rule(host=host, decision=decision, rule=data["rule"], respected=respected)
    return done(request, decision)

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from groups import access
from groups.actions import answers, criteria
from groups.dialogs.comparison import comparison
from groups.forms.negotiation import WEIGHTS, CriteriaForm, PerCriterionForm
from groups.ranking.criteria_weights import weights_of
from groups.room.live_room import tally_of
from groups.views.cards import redeal
from groups.views.requests import at_decision, valid
from groups.views.responses import dialog, done


@require_http_methods(["GET", "HEAD", "POST"])
def define(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    access.require_host(host)
    if request.method != "POST":
        return dialog(request, "dialogs/criteria.html", decision, form=CriteriaForm(None, decision))
    criteria.set_criteria(
        host=host, decision=decision, **valid(CriteriaForm(request.POST, decision))
    )
    return redeal(done(request, decision))


@require_http_methods(["GET", "HEAD", "POST"])
def weigh(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    if request.method == "POST":
        weights = valid(PerCriterionForm(request.POST, decision, WEIGHTS))["chosen"]
        answers.weigh(member=member, decision=decision, weights=weights)
        return done(request, decision, _("Saved."))
    tally = tally_of(decision)
    return dialog(
        request,
        "dialogs/weigh.html",
        decision,
        weights=weights_of(member, decision),
        choices=WEIGHTS,
        takes_answers=tally.snapshot.takes_answers_from(member),
        compared=comparison(tally) if tally.snapshot.shows_board_to(member) else [],
    )

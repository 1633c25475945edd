from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from groups import access
from groups.actions import answers, options
from groups.cards.card import card_for
from groups.dialogs.option import arithmetic, checks, liked
from groups.errors import RefusalError
from groups.forms.measures import MeasuresForm
from groups.forms.room import OptionForm
from groups.models import Handover, new_token
from groups.options.pasting import Proposal
from groups.ranking import critiques
from groups.room.entries import as_seen_by, entries_of
from groups.room.live_room import state_of
from groups.room.watching import way_to_watch
from groups.state.candidates import candidate_for, find_candidate
from groups.state.measures import measures_of
from groups.views.cards import redeal, reply_in
from groups.views.requests import at_decision, cleaned, valid
from groups.views.responses import dialog, done
from recommender.catalogue.links import links_of, notes_of


@require_safe
def detail(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    candidate, dealer = find_candidate(decision, ref), state_of(decision).dealer(member)
    tally, home = dealer.tally, dealer.viewer.traveller.critique_home
    if (position := tally.lineup.position_of(candidate.ref)) is None:
        raise Http404
    may_critique = tally.snapshot.takes_critiques_from(member)
    read = measures_of(candidate.option, decision) if candidate.option else []
    may_measure = (
        read and candidate.option and options.may_measure(member, candidate.option, decision)
    )
    return dialog(
        request,
        "dialogs/option.html",
        decision,
        member=member,
        candidate=candidate,
        card=card_for(dealer, position),
        checks=checks(tally, dealer.viewer, position),
        measures=may_measure and MeasuresForm(None, read),
        is_final=tally.snapshot.round.is_final,
        arithmetic=arithmetic(dealer.shape, member, position),
        liked=liked(tally, member, position),
        offers=critiques.simple_offers(tally.eligibility, position, home) if may_critique else [],
        trade_offs=critiques.trade_offs(tally.eligibility, position, home) if may_critique else [],
        notes=notes_of(candidate.item) if candidate.item else [],
        links=links_of(candidate.item) if candidate.item else [],
        watch=way_to_watch(decision, candidate),
        takes_answers=tally.snapshot.takes_answers_from(member),
        may_edit=candidate.option and access.may_edit_option(member, candidate.option),
        nonce=new_token(),
    )


@require_safe
def everything(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    state = state_of(decision)
    if not state.snapshot.shows_board_to(member):
        raise RefusalError(_("The board is not open to you yet. Finish your cards first."))
    placed = state.shape.long_list()
    shared, positions = entries_of(state.shape, placed), [each.position for each in placed]
    entries = as_seen_by(state.viewer(member), state.tally, shared, positions)
    return dialog(request, "dialogs/everything.html", decision, entries=entries)


@require_safe
def own_answers(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    state = state_of(decision)
    replies = [
        (candidate, round(reply.step or 0), reply.step and candidate.label_of(reply.step))
        for reply in reversed(state.viewer(member).replies)
        for candidate in [candidate_for(state.snapshot.options[reply.option_id])]
    ]
    has_moved = decision.sealed and member.handovers.filter(state=Handover.State.FINAL).exists()
    return dialog(request, "dialogs/answers.html", decision, replies=replies, has_moved=has_moved)


@require_POST
def change_answer(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    """Answer from an option's own dialog, which leaves the card on the deck alone."""
    member, decision = at_decision(request, key)
    if any((reply := reply_in(request, decision)).values()):
        answers.reply(member=member, decision=decision, ref=ref, **reply)
        return done(request, decision, _("Saved."))
    answers.clear(member=member, decision=decision, ref=ref)
    return done(request, decision, _("Cleared."))


@require_POST
def edit(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    proposal = Proposal(**cleaned(OptionForm, request))
    if options.edit(member=member, decision=decision, ref=ref, proposal=proposal):
        return done(request, decision, _("Saved."))
    return done(request, decision, _("That makes it a new option, so it starts with no answers."))


@require_POST
def strike(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    options.strike(member=member, decision=decision, ref=ref)
    return done(request, decision)


@require_POST
def correct(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    option = find_candidate(decision, ref).option
    if option is None or not (read := measures_of(option, decision)):
        raise Http404
    options.correct(
        member=member, decision=decision, ref=ref, **valid(MeasuresForm(request.POST, read))
    )
    return redeal(done(request, decision, _("Saved.")))

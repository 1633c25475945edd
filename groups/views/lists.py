"""A group's own lists, and what a room chooses from."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from groups import access
from groups.actions import decisions, lists
from groups.dialogs.sources import on_offer, services_on_offer
from groups.errors import RefusalError
from groups.forms.lists import LinesForm, ListForm, SourceForm
from groups.models import Member, OwnList
from groups.names import few_names, fold
from groups.options.describing import remark_on_commas
from groups.options.pasting import lines_of
from groups.room.live_room import tally_of
from groups.state.sources import Kind
from groups.views.cards import redeal
from groups.views.requests import at_decision, cleaned, in_group, valid
from groups.views.responses import dialog, done, note_layout
from recommender.catalogue.links import links_of
from recommender.catalogue.media import film_catalogue

PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    form = ListForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            own_list = lists.make(member=member, **form.cleaned_data)
            taken = set(map(fold, own_list.entries.values_list("words", flat=True)))
            titles = (line.title for line in form.cleaned_data["lines"])
            repeats = [title for title in titles if fold(title) not in taken]
            _note_reading(request, own_list, request.POST.get("lines", ""), repeats)
            return redirect(own_list)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    context = {"group": member.group, "member": member, "form": form, "films": film_catalogue()}
    return render(request, "lists/new.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def keep(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    if not access.may_keep(decision):
        raise Http404
    if request.method != "POST":
        return dialog(request, "dialogs/keep.html", decision, films=film_catalogue())
    sent = cleaned(ListForm, request)
    name, of_films = sent["name"], sent["of_films"]
    return redirect(lists.keep(member=member, decision=decision, name=name, of_films=of_films))


@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, key: str, list_id: int) -> HttpResponse:
    member, own_list = _at_list(request, key, list_id)
    if request.method != "POST":
        return _page(request, member, own_list)
    try:
        lines = cleaned(LinesForm, request)["options"]
        kept = lists.add(member=member, own_list=own_list, lines=lines)
    except RefusalError as refusal:
        return _page(request, member, own_list, problem=str(refusal))
    new = {fold(entry.words) for entry, is_new in kept if is_new}
    pairs = zip(lines, kept, strict=True)
    repeats = [str(k.entry) for line, k in pairs if not k.is_new and fold(line.title) not in new]
    _note_reading(request, own_list, request.POST["options"], repeats)
    return redirect(own_list)


@require_POST
def change_entry(request: HttpRequest, key: str, list_id: int, entry_id: int) -> HttpResponse:
    member, own_list = _at_list(request, key, list_id)
    # After a double tap it has gone.
    entry = own_list.entries.filter(pk=entry_id).first()
    if entry and "remove" in request.POST:
        lists.remove(member=member, entry=entry)
    elif entry:
        access.require_own_or_host(member, entry.adder_id)
        try:
            lists.reword(member=member, entry=entry, line=cleaned(LinesForm, request)["options"][0])
        except RefusalError as refusal:
            return _page(request, member, own_list, problem=str(refusal), edited=entry_id)
    return redirect(own_list)


def _note_reading(request: HttpRequest, own_list: OwnList, pasted: str, repeats: list[str]) -> None:
    if repeats:
        messages.info(request, _("Already on the list: %s.") % few_names(repeats))
    note_layout(request, pasted)
    if not own_list.is_of_films and (remark := remark_on_commas(lines_of(pasted))):
        messages.info(request, remark)


def _page(
    request: HttpRequest, member: Member, own_list: OwnList, problem: str = "", edited: int = 0
) -> HttpResponse:
    """After a refusal, with what was typed still in its field."""
    entries = own_list.entries.select_related("item__catalogue").order_by("-pk")
    number = (
        entries.filter(pk__gt=edited).count() // PAGE + 1 if edited else request.GET.get("page")
    )
    page = Paginator(entries, PAGE).get_page(number)
    context = {
        "member": member,
        "group": member.group,
        "own_list": own_list,
        "page": page,
        "rows": [(entry, links_of(entry.item) if entry.item else []) for entry in page],
        "problem": problem,
        "edited": edited,
        "typed": request.POST.get("options", ""),
        "may_delete": access.may_delete_list(member, own_list),
    }
    return render(request, "lists/list.html", context)


@require_POST
def delete(request: HttpRequest, key: str, list_id: int) -> HttpResponse:
    member, own_list = _at_list(request, key, list_id)
    lists.delete(member=member, own_list=own_list)
    return redirect(member.group)


@require_POST
def start(request: HttpRequest, key: str, list_id: int) -> HttpResponse:
    host, own_list = _at_list(request, key, list_id)
    return redirect(lists.start(host=host, own_list=own_list, sealed="sealed" in request.POST))


@require_http_methods(["GET", "HEAD", "POST"])
def choose_from(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    access.require_host_or_stand_in(host)
    tally = tally_of(decision)
    services = services_on_offer(tally.lineup.shelf)
    if request.method == "POST":
        stated: dict[str, Any] = valid(SourceForm(request.POST, services))
        decisions.choose_from(host=host, decision=decision, stated=stated)
        return redeal(done(request, decision))
    last = decision.group.decisions.filter(source__kind=Kind.SERVICES).first()
    return dialog(
        request,
        "dialogs/sources.html",
        decision,
        current=tally.eligibility.source,
        sources=on_offer(tally.snapshot, tally.lineup.shelf),
        services=services,
        ticked=last.source["names"] if last else [],
        other_lists=decision.group.lists.filter(catalogue__listed=False),
    )


def _at_list(request: HttpRequest, key: str, list_id: int) -> tuple[Member, OwnList]:
    member = in_group(request, key)
    return member, get_object_or_404(member.group.lists.select_related("catalogue"), pk=list_id)

"""Bring in a history: upload, preview, confirm. Until then, the form alone holds the rows."""

import re

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from groups.actions import imports
from groups.errors import RefusalError
from groups.personal.import_preview import preview_of
from groups.rate_limits import address_of
from groups.views.requests import acting_person, browser_token, known_person, remember
from recommender.catalogue.media import media_catalogues
from recommender.importers.history.entries import Entry, History
from recommender.importers.history.reading import MAX_BYTES, read_history
from recommender.tables.reader import TableError

_SALT = "history"
_CHOICE = re.compile(r"film-([0-9]{1,9})")
# Left for the form's other fields.
_SPARE_BYTES = 50_000


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if not (catalogues := media_catalogues()):
        raise Http404
    if request.method != "POST":
        return remember(render(request, "people/import.html"), browser_token(request))
    try:
        history = _uploaded(request).within(catalogues)
        rows = _packed(history.entries)
    except TableError as error:
        return render(request, "people/import.html", {"error": error}, status=422)
    preview = preview_of(known_person(request), history)
    context = {"preview": preview, "rows": rows, "catalogue": next(iter(catalogues.values()))}
    return remember(render(request, "people/preview.html", context), browser_token(request))


@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    entries = _unpacked(request.POST.get("rows", ""))
    if unrated := request.POST.get("unrated"):
        seen = unrated == "seen"
        entries = [e._replace(seen=seen, wanted=not seen) if e.is_guessed else e for e in entries]
    changed = imports.import_history(
        person=acting_person(request),
        entries=entries,
        chosen=_chosen(request),
        take_lone="take_lone" in request.POST,
        replace="replace" in request.POST,
        address=address_of(request),
    )
    messages.success(request, _("Imported.") if changed else _("Nothing new: you had all of it."))
    page = "taste" if any(entry.seen for entry in entries) else "watchlist"
    return remember(redirect(page), browser_token(request))


def _uploaded(request: HttpRequest) -> History:
    if not (file := request.FILES.get("file")):
        raise TableError(_("Choose a file first."))
    history = read_history(
        file.read(MAX_BYTES + 1), file.name or "", request.POST.get("profile", "")
    )
    if not history.entries:
        raise TableError(_("There are no films or series in this file."))
    return history


def _packed(entries: list[Entry]) -> str:
    rows = signing.dumps(entries, salt=_SALT, compress=True)
    if len(rows) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - _SPARE_BYTES:
        raise TableError(_("That is too much for one import. Split the file in two."))
    return rows


def _unpacked(rows: str) -> list[Entry]:
    try:
        entries = (Entry(*row) for row in signing.loads(rows, salt=_SALT))
        return [entry._replace(aliases=tuple(entry.aliases)) for entry in entries]
    except signing.BadSignature:
        raise RefusalError(_("This preview no longer works. Choose the file again.")) from None


def _chosen(request: HttpRequest) -> dict[int, int | None]:
    fields = ((_CHOICE.fullmatch(name), str(value)[:18]) for name, value in request.POST.items())
    return {
        int(name[1]): int(value) if value.isdecimal() else None for name, value in fields if name
    }

"""A member's link to their own account on a media server."""

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from groups.actions import accounts
from groups.errors import RefusalError
from groups.models import Person
from groups.views.requests import in_group
from recommender.libraries.servers import Code
from recommender.models import Library

# As long as Jellyfin keeps one. Plex keeps its own a little longer.
CODE_SECONDS = 10 * 60


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    if (library := member.group.library) is None:
        raise Http404
    person, code, sent = member.person, None, request.POST
    linked = person.accounts.filter(library=library).first()
    if "unlink" in sent:
        accounts.unlink(person=person, library=library)
        return redirect(request.path)
    if "code" in sent:
        code = _code_in(sent["code"], person, library)
        if (count := accounts.link(person=person, library=library, secret=code.secret)) is not None:
            seen = ngettext("%d film counts as seen.", "%d films count as seen.", count)
            messages.success(request, seen % count)
        if count is not None or (linked and not linked.is_refused):
            return redirect(request.path)
    elif request.method == "POST":
        code = accounts.new_code(library=library)
    context = {
        "group": member.group,
        "server": library.get_kind_display(),
        "is_plex": library.kind == Library.Kind.PLEX,
        "linked": linked,
        "code": code and code.shown,
        "signed": code and signing.dumps(code, salt=_salt(person, library)),
        "is_early": "code" in sent,
    }
    return render(request, "libraries/account.html", context)


def _code_in(signed: str, person: Person, library: Library) -> Code:
    try:
        return Code(*signing.loads(signed, salt=_salt(person, library), max_age=CODE_SECONDS))
    except signing.BadSignature:
        raise RefusalError(_("That code has expired. Ask for a new one.")) from None


def _salt(person: Person, library: Library) -> str:
    return f"{person.pk} {library.key}"

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from groups import access
from groups.actions import chat
from groups.forms.room import MessageForm, NonceForm, ReadForm
from groups.room.chat import chat_page
from groups.views.requests import at_decision, browser_token, cleaned, in_group
from groups.views.responses import back, done, in_the_dialog, is_htmx
from groups.views.search import search_dialog


@require_POST
def say(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    message = cleaned(MessageForm, request)
    command, _space, aim = message["text"].partition(" ")
    if command.lower() in ("/want", pgettext("chat command", "/want")):
        # Never posted: it may hold a budget.
        room = at_decision(request, slugify(request.POST.get("decision", "")))
        return in_the_dialog(search_dialog(request, *room, aim))
    chat.say(member=member, **message)
    return back(request, member.group, "#chat")


@require_POST
def share(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    chat.share(member=member, decision=decision, ref=ref, **cleaned(NonceForm, request))
    return done(request, decision, _("Shared in the chat."))


@require_POST
def vote(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, poll = access.seat_at_decision(browser_token(request), key, in_chat=True)
    chat.vote(member=member, poll=poll, ref=ref)
    return back(request, member.group, "#chat")


@require_POST
def delete(request: HttpRequest, key: str, message_id: int) -> HttpResponse:
    member = in_group(request, key)
    chat.delete(member=member, message_id=message_id)
    return back(request, member.group, "#chat")


@require_POST
def mark_read(request: HttpRequest, key: str) -> HttpResponse:
    chat.mark_read(member=in_group(request, key), message_id=cleaned(ReadForm, request)["message"])
    return HttpResponse(status=204)


@require_safe
def earlier(request: HttpRequest, key: str, before: int) -> HttpResponse:
    member = in_group(request, key)
    page = chat_page(member.group_id, before)
    context = {
        "page": page,
        "group": member.group,
        "group_key": key,
        "reader": member,
    }
    return render(request, "chat/page.html" if is_htmx(request) else "chat/earlier.html", context)

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from groups import deleted_meanwhile, rate_limits, storage
from groups.actions import people
from groups.errors import GroupClosedError, RefusalError
from groups.models import BROWSER_COOKIE
from groups.views.absent import explain_absence, was_overtaken
from groups.views.guests import keep_to_the_cards
from groups.views.requests import agent_of
from groups.views.responses import is_htmx

INSUFFICIENT_STORAGE = 507


class RefusalMiddleware(MiddlewareMixin):
    """Keep to the rate limits. Show a refusal as a toast to htmx, and as a page to a plain form."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            rate_limits.admit(request)
        except rate_limits.TooFastError as error:
            response = _refusal(request, str(error), status=429)
            response["Retry-After"] = error.wait_seconds
            return response
        except RefusalError as error:
            return _refusal(request, str(error), status=INSUFFICIENT_STORAGE)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404):
            rate_limits.note_not_found(request)
            return None if is_htmx(request) else explain_absence(request)
        if isinstance(error, deleted_meanwhile.MISSING_ROW_ERRORS) and was_overtaken(request):
            explained = None if is_htmx(request) else explain_absence(request)
            return explained or page_not_found(request, Http404())
        if isinstance(error, GroupClosedError) and not is_htmx(request):
            return render(request, "group/closed.html", status=403)
        if isinstance(error, RefusalError):
            return _refusal(request, str(error), status=422)
        if storage.note_if_full(error):
            reason = _("The server’s disk is full, so nothing can be saved. Tell whoever runs it.")
            return _refusal(request, reason, status=INSUFFICIENT_STORAGE)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST" and response.status_code < 400:
            storage.note_write()
        return response


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        return keep_to_the_cards(request)


class VisitMiddleware(MiddlewareMixin):
    """Remember when each browser last opened a page."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        token = request.COOKIES.get(BROWSER_COOKIE)
        if token and request.method == "GET" and not is_htmx(request):
            with storage.unless_full():
                people.note_visit(browser_token=token, agent=agent_of(request))


def _refusal(request: HttpRequest, reason: str, *, status: int) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refused.html", {"reason": reason}, status=status)

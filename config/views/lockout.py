from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    reason = _("Too many wrong passwords. Try again in %d minutes.") % (seconds // 60)
    response = render(request, "refused.html", {"reason": reason}, status=429)
    response["Retry-After"] = seconds
    return response

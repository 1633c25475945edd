from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    advice = _(
        "Middleground does not know itself by this name. Whoever runs it can put the address in "
        "MIDDLEGROUND_URL, or the name in ALLOWED_HOSTS."
    )
    return HttpResponse(advice, content_type="text/plain; charset=utf-8", status=400)

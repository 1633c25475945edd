"""Push on this device, muting a group, its messenger, and a host's nudge."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.addresses import shareable_origin
from groups.actions import notifications
from groups.forms.notifications import MessengerForm, SubscriptionForm
from groups.models import Browser, Messenger, Subscription, digest
from groups.notifications.push import push_key
from groups.storage import unless_full
from groups.views.requests import at_decision, browser_token, cleaned, in_group
from groups.views.responses import done


def push_endpoint(request: HttpRequest) -> str:
    """This device's, if it has one. A visit in another language changes that of its messages."""
    own = Subscription.objects.filter(browser__digest=digest(browser_token(request)))
    endpoint, language = own.values_list("endpoint", "language").first() or ("", None)
    if language not in (None, get_language()):
        with unless_full():
            own.update(language=get_language())
    return endpoint


@require_http_methods(["GET", "HEAD", "POST"])
def device(request: HttpRequest) -> HttpResponse:
    browser = get_object_or_404(Browser, digest=digest(browser_token(request)))
    if request.method != "POST":
        facts = {"csrf": get_token(request), "is_on": bool(push_endpoint(request))}
        return JsonResponse({"key": push_key().for_browsers, **facts})
    if "off" in request.POST:
        notifications.unsubscribe(browser=browser)
    else:
        host, _port = split_domain_port(request.get_host())
        notifications.subscribe(browser=browser, host=host, **cleaned(SubscriptionForm, request))
    return HttpResponse(status=204)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker's reach is its own folder, so this one cannot be a static file."""
    return render(request, "notifications/worker.js", content_type="text/javascript")


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    if request.method == "POST":
        notifications.mute(member=member, is_muted="mute" in request.POST)
        return redirect("notifications", key)
    return _page(request, key, MessengerForm())


@require_POST
def messenger(request: HttpRequest, key: str) -> HttpResponse:
    host = in_group(request, key)
    if "disconnect" in request.POST:
        notifications.disconnect(host=host)
    elif "test" in request.POST:
        notifications.send_test(host=host)
    elif (form := MessengerForm(request.POST)).is_valid():
        channel, origin = form.cleaned_data["address"], shareable_origin(request)
        notifications.connect(host=host, channel=channel, origin=origin)
    else:
        return _page(request, key, form)
    return redirect("notifications", key)


@require_POST
def nudge(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = at_decision(request, key)
    notifications.nudge(host=host, decision=decision)
    return done(request, decision, _("Those who have notifications on will get one."))


def _page(request: HttpRequest, key: str, form: MessengerForm) -> HttpResponse:
    member = in_group(request, key)
    connected = Messenger.objects.filter(group=member.group_id)
    context = {
        "member": member,
        "group": member.group,
        "form": form,
        "push_endpoint": push_endpoint(request),
        "messenger": connected.values(
            "service", "is_working", "connected_by__name", "invite__replaced"
        ).first(),
    }
    return render(request, "notifications/settings.html", context)

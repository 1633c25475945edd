"""The address that goes into invite links and QR codes."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# Set by `serve` once it knows where it listens.
LAN_ORIGIN_VARIABLE = "MIDDLEGROUND_LAN_ORIGIN"
HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal")


def shareable_origin(request: HttpRequest) -> str:
    """Return an origin that other people's phones can open, such as "http://192.168.1.5:8000"."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    origin = f"{request.scheme}://{request.get_host()}"
    if is_local(origin):
        return os.environ.get(LAN_ORIGIN_VARIABLE) or origin
    return origin


def is_local(url: str) -> bool:
    """Whether it means whichever device opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_private(url: str) -> bool:
    """Whether it means something only inside one network."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(HOME_DOMAINS)


def usual_origin() -> str:
    """For text that is made with no request at hand. Empty if we cannot know."""
    return str(settings.PUBLIC_URL or os.environ.get(LAN_ORIGIN_VARIABLE, ""))

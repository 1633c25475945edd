"""The address that goes into invite links and QR codes."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# Set by `serve` once it knows where it listens.
LAN_ORIGIN_VARIABLE = "MIDDLEGROUND_LAN_ORIGIN"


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

"""What push services and messengers have in common."""

from typing import NamedTuple

import httpx
from django.conf import settings

PATIENCE_SECONDS = 8


class Result(NamedTuple):
    # For the console. It names a service, never an address, since those are secrets.
    failure: str = ""
    may_pass: bool = False
    is_gone: bool = False


def is_listed(url: httpx.URL) -> bool:
    """By the operator."""
    return f"{url.scheme}://{url.netloc.decode()}" in settings.NOTIFY_ORIGINS

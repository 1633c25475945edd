"""How often things may be done. SECURITY.md states these limits.

Counts live in Django's cache, which every process shares when there is a Redis.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, ip_network

from django.core.cache import DEFAULT_CACHE_ALIAS, BaseCache, caches
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from redis import RedisError

from groups import storage
from groups.errors import RefusalError
from groups.models import BROWSER_COOKIE, digest

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
# A Redis that hangs would otherwise add its timeout to every tap.
SECONDS_BETWEEN_RETRIES = 5


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int
    per_address: bool = False


WRITES = Rate("writes", 600, MINUTE)
MESSAGES = Rate("messages", 120, MINUTE)
SEARCHES = Rate("searches", 240, MINUTE)
CONNECTIONS = Rate("connections", 120, MINUTE)
# Anyone can make up a cookie, so what needs no seat is counted by address too. These leave
# room for 300 people behind one.
SEATLESS = Rate("seatless", 6000, MINUTE, per_address=True)
NEW_GROUPS = Rate("new-groups", 600, HOUR, per_address=True)
JOINS = Rate("joins", 1500, HOUR, per_address=True)
UPLOADS = Rate("uploads", 1500, HOUR, per_address=True)
OUTSIDE_CALLS = Rate("outside-calls", 60, HOUR, per_address=True)
# For the whole server. Each takes up to six of the 200 requests a minute that Wikimedia allows.
LOOK_UPS = Rate("look-ups", 12, MINUTE)
WRONG_LINKS = Rate("wrong-links", 600, MINUTE, per_address=True)
# In bytes: what was sent, and as much again as the rows around it take.
TEXT = Rate("text", 50_000_000, DAY, per_address=True)
ROW_BYTES = 1000

FOR_POSTS_TO = {
    "say": MESSAGES,
    "share": MESSAGES,
    "home": NEW_GROUPS,
    "new-room": NEW_GROUPS,
    "new-table": NEW_GROUPS,
    "demo": NEW_GROUPS,
    "join": JOINS,
    "messenger": OUTSIDE_CALLS,
    "account": OUTSIDE_CALLS,
    "add-further": OUTSIDE_CALLS,
    "new-list": UPLOADS,
    "list": UPLOADS,
    "add-guest": JOINS,
    "ask-for-seat": JOINS,
    "import-history": UPLOADS,
    "confirm-history": UPLOADS,
    "group-table": UPLOADS,
}
# These add no rows beyond the few that a decision has room for, or count as uploads.
STORING_NO_TEXT = {
    *(
        "reply",
        "undo",
        "seen",
        "stop",
        "more-cards",
        "change-answer",
        "mark-read",
        "demo-move",
        "open-link",
    ),
    *("reply-to-all", "mark-days", "import-history", "confirm-history", "new-table", "group-table"),
}


class TooFastError(RefusalError):
    def __init__(self, rate: Rate) -> None:
        self.wait_seconds = rate.seconds - int(time.time()) % rate.seconds
        minutes = -(-self.wait_seconds // MINUTE)
        cause = (
            _("Too much is coming from your network.")
            if rate.per_address
            else _("That is too much at once.")
        )
        advice = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
        if self.wait_seconds > HOUR:
            advice = _("Try again tomorrow.")
        super().__init__(f"{cause} {advice}")


def admit(request: HttpRequest) -> None:
    """Count a request against each limit on it, and refuse it past one."""
    route, address = request.resolver_match, address_of(request)
    assert route is not None
    if route.namespace == "admin":
        return
    if "token" in route.kwargs and _counter().read(WRONG_LINKS, address) >= WRONG_LINKS.most:
        raise TooFastError(WRONG_LINKS)
    if request.method == "POST":
        rates = [WRITES, FOR_POSTS_TO.get(route.url_name or "")]
    else:
        rates = (
            [SEARCHES] if request.GET.keys() & {"q", "typed"} or route.url_name == "cities" else []
        )
    if rates and "key" not in route.kwargs:
        rates.append(SEATLESS)
    browser = request.COOKIES.get(BROWSER_COOKIE) or address
    for rate in filter(None, rates):
        spend(rate, address if rate.per_address else browser)
    if NEW_GROUPS in rates or UPLOADS in rates:
        storage.require_reserve()
    if request.method == "POST" and route.url_name not in STORING_NO_TEXT:
        spend(TEXT, address, len(request.POST.urlencode()) + ROW_BYTES)


def note_not_found(request: HttpRequest) -> None:
    if request.resolver_match and "token" in request.resolver_match.kwargs:
        _counter().add(WRONG_LINKS, address_of(request))


def spend(rate: Rate, who: str, amount: int = 1) -> None:
    if _counter().add(rate, who, amount) > rate.most:
        raise TooFastError(rate)


def address_of(request: HttpRequest) -> str:
    """One home or phone has a whole /64 of IPv6 addresses to choose from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))
    return address


class _Counter:
    """Counts within the current minute, hour or day. While the cache is away, every count is 0."""

    def __init__(self, store: BaseCache) -> None:
        self._store, self._retry_at = store, 0.0

    def read(self, rate: Rate, who: str) -> int:
        return self._attempt(lambda: self._store.get(_key(rate, who), 0))

    def add(self, rate: Rate, who: str, amount: int = 1) -> int:
        key, store = _key(rate, who), self._store
        # The key outlives its period, so that it cannot expire between the two calls.
        return self._attempt(
            lambda: amount if store.add(key, amount, 2 * rate.seconds) else store.incr(key, amount)
        )

    def _attempt(self, count: Callable[[], int]) -> int:
        if time.monotonic() >= self._retry_at:
            try:
                return count()
            # ValueError: the key has just been evicted.
            except (RedisError, OSError, ValueError):
                self._retry_at = time.monotonic() + SECONDS_BETWEEN_RETRIES
        return 0


def _key(rate: Rate, who: str) -> str:
    return f"rate:{rate.name}:{digest(who)}:{int(time.time()) // rate.seconds}"


@cache
def _counter() -> _Counter:
    """Under ASGI, Django's own `cache` would open a new Redis connection for each request."""
    return _Counter(caches.create_connection(DEFAULT_CACHE_ALIAS))

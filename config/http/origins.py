"""Keeps other sites from opening a socket with a visitor's cookies."""

from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginOnly(BaseMiddleware):
    """Applies the rule that Django's CSRF check applies to a POST.

    Channels' own validator accepts any allowed host on any port, and so would let in pages
    from another device on the network, or from another server on this one.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        if is_same_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            return await super().__call__(scope, receive, send)
        return await refuse(scope, receive, send)


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


def is_same_origin(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _port = split_domain_port(host)
    is_ours = validate_host(domain, settings.ALLOWED_HOSTS)
    return is_ours and origin in {f"http://{host}", f"https://{host}"}

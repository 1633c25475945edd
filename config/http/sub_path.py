"""Serving under a sub-path, such as https://example.org/decide/."""

from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class UnderSubPath(BaseMiddleware):
    """Some proxies pass the sub-path on and others strip it. Past here, it is always there."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        path = scope["path"]
        if not f"{path}/".startswith(f"{settings.SUB_PATH}/"):
            path = settings.SUB_PATH + path
        mounted = scope | {"path": path, "root_path": settings.SUB_PATH}
        return await super().__call__(mounted, receive, send)


class CookiePathMiddleware(MiddlewareMixin):
    """Keeps every cookie from the host's other sites. Django has a setting for only some."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["path"] = f"{settings.SUB_PATH}/"
        return response

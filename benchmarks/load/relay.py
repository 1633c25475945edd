"""The baseline: stock Django and Channels, with no recommender.

It takes a tap's POST, commits a row and broadcasts a fixed 4 KB. It has a new project's
middleware, and the same SQLite tuning and uvicorn as the product.
"""

import json
import sys
from pathlib import Path
from typing import Any

import uvicorn
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

from config.environment import database

BOARD = "".join(f'<li class="entry"><h3>Film {n}</h3><p>{n**7}</p></li>' for n in range(99))[:4096]


def deck(request: HttpRequest, room: str) -> HttpResponse:
    return HttpResponse(f'<form action="/d/{room}/reply/"></form>')


def reply(request: HttpRequest, room: str) -> HttpResponse:
    with connection.cursor() as cursor:
        row = [request.COOKIES["middleground"], request.POST["step"]]
        cursor.execute("INSERT INTO taps (member, step) VALUES (%s, %s)", row)
        frame = json.dumps({"version": cursor.lastrowid, "board": BOARD})
    layer: Any = get_channel_layer()
    async_to_sync(layer.group_send)(room, {"type": "push", "frame": frame})
    return deck(request, room)


class Screen(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        scope: Any = self.scope
        self.room = scope["url_route"]["kwargs"]["room"]
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()
        await self.send(json.dumps({"version": 0, "board": BOARD}))

    async def push(self, event: dict[str, str]) -> None:
        await self.send(event["frame"])

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.room, self.channel_name)


urlpatterns = [path("d/<room>/deck/", deck), path("d/<room>/reply/", reply)]


def serve(folder: Path, port: int) -> None:
    settings.configure(
        ROOT_URLCONF=__name__,
        SECRET_KEY=folder.name,
        CSRF_COOKIE_NAME="middleground_csrf",
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES={"default": database(folder)},
        CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
        INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    pages = get_asgi_application()
    # This connection stays open, as the product's idle one does.
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE taps (version INTEGER PRIMARY KEY, member INTEGER, step TEXT)")
    sockets: Any = [path("d/<room>/live/", Screen.as_asgi())]  # type: ignore[arg-type]
    application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(sockets)})
    uvicorn.run(application, host="127.0.0.1", port=port, lifespan="off", log_level="warning")


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# This sets Django up, which has to come before anything imports a model.
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.http.body_limit import LimitedBodies  # noqa: E402
from config.http.origins import SameOriginOnly, refuse  # noqa: E402
from config.http.pooled_handler import PooledHandler  # noqa: E402
from config.http.sub_path import UnderSubPath  # noqa: E402
from groups.live.hub import lifespan  # noqa: E402
from groups.live.routing import websocket_urlpatterns  # noqa: E402

router = URLRouter([*websocket_urlpatterns, re_path("", refuse)])  # type: ignore[arg-type, list-item]
sockets = SameOriginOnly(CookieMiddleware(router))

application = ProtocolTypeRouter(
    {
        "http": UnderSubPath(LimitedBodies(PooledHandler())),
        "websocket": UnderSubPath(sockets),
        "lifespan": lifespan,
    }
)

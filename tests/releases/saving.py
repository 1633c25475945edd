"""Uses a real server, then writes down its database and what its members saw."""

import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.inbox import Inbox
from tests.media_servers import Jellyfin
from tests.releases import (
    INBOX_PORT,
    MEDIA_PORT,
    SECRET_KEY,
    first_evenings,
    travellers,
    with_ports,
)
from tests.releases.views import views
from tests.releases.wear import MEMBERS, wear
from tests.servers import Server

# The starter catalogues would be most of the file.
SHRINK_CATALOGUES = """
for catalogue in Catalogue.objects.all():
    kept = [*catalogue.items.order_by("pk").values_list("pk", flat=True)[:6]]
    named = ["Alien", "Up", "Lisbon", "Prague"]
    catalogue.items.exclude(pk__in=kept).exclude(title__in=named).delete()
    catalogue.revise()
"""


def save(dump):
    with TemporaryDirectory() as folder:
        seen, ports = _use_a_server(Path(folder))
        with closing(sqlite3.connect(Path(folder, "db.sqlite3"))) as database:
            # Migrating makes these again.
            database.executescript("DELETE FROM auth_permission")
            sql = "\n".join(database.iterdump()) + "\n"
    dump.write_text(with_ports(sql, ports), encoding="utf-8")
    text = json.dumps(seen, ensure_ascii=False, indent=1) + "\n"
    dump.with_suffix(".json").write_text(text, encoding="utf-8")


def _use_a_server(folder):
    with ExitStack() as running:
        inbox, media = Inbox(), Jellyfin()
        settings = {"MIDDLEGROUND_SECRET_KEY": SECRET_KEY, "NOTIFY_ORIGINS": inbox.origin}
        server = Server(folder, folder / "server.log", **settings)
        for part in (inbox, media, server):
            running.callback(part.stop)
        server.start().manage("shell", "-c", SHRINK_CATALOGUES)
        first_evenings.play(server)
        link = wear(server)
        travellers.play(server, media, inbox)
        seen = {"link": link, "views": views(server, [*MEMBERS, *travellers.HOMES])}
        travellers.leave_a_message_waiting(server, inbox)
    return seen, {media.port: MEDIA_PORT, inbox.server_port: INBOX_PORT}

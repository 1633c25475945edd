"""A small database from each release, which every later version must open."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.groups.cast import Friend
from tests.servers import LOOPBACK

FOLDER = Path(__file__).parent
DUMPS = sorted(FOLDER.glob("*.sql"))

# It locks the media server's tokens, and a backup does not hold it.
SECRET_KEY = "the key of every saved release, and of no real server"
# In a dump, these ports stand for those of the media server and the push service.
MEDIA_PORT, INBOX_PORT = 9, 7


def with_ports(sql, new_ports):
    address = re.compile(rf"(?<={re.escape(LOOPBACK)}:)\d+")
    return address.sub(lambda port: str(new_ports.get(int(port[0]), port[0])), sql)


def unpack(dump, path, ports=None):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(with_ports(dump.read_text(encoding="utf-8"), ports or {}))
    return path


def settings_after(database, later):
    """For a process that opens the database so long after it was saved, whatever today is."""
    with closing(sqlite3.connect(database)) as connection:
        [[saved]] = connection.execute("SELECT max(last_active) FROM groups_group")
    return {
        "DJANGO_SETTINGS_MODULE": "tests.releases.settings",
        "CLOCK_STARTS": str(datetime.fromisoformat(saved).replace(tzinfo=UTC) + later),
        "MIDDLEGROUND_SECRET_KEY": SECRET_KEY,
    }


def regular(name, server):
    """Someone whose browser has the same cookie in every run."""
    friend = Friend(name, server)
    friend.client.cookies.set("middleground", name.ljust(64, "x"), domain=LOOPBACK)
    return friend

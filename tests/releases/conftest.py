from datetime import timedelta

import pytest

from tests.media_servers import Jellyfin
from tests.releases import INBOX_PORT, MEDIA_PORT, settings_after, unpack


@pytest.fixture
def jellyfin():
    media = Jellyfin(has_the_code=True)
    yield media
    media.stop()


@pytest.fixture
def upgrade(start_server, jellyfin, inbox, tmp_path, time_machine):
    """Start this version on a release's database, some time after that was saved."""

    def start(dump, later=timedelta(minutes=10)):
        ports = {MEDIA_PORT: jellyfin.port, INBOX_PORT: inbox.server_port}
        database = unpack(dump, tmp_path / "db.sqlite3", ports)
        settings = settings_after(database, later)
        time_machine.move_to(settings["CLOCK_STARTS"])
        return start_server(tmp_path, NOTIFY_ORIGINS=inbox.origin, **settings)

    return start

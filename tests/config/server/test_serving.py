"""Several workers, and several machines."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.groups.cast import MEALS, Friend, gather
from tests.groups.live.screens import Screen
from tests.groups.operator import sign_in
from tests.servers import LOOPBACK


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def test_workers_serve_one_room_and_leave_when_their_supervisor_is_killed(start_server, redis):
    server = start_server(workers=2, REDIS_URL=redis.url)
    friends = gather(options=MEALS, server=server)
    with ExitStack() as stack:
        screens = [stack.enter_context(Screen(friend)) for friend in friends * 2]
        friends[0].say("Hello")
        for screen in screens:
            screen.wait_for(".bubble p", ["Hello"])
    log = server.log

    server.kill()

    deadline = time.monotonic() + 30
    while is_listening(server.port):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    # uvicorn's workers complain of the broken pipe as they go.
    server.log_path.write_text(log)


@pytest.mark.sqlite_only
def test_machines_that_share_no_disk_start_together_and_act_as_one(
    start_server, postgresql, redis, tmp_path
):
    shared = postgresql.new_database() | {"REDIS_URL": redis.url}
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda name: start_server(tmp_path / name, **shared), "ab")

    ana = Friend("Ana", first).open_room("films")
    ben = Friend("Ben", second).join(ana)
    with Screen(ana) as hers, Screen(ben):
        hers.wait_for(".here bdi", ["Ana", "Ben"])
    # Cookies go to every port of a host, so these requests carry the first machine's session.
    assert "Admin console" in sign_in(first).get(f"{second.url}/admin/").text
    assert ben.get(ana.page().link["href"]).status_code == 200


def test_a_socket_to_nowhere_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{server.ws_url}/nowhere/", origin=server.url, proxy=None).close()

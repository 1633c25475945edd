"""Behind a container's port or a proxy, and beside other sites."""

import httpx
import pytest

from tests.groups.cast import MEALS, Friend
from tests.groups.operator import sign_in
from tests.servers import LAN_NAME, LOOPBACK


@pytest.mark.parametrize("host", ["192.168.1.20:8080", "10.1.2.3", "203.0.113.255:8000"])
def test_any_forwarded_address_is_answered_and_goes_into_the_invite(db, host):
    ana = Friend("Ana").open_room(options=MEALS)

    assert f"http://{host}/join/" in ana.get(ana.room + "invite/", headers={"Host": host}).text


def test_an_unknown_name_is_told_what_to_set(client, db):
    response = client.get("/", headers={"Host": "films.example.org"})

    assert response.status_code == 400
    assert "MIDDLEGROUND_URL" in response.text


def test_a_container_prints_no_address_of_its_own_and_warns_of_a_local_invite(start_server):
    server = start_server(MIDDLEGROUND_IN_CONTAINER="1")

    assert "Use the port that you published." in server.log
    assert Friend("Ana", server).open_room(options=MEALS).read(".local", "invite/")


def test_every_cookie_has_our_name_and_the_manifest_its_type(start_server):
    server = start_server()
    olga = sign_in(server).open_room(options=MEALS)
    olga.post(f"{olga.group}replace-invite/")

    assert set(olga.client.cookies) == {
        f"middleground{ending}" for ending in ("", "_csrf", "_admin", "_notices")
    }
    manifest = olga.get(olga.page().select_one("[rel=manifest]")["href"])
    assert manifest.headers["Content-Type"].startswith("application/manifest+json")


def test_nginx_sends_plain_http_to_https(nginx, server):
    nginx.proxy("/", [server])

    address = f"http://{LOOPBACK}:{nginx.plain_port}/join/abc/"
    response = httpx.get(address, headers={"Host": LAN_NAME}, trust_env=False)

    assert response.headers["Location"] == f"https://{LAN_NAME}/join/abc/"


def test_nginx_serves_a_certificate_authoritys_challenge(nginx, server):
    nginx.proxy("/", [server])
    (folder := nginx.folder / ".well-known/acme-challenge").mkdir(parents=True)
    (folder / "token").write_text("proof")

    address = f"http://{LOOPBACK}:{nginx.plain_port}/.well-known/acme-challenge/token"

    assert httpx.get(address, trust_env=False).text == "proof"

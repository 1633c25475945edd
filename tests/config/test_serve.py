"""`manage.py serve` as an operator meets it: a real process on loopback."""

import re
import shutil
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.groups.cast import Friend
from tests.servers import LAN_NAME, LOOPBACK, free_port, manage

pytestmark = pytest.mark.slow

PASSWORD = "sofa-popcorn-1987"


def visitor(server, **headers):
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30)


def setup_path(server):
    return re.search(r"/setup/\S+", server.log)[0]


def admin_form(client, path, name):
    page = BeautifulSoup(client.get(path).text, "html.parser")
    token = page.select_one("[name=csrfmiddlewaretoken]")["value"]
    return dict(csrfmiddlewaretoken=token, username=name, password1=PASSWORD, password2=PASSWORD)  # noqa: C408


def count(server, table):
    with closing(sqlite3.connect(server.data_dir / "db.sqlite3")) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.sqlite_only
def test_install_and_first_admin_work_over_plain_http_with_no_mail_server(start_server, tmp_path):
    server = start_server(tmp_path / "new folder")
    items, link = count(server, "recommender_item"), setup_path(server)
    assert items > 0
    with visitor(server, host=f"{LAN_NAME}:{server.port}", origin=server.lan_url) as ana:
        assert ana.post(link, data=admin_form(ana, link, "ana")).headers["location"] == "/admin/"
        assert [cookie.name for cookie in ana.cookies.jar if cookie.secure] == []
        server.restart()
        assert "Admin console" in ana.get("/admin/").text
        assert ana.get(link).status_code == 404
    assert server.log.count("/setup/") == 1
    assert count(server, "recommender_item") == items


def test_racing_browsers_make_one_admin(start_server):
    server = start_server()
    link = setup_path(server)
    with visitor(server) as client, ThreadPoolExecutor(3) as pool:
        forms = [admin_form(client, link, name) for name in ("ana", "ben", "cho")]
        replies = pool.map(lambda form: client.post(link, data=form).status_code, forms)
        assert sorted(replies) == [302, 404, 404]
    assert server.manage("shell", "-v0", "-c", "print(User.objects.count())") == "1\n"


def test_pages_are_served_under_the_machines_names_only_and_links_stay_out_of_the_log(start_server):
    server = start_server(ALLOWED_HOSTS="films.example, trips.example")
    ours = ["localhost", socket.gethostname(), "pi.local", "trips.example"]
    with visitor(server) as client:
        statuses = {
            host: client.get("/healthz", headers={"host": f"{host}:{server.port}"}).status_code
            for host in [*ours, "other.example"]
        }
        assert client.post(setup_path(server)).status_code == 403
        client.get("/join/an-invite-token/")
    assert statuses == dict.fromkeys(ours, 200) | {"other.example": 400}
    assert "add 'other.example' to ALLOWED_HOSTS" in server.log
    assert re.findall(r"/(?:setup|join)/\S+", server.log)[1:] == ["/setup/[hidden]/"]


@pytest.mark.sqlite_only
def test_an_upgrade_serves_new_static_files_compressed_under_a_strict_policy(
    start_server, prepared_data, tmp_path
):
    data_dir = shutil.copytree(prepared_data, tmp_path / "data")
    (edition,) = (data_dir / "static-editions").iterdir()
    older = edition.rename(edition.with_name("older"))
    with visitor(start_server(data_dir)) as client:
        page = client.get("/admin/login/")
        style = client.get(BeautifulSoup(page.text, "html.parser").link["href"])
    assert not older.exists()
    assert style.headers["content-encoding"] == "gzip"
    assert style.headers["cache-control"] == "max-age=31536000, public"
    assert page.headers["referrer-policy"] == "same-origin"
    assert set(page.headers["content-security-policy"].split("; ")) == {
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }


def test_an_https_address_turns_on_secure_cookies_behind_a_proxy(start_server):
    server = start_server(MIDDLEGROUND_URL="https://decide.example")
    with visitor(server, host="decide.example", **{"x-forwarded-proto": "https"}) as client:
        page = client.get("/admin/login/")
    with visitor(server) as plain:
        assert plain.get("/taste/").headers["location"] == "https://decide.example/taste/"
        assert plain.get("/healthz").text == "ok\n"
    assert page.headers["set-cookie"].endswith("; Secure")
    assert page.headers["strict-transport-security"] == "max-age=2592000"
    assert "Phones can open https://decide.example\n" in server.log
    assert "https://decide.example/setup/" in server.log


@pytest.mark.sqlite_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_clean_stop_leaves_the_whole_database_in_its_one_file(start_server, stop):
    server = start_server(DATABASE_URL="")
    log = server.data_dir / "db.sqlite3-wal"
    with visitor(server) as client:
        assert client.get("/healthz").text == "ok\n"
        Friend("Ana", server).open_room("films")
        assert log.stat().st_size > 0
        server.process.send_signal(stop)
        assert server.process.wait(timeout=30) == 0
    assert not log.exists() or log.stat().st_size == 0


def test_two_servers_share_a_key_and_one_comes_back_after_a_crash(two_servers):
    first, second = two_servers
    with visitor(second) as client:
        second.kill()
        second.start()
        assert client.get(setup_path(first)).status_code == 200


def refusal(data_dir, *arguments, **settings):
    result = manage(data_dir, "serve", "--host", LOOPBACK, "--port", 0, *arguments, **settings)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_a_bad_setting_gets_one_clear_line(tmp_path):
    assert "REDIS_URL must look like" in refusal(tmp_path, REDIS_URL="localhost")


def test_a_stopped_redis_gets_one_clear_line(tmp_path, redis):
    redis.stop()
    assert "Cannot reach Redis" in refusal(tmp_path, REDIS_URL=redis.url)


def test_a_damaged_database_gets_one_clear_line_and_is_left_as_it_is(tmp_path):
    database = tmp_path / "db.sqlite3"
    database.write_text("not a database")
    assert f"Cannot open the database {database}" in refusal(tmp_path)
    assert database.read_text() == "not a database"


def test_several_workers_without_redis_get_one_clear_line(tmp_path):
    assert "Several workers need REDIS_URL" in refusal(tmp_path, "--workers", 2)


def test_a_stopped_postgresql_gets_one_clear_line_without_the_password(tmp_path):
    url = f"postgres://ana:hunter2@{LOOPBACK}:{free_port()}/films"
    line = refusal(tmp_path, DATABASE_URL=url, MIDDLEGROUND_SECRET_KEY="ab" * 32)
    assert "Cannot open the database films" in line
    assert "hunter2" not in line


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    command = (tmp_path, "check", "--deploy", "--fail-level=WARNING")
    assert manage(*command).returncode == 1
    assert manage(*command, MIDDLEGROUND_URL="https://decide.example").stdout == (
        "System check identified no issues (2 silenced).\n"
    )

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache

from tests.inbox import Inbox
from tests.media_servers import Jellyfin, Plex
from tests.sampling import first_of
from tests.servers import Server
from tests.services import Caddy, MissingProgramError, Nginx, PostgreSQL, Redis
from tests.wikimedia import serving_wikimedia

pytest_plugins = ["tests.running"]

SERVERS = pytest.StashKey[list]()


# The in-process database


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if django_settings.ON_POSTGRESQL:
        django_settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgresql").port


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    from recommender.starter import load_starter  # noqa: PLC0415

    with django_db_blocker.unblock():
        load_starter()


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    """The whole suite comes from one address."""
    cache.clear()


# Real services


def _unless_missing(service, folder):
    try:
        return service(folder)
    except MissingProgramError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def postgresql():
    # Not under tmp_path, which only its owner may enter.
    with TemporaryDirectory(prefix="middleground-") as folder:
        cluster = _unless_missing(PostgreSQL, Path(folder)).start()
        yield cluster
        cluster.stop()


@pytest.fixture
def redis(tmp_path_factory):
    redis = _unless_missing(Redis, tmp_path_factory.mktemp("redis")).start()
    yield redis
    redis.stop()


@pytest.fixture
def inbox(settings):
    """A push service and an ntfy server, which servers in this process may call."""
    listening = Inbox()
    settings.NOTIFY_ORIGINS = [listening.origin]
    yield listening
    listening.stop()


@pytest.fixture(params=first_of([Jellyfin, Plex]), ids=lambda kind: kind.kind)
def media(request, settings):
    """A media server of each kind."""
    server = request.param()
    settings.PLEX_TV_URL = server.url
    yield server
    server.stop()


@pytest.fixture
def no_pictures_yet(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def wikimedia(settings, no_pictures_yet, monkeypatch):
    """Wikipedia and Wikidata. Jobs in this process do not pause between their requests."""
    monkeypatch.setattr("recommender.wikimedia.client.SECONDS_APART", 0)
    with serving_wikimedia() as server:
        settings.WIKIMEDIA_URL = server.url
        yield server


@pytest.fixture
def caddy(tmp_path_factory):
    caddy = _unless_missing(Caddy, tmp_path_factory.mktemp("caddy"))
    yield caddy
    caddy.stop()


@pytest.fixture
def nginx(tmp_path_factory):
    nginx = _unless_missing(Nginx, tmp_path_factory.mktemp("nginx"))
    yield nginx
    nginx.stop()


# Real servers


def _first_start(tmp_path_factory, **settings):
    folder = tmp_path_factory.mktemp("prepared")
    Server(folder / "data", folder / "server.log", **settings).start().stop()
    return folder / "data"


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    """A data folder after its first start. Copying it is quicker than starting afresh."""
    return _first_start(tmp_path_factory)


@pytest.fixture(scope="session")
def on_postgresql(postgresql, tmp_path_factory):
    """Returns the settings for a new copy of a PostgreSQL database after its first start."""
    prepared = postgresql.new_database()
    _first_start(tmp_path_factory, **prepared)
    return lambda: postgresql.new_database(template=prepared["DATABASE_URL"].split("/")[-1])


def _new_server(request, data_dir=None, **settings):
    folder = request.getfixturevalue("tmp_path_factory").mktemp("server")
    if data_dir is None:
        data_dir = shutil.copytree(request.getfixturevalue("prepared_data"), folder / "data")
        if django_settings.ON_POSTGRESQL and "DATABASE_URL" not in settings:
            settings |= request.getfixturevalue("on_postgresql")()
    return Server(data_dir, folder / "server.log", **settings)


def _refuse_tracebacks(server):
    if "Traceback (most recent call last)" in (log := server.log):
        # Later tests may share the server.
        server.log_path.write_text("")
        pytest.fail(f"The server logged a traceback:\n{log}", pytrace=False)


@pytest.fixture
def servers_in_use(request):
    """A traceback in the log of any of these fails the test."""
    servers = request.node.stash.setdefault(SERVERS, [])
    yield servers
    for server in servers:
        _refuse_tracebacks(server)


@pytest.fixture
def start_server(request, servers_in_use):
    """Start servers, each on a copy of the prepared data unless it is given a folder."""

    def start(data_dir=None, **settings):
        servers_in_use.append(server := _new_server(request, data_dir, **settings))
        running.callback(server.stop)
        return server.start()

    with ExitStack() as running:
        yield start


@pytest.fixture(scope="session")
def shared_server(request):
    server = _new_server(request).start()
    yield server
    server.stop()
    _refuse_tracebacks(server)


@pytest.fixture
def server(shared_server, servers_in_use):
    """It holds other tests' groups too. To stop a server or be its operator, start your own."""
    servers_in_use.append(shared_server)
    return shared_server


@pytest.fixture
def two_servers(redis, start_server):
    """Two processes that share a database and a Redis. On PostgreSQL they share no disk."""
    first = start_server(REDIS_URL=redis.url)
    data_dir = None if django_settings.ON_POSTGRESQL else first.data_dir
    return first, start_server(data_dir, **first.settings)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for server in item.stash.get(SERVERS, []):
            report.sections.append((f"Log of {server.url}", server.log))
    return report

import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment


def test_racing_starts_agree_on_one_key_that_only_its_owner_can_read(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert len(keys.pop()) == 64
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_each_install_has_its_own_key(tmp_path_factory):
    assert len({environment.secret_key(tmp_path_factory.mktemp("data")) for _ in range(2)}) == 2


@pytest.mark.parametrize("value", ["", "~/films"])
def test_the_data_folder_is_private_and_under_the_users_home(monkeypatch, tmp_path, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("MIDDLEGROUND_DATA_DIR", value)
    folder = environment.data_dir()
    assert tmp_path.resolve() in folder.parents
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_data_folder_that_cannot_be_made_names_its_setting(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MIDDLEGROUND_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="MIDDLEGROUND_DATA_DIR"):
        environment.data_dir()


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        ("", "", ""),
        (" HTTPS://Decide.Example/ ", "https://decide.example", ""),
        ("https://decide.example:443", "https://decide.example", ""),
        ("http://192.168.1.5:8080", "http://192.168.1.5:8080", ""),
        ("http://[fd00::5]:80", "http://[fd00::5]", ""),
        ("https://kino.café:8443", "https://kino.xn--caf-dma:8443", ""),
        ("https://Example.org/Decide/", "https://example.org", "/Decide"),
        ("https://example.org:443/apps/decide", "https://example.org", "/apps/decide"),
    ],
)
def test_the_public_address_is_spelled_as_browsers_send_it(monkeypatch, typed, origin, path):
    monkeypatch.setenv("MIDDLEGROUND_URL", typed)
    assert environment.public_address() == (origin, path)


@pytest.mark.parametrize(
    "typed",
    [
        "decide.example",
        "ftp://decide.example",
        "https://",
        "https://decide.example//films",
        "https://decide.example/../films",
        "https://decide.example/my films",
        "https://decide.example?x",
        "https://decide.example:port",
        "https://ana@decide.example",
        "https://decide example",
        "https://[oops",
    ],
)
def test_a_malformed_public_address_is_refused(monkeypatch, typed):
    monkeypatch.setenv("MIDDLEGROUND_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="MIDDLEGROUND_URL must be"):
        environment.public_address()


def test_a_sqlite_url_keeps_the_options_that_let_writers_queue(monkeypatch, tmp_path):
    default = environment.database(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:////srv/other.db")
    chosen = environment.database(tmp_path)
    assert (chosen["NAME"], chosen["OPTIONS"]) == ("/srv/other.db", default["OPTIONS"])


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://ana:hunter2@db/x",
        "postgres://ana:hunter2@db:port/x",
        "sqlite:///:memory:",
    ],
)
def test_a_bad_database_url_is_refused_without_repeating_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_given_key_is_used_and_none_is_stored(monkeypatch, tmp_path):
    monkeypatch.setenv("MIDDLEGROUND_SECRET_KEY", "ab" * 32)
    assert (environment.secret_key(tmp_path), list(tmp_path.iterdir())) == ("ab" * 32, [])


@pytest.mark.parametrize(
    ("name", "value"),
    [("MIDDLEGROUND_SECRET_KEY", "hunter2"), ("DATABASE_URL", "postgres://127.0.0.1:1/x")],
)
def test_a_short_key_or_none_on_postgresql_is_refused(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match="MIDDLEGROUND_SECRET_KEY must"):
        environment.secret_key(tmp_path)


def test_countries_are_two_letter_codes_in_any_case(monkeypatch):
    monkeypatch.setenv("TMDB_COUNTRIES", "gb, De,GB")
    assert environment.countries("TMDB_COUNTRIES") == ["GB", "DE"]
    monkeypatch.setenv("TMDB_COUNTRIES", "Germany")
    with pytest.raises(ImproperlyConfigured, match="TMDB_COUNTRIES must"):
        environment.countries("TMDB_COUNTRIES")


@pytest.mark.parametrize(
    ("typed", "trusted"),
    [
        ("", ["127.0.0.1/32", "::1/128"]),
        (" 10.0.0.7, ", ["10.0.0.7/32"]),
        ("10.0.0.7/24 fd00::/8", ["10.0.0.0/24", "fd00::/8"]),
        ("*", ["*"]),
    ],
)
def test_proxies_are_read_as_people_list_them(monkeypatch, typed, trusted):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", typed)
    assert environment.trusted_proxies() == trusted


@pytest.mark.parametrize("typed", ["nginx", "10.0.0.1;10.0.0.2", "10.0.0.*", "10.0.0.1:443"])
def test_a_proxy_that_is_no_address_stops_the_start(monkeypatch, typed):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", typed)
    with pytest.raises(ImproperlyConfigured, match="FORWARDED_ALLOW_IPS"):
        environment.trusted_proxies()


def test_uk_is_gb_and_a_code_that_is_no_country_is_named(monkeypatch):
    monkeypatch.setenv("TMDB_COUNTRIES", "uk, GB ie")
    assert environment.countries("TMDB_COUNTRIES") == ["GB", "IE"]
    monkeypatch.setenv("TMDB_COUNTRIES", "DE,EN")
    with pytest.raises(ImproperlyConfigured, match="“EN” is not one"):
        environment.countries("TMDB_COUNTRIES")

"""Reads settings from the environment. An empty variable counts as unset."""

import os
import re
import secrets
from hashlib import sha256
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import environ
from babel.core import get_global
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
DEFAULT_PORTS = {"http": "80", "https": "443"}
ORIGIN = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?")
ADDRESS = re.compile(rf"{ORIGIN.pattern}((?:/[a-z0-9_~-][a-z0-9_~.-]*)*)/?", re.IGNORECASE)
SHORTEST_KEY = 50
LOOPBACK_ADDRESSES = ["127.0.0.1", "::1"]
EVERYDAY_COUNTRY_CODES = {"UK": "GB", "EL": "GR"}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    return text(name).lower() in {"1", "true", "yes", "on"}


def names(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def data_dir() -> Path:
    chosen = text("MIDDLEGROUND_DATA_DIR") or user_data_path("middleground", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def secret_key(folder: Path) -> str:
    key = text("MIDDLEGROUND_SECRET_KEY")
    if len(key) >= SHORTEST_KEY:
        return key
    # Servers on PostgreSQL may share no disk, and would each make up a key of their own.
    if key or text("DATABASE_URL").startswith("postgres"):
        raise ImproperlyConfigured(
            f"MIDDLEGROUND_SECRET_KEY must be {SHORTEST_KEY} or more random characters, the same "
            "on every machine. PostgreSQL needs it. Make one with: openssl rand -hex 32"
        )
    return _stored_key(folder)


def _stored_key(folder: Path) -> str:
    """Return the folder's key, making it on first use. Processes that race get the same one."""
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(48))
            return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{folder} cannot hold the data ({error.strerror}). "
        "Set MIDDLEGROUND_DATA_DIR to a folder that you can write to."
    )


def public_address() -> tuple[str, str]:
    """Split MIDDLEGROUND_URL into its origin, spelled as browsers spell it, and its sub-path."""
    url = text("MIDDLEGROUND_URL")
    if not url:
        return "", ""
    problem = ImproperlyConfigured(
        "MIDDLEGROUND_URL must be http:// or https://, a host, and at most a port and a plain "
        "path, such as https://decide.example.org or https://example.org/decide."
    )
    match = ADDRESS.fullmatch(url)
    if not match:
        raise problem
    scheme, host, port, path = match[1].lower(), match[2].lower(), match[3], match[4]
    try:
        host = host.encode("idna").decode()
    except UnicodeError as error:
        raise problem from error
    if port and port != DEFAULT_PORTS[scheme]:
        host = f"{host}:{port}"
    return f"{scheme}://{host}", path


def origins(name: str) -> list[str]:
    found = []
    for origin in names(name):
        if not (match := ORIGIN.fullmatch(origin.lower().rstrip("/"))):
            raise ImproperlyConfigured(
                f"{name} must list addresses such as https://ntfy.example.org."
            )
        scheme, host, port = match.groups()
        found.append(
            f"{scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[scheme]) else f":{port}")
        )
    return found


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    in_folder: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "db.sqlite3"}
    config = _parse_database(url) if url else in_folder
    if config["ENGINE"] == SQLITE:
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        defaults: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Erased rows would otherwise stay readable in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        }
        # A new connection parses the whole schema, and the server's threads are few and lasting.
        config["CONN_MAX_AGE"] = None
    else:
        defaults = {
            # One for each of the server's threads, and two to spare.
            # Giving up on a reconnection early lets the next request try at once.
            "pool": {"min_size": 2, "max_size": 18, "timeout": 10, "reconnect_timeout": 5},
            "connect_timeout": 5,
            # `restore` tells by this whether another process is connected.
            "application_name": f"middleground-{secrets.token_hex(4)}",
        }
        config["CONN_HEALTH_CHECKS"] = True
    return config | {"OPTIONS": defaults | config.get("OPTIONS", {})}


def _parse_database(url: str) -> dict[str, Any]:
    # The message never repeats the URL, which may hold a password.
    problem = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path/to/file."
    )
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise problem
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError as error:
        raise problem from error
    if config.get("NAME") in {None, "", ":memory:"}:
        raise problem
    if config["ENGINE"] == POSTGRESQL and not find_spec("psycopg_pool"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, which needs: pip install 'psycopg[binary,pool]'"
        )
    return config


def countries(name: str) -> list[str]:
    codes = [EVERYDAY_COUNTRY_CODES.get(code, code) for code in map(str.upper, names(name))]
    for code in codes:
        if code not in get_global("territory_zones"):
            raise ImproperlyConfigured(
                f"{name} must list two-letter country codes, such as GB,DE. “{code}” is not one."
            )
    return list(dict.fromkeys(codes))


def trusted_proxies() -> list[str]:
    """uvicorn takes what it cannot read for a socket's name, and so would trust nobody."""
    listed = names("FORWARDED_ALLOW_IPS") or LOOPBACK_ADDRESSES
    try:
        return ["*"] if "*" in listed else [str(ip_network(n, strict=False)) for n in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"FORWARDED_ALLOW_IPS must list addresses or networks, such as 10.0.0.0/8: {error}."
        ) from error


def install_name(secret: str, database_name: object) -> str:
    """The same for all processes of one install. Redis's pub/sub ignores the database number."""
    identity = f"{secret} {database_name}"
    return f"middleground-{sha256(identity.encode()).hexdigest()[:16]}"


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return url

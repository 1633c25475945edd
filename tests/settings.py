"""The real settings on a throw-away data folder, whatever the shell says."""

import os
import secrets
from tempfile import TemporaryDirectory

_scratch = TemporaryDirectory(prefix="middleground-")
for _name in (
    "ALLOWED_HOSTS",
    "DATABASE_URL",
    "REDIS_URL",
    "MIDDLEGROUND_DEBUG",
    "MIDDLEGROUND_SECRET_KEY",
    "MIDDLEGROUND_URL",
    "NOTIFY_ORIGINS",
    "TMDB_COUNTRIES",
    "TMDB_TOKEN",
):
    os.environ.pop(_name, None)
os.environ["MIDDLEGROUND_DATA_DIR"] = _scratch.name
os.environ["PLEX_TV_URL"] = "http://127.0.0.1:1"
os.environ["TMDB_API_URL"] = "http://127.0.0.1:1/3"
os.environ["TMDB_IMAGE_URL"] = os.environ["WIKIMEDIA_URL"] = "http://127.0.0.1:1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    # The port is replaced once conftest.py has started a cluster.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/postgres"
    os.environ["MIDDLEGROUND_SECRET_KEY"] = secrets.token_hex(32)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if ON_POSTGRESQL:
    del os.environ["DATABASE_URL"], os.environ["MIDDLEGROUND_SECRET_KEY"]
else:
    # A file, so that threads wait for each other as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # Every test repeats the same few hundred statements, all inside savepoints.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA temp_store=MEMORY"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SERVESTATIC_USE_STATIC_ROOT = False

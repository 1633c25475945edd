"""Data folders with the MovieLens catalogue, and the groups that a scenario starts from."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.datasets import located

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "load"
# In a folder that uses PostgreSQL and Redis, the settings that name them.
SERVICES = "services.json"


@dataclass(frozen=True)
class Seat:
    room: str
    member: int
    token: str
    has_finished: bool


def environment(folder: Path) -> dict[str, str]:
    """Default settings: nothing in the shell may point a benchmark at a real install."""
    settings = ("MIDDLEGROUND_", "TMDB_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    services = json.loads((folder / SERVICES).read_text()) if (folder / SERVICES).exists() else {}
    return (
        inherited
        | services
        | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "MIDDLEGROUND_DATA_DIR": str(folder),
            "OPENBLAS_NUM_THREADS": "1",
        }
    )


def call(folder: Path, module: str, function: str, **arguments: object) -> Any:
    """Call a function of this package in a process whose Django uses the folder."""
    code = (
        f"import json, django; django.setup(); from benchmarks.load.{module} import {function}; "
        f"print(json.dumps({function}(**{arguments!r})))"
    )
    return json.loads(_python(folder, "-c", code))


@contextmanager
def seeded(
    data: Path, *, rooms: int, size: int, messages: int = 20, copies: int = 1
) -> Iterator[tuple[Path, list[Seat]]]:
    """A throw-away data folder with `copies` of each film, or for 0 as newly installed."""
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(_prepared(data, copies), Path(scratch, "data"))
        seats = call(folder, "seeding", "seed", rooms=rooms, size=size, messages=messages)
        yield folder, [Seat(**seat) for seat in seats]


def _prepared(data: Path, copies: int) -> Path:
    """Loading and training take a while, so the result is kept until the tables change."""
    migrations = sorted(ROOT.glob("*/migrations/*.py"))
    edition = CACHE / hashlib.sha256(b"".join(map(Path.read_bytes, migrations))).hexdigest()[:12]
    folder = edition / f"films-x{copies}"
    if folder.exists():
        return folder
    if not edition.exists():
        shutil.rmtree(CACHE, ignore_errors=True)
        edition.mkdir(parents=True)
    with TemporaryDirectory(dir=edition) as scratch:
        draft = Path(scratch, "data")
        if copies == 0:
            call(draft, "seeding", "install")
        elif copies == 1:
            load_films(data, draft)
        else:
            shutil.copytree(_prepared(data, 1), draft)
            call(draft, "seeding", "multiply_films", copies=copies)
        return draft.rename(folder)


def load_films(data: Path, folder: Path) -> None:
    archive = located(data, "ml-latest-small.zip").resolve()
    _python(folder, "manage.py", "load_movielens", str(archive))


def _python(folder: Path, *arguments: str) -> bytes:
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=environment(folder))  # noqa: S603

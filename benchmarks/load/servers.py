"""The product and the relay, each as a process of its own on loopback."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from signal import SIGKILL, SIGTERM
from tempfile import TemporaryDirectory

import httpx

from benchmarks.load.folders import ROOT, Seat, environment, seeded
from benchmarks.load.phones import LOOPBACK


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    folder: Path
    seats: list[Seat]

    def tap_versions(self) -> dict[int, list[int]]:
        """For each member, the version that each of their taps made."""
        versions = defaultdict(list)
        with closing(sqlite3.connect(self.folder / "db.sqlite3")) as database:
            for member, version in database.execute("SELECT member, version FROM taps"):
                versions[member].append(version)
        return versions

    def resident_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) * 1024

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def product(
    data: Path, *, rooms: int, size: int, copies: int = 1, **settings: str
) -> Iterator[Server]:
    with (
        seeded(data, rooms=rooms, size=size, copies=copies) as (folder, seats),
        serving(folder, seats, **settings) as server,
    ):
        yield server


@contextmanager
def serving(folder: Path, seats: list[Seat], workers: int = 1, **settings: str) -> Iterator[Server]:
    port = _free_port()
    command = ["manage.py", "serve", f"--host={LOOPBACK}", f"--port={port}", f"--workers={workers}"]
    # A supervisor that is asked to stop waits for its workers.
    with _running(command, folder, port, SIGTERM if workers > 1 else SIGKILL, **settings) as pid:
        yield Server(pid, port, folder, seats)


@contextmanager
def relay(*, rooms: int, size: int) -> Iterator[Server]:
    seats = [
        Seat(f"room{n // size}", member=n, token=str(n), has_finished=n % size < size // 2)
        for n in range(rooms * size)
    ]
    with TemporaryDirectory() as scratch:
        folder, port = Path(scratch), _free_port()
        with _running(["-m", "benchmarks.load.relay", scratch, str(port)], folder, port) as pid:
            yield Server(pid, port, folder, seats)


@contextmanager
def _running(
    arguments: list[str], folder: Path, port: int, end: int = SIGKILL, **settings: str
) -> Iterator[int]:
    command, variables = [sys.executable, *arguments], environment(folder) | settings
    process = subprocess.Popen(command, cwd=ROOT, env=variables, stdout=subprocess.DEVNULL)  # noqa: S603
    with process:
        try:
            while not _answers(port):
                if process.poll() is not None:
                    raise SystemExit(f"{' '.join(arguments)} did not start.")
                time.sleep(0.1)
            yield process.pid
        finally:
            process.send_signal(end)


def _answers(port: int) -> bool:
    with suppress(httpx.TransportError):
        httpx.get(f"http://{LOOPBACK}:{port}/d/none/deck/", trust_env=False, timeout=60)
        return True
    return False


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])

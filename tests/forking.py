"""Starts `manage.py` as a fork of a process that has already imported the libraries.

Importing them is most of a start. The project's code and settings still load afresh each time.
"""

import multiprocessing
import os
import subprocess
import sys

LIBRARIES = [
    *("numpy", "scipy.optimize", "scipy.sparse", "scipy.stats", "rapidfuzz", "icalendar"),
    *("django.contrib.admin", "django.core.asgi", "django.db.migrations", "django.test"),
    *("httpx", "redis", "rich.console", "rich.progress", "segno", "psycopg", "psycopg_pool"),
    *("uvicorn", "uvloop", "websockets.server", "environ", "filelock", "pytest"),
    *("webpush", "plexapi.server", "cryptography.fernet", "babel.numbers", "regex", "ua_parser"),
]

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(LIBRARIES)


class Fork:
    """As much of subprocess.Popen as the tests use."""

    def __init__(self, arguments, environment, *, stdout, stderr):
        self._process = _context.Process(
            target=_manage, args=(arguments, environment, stdout, stderr)
        )
        self._process.start()
        self.pid = self._process.pid

    def kill(self):
        self._process.kill()

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("manage.py", timeout)
        return self.poll()


def _manage(arguments, environment, stdout, stderr):
    from django.conf import settings  # noqa: PLC0415

    from config.command import main  # noqa: PLC0415

    assert not settings.configured, "One of LIBRARIES reads Django's settings on import."
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8", line_buffering=True)
    os.chdir(stdout.parent)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[:] = ["manage.py", *arguments]
    sys.dont_write_bytecode = False
    main()

"""Runs uvicorn, in this process or in several workers."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from math import inf
from socket import socket
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

# Browsers write by POST; all that they send up a socket is a few words.
MAX_SOCKET_MESSAGE_BYTES = 16 * 1024
SHUTDOWN_GRACE_SECONDS = 3
# Longer than Caddy keeps one, so that it never sends a tap down a connection as we close it.
KEEP_ALIVE_SECONDS = 130
# A worker that is silent for this long is replaced. Starting on a busy machine can take a while.
WORKER_SILENCE_SECONDS = 60
# Beside a thread that reads a long file, a tap waits this long after each of its queries.
SWITCH_SECONDS = 0.0005
OBJECTS_BETWEEN_SWEEPS = 20_000


def run(sockets: list[socket], workers: int, when_ready: Callable[[], None]) -> None:
    config = uvicorn.Config(
        f"{__name__}:{'application' if workers == 1 else 'worker_application'}",
        factory=True,
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_GRACE_SECONDS,
        timeout_worker_healthcheck=WORKER_SILENCE_SECONDS,
    )
    if workers > 1:
        _Supervisor(config, sockets, when_ready).run()
    else:
        config.load()
        when_ready()
        uvicorn.Server(config).run(sockets)


class _Supervisor(Multiprocess):
    def __init__(
        self, config: uvicorn.Config, sockets: list[socket], when_ready: Callable[[], None]
    ) -> None:
        super().__init__(config, sockets)
        self.when_ready = when_ready

    def init_processes(self) -> None:
        super().init_processes()
        if all(worker.wait_until_ready(inf, self.should_exit) for worker in self.processes):
            self.when_ready()


def application() -> Any:
    loaded = import_string("config.asgi.application")
    # The first visitor would otherwise wait for every view to be imported.
    get_resolver().resolve("/")
    # All that is loaded by now stays for good, so the collector need not keep walking it.
    gc.freeze()
    # A tap makes thousands of short-lived objects, and each sweep makes every room wait.
    gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)
    sys.setswitchinterval(SWITCH_SECONDS)
    return loaded


def worker_application() -> Any:
    Thread(target=_leave_with_the_supervisor, daemon=True).start()
    return application()


def _leave_with_the_supervisor() -> None:
    """After a kill -9, orphaned workers would hold the port against the next start."""
    supervisor = multiprocessing.parent_process()
    assert supervisor is not None
    supervisor.join()
    os.kill(os.getpid(), signal.SIGTERM)

import os
import signal
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from socket import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.utils.translation import gettext as _
from rich.console import Console

from config.addresses import LAN_ORIGIN_VARIABLE
from config.server import banner, maintenance, network, serving, startup
from config.server.listening import listen


class Command(BaseCommand):
    help = "Bring the database up to date and serve Middleground."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            help="Address to listen on. Default: loopback and this machine's private address.",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="Default: 8000. With 0, any free port."
        )
        parser.add_argument(
            "--workers", type=int, default=1, help="Default: 1. More than one needs REDIS_URL."
        )

    def handle(self, *args: Any, host: str | None, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError(_("--workers must be 1 or more."))
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(_("Several workers need REDIS_URL to keep each other up to date."))
        # Either signal then leaves by the same door, and the database is closed on the way.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        sockets = listen([host] if host else network.default_hosts(network.interfaces()), port)
        with suppress(KeyboardInterrupt):
            startup.prepare()
            os.environ[LAN_ORIGIN_VARIABLE] = _lan_origin(sockets)
            with startup.database_kept_open(), maintenance.kept_up():
                serving.run(sockets, workers, when_ready=partial(_announce, sockets))


def _lan_origin(sockets: list[socket]) -> str:
    if settings.IN_CONTAINER:
        # Its address and port are not the ones that were published.
        return ""
    addresses = [listener.getsockname()[0] for listener in sockets]
    reachable = network.address_for_phones(addresses, network.interfaces())
    return network.origin(reachable, sockets[0].getsockname()[1]) if reachable else ""


def _announce(sockets: list[socket]) -> None:
    address, port, *_ipv6 = sockets[0].getsockname()
    origin = settings.PUBLIC_URL or _lan_origin(sockets)
    banner.show(
        Console(markup=False, highlight=False, emoji=False, soft_wrap=True),
        here=network.origin(network.address_for_this_machine(address), port),
        for_phones=origin + (settings.SUB_PATH and f"{settings.SUB_PATH}/"),
    )
    connections.close_all()

"""Opens the server's sockets, and says what to do when that fails."""

import errno
import socket

from django.core.management import CommandError
from django.utils.translation import gettext as _


def listen(hosts: list[str], port: int) -> list[socket.socket]:
    """Listen on one port of every host. Port 0 takes a free one."""
    if not 0 <= port <= 65535:
        raise CommandError(_("The port must be between 0 and 65535."))
    sockets: list[socket.socket] = []
    for host in hosts:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            sockets.append(socket.create_server((host, port), family=family))
        except OSError as error:
            for opened in sockets:
                opened.close()
            raise CommandError(_advice(error) % {"host": host, "port": port}) from error
        port = sockets[-1].getsockname()[1]
    return sockets


def _advice(error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return _(
            "Port %(port)d is in use on %(host)s. Is Middleground running already? "
            "Choose another port with --port, or `make run PORT=...`."
        )
    if error.errno == errno.EACCES:
        return _("This user may not listen on port %(port)d. Choose one above 1023 with --port.")
    return _("Cannot listen on %(host)s. --host takes one of this machine's addresses.")

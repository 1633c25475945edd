"""What `serve` prints once it is ready."""

from io import StringIO

import segno
from django.conf import settings
from django.utils.translation import gettext as _
from rich.console import Console

from config.views import first_admin


def show(console: Console, *, here: str, for_phones: str | None) -> None:
    console.print(_("Middleground is running at %s") % here, style="bold")
    if for_phones:
        console.print(_("Phones can open %s") % for_phones)
        console.print(_qr_code(for_phones, console.encoding), style="bright_white on black", end="")
    elif settings.IN_CONTAINER:
        console.print(_("That is inside a container. Use the port that you published."))
        console.print(
            _("Open it by this computer's network address, so that invites work on phones.")
        )
    else:
        console.print(_("Only this computer can connect: it listens on no network address."))
    if path := first_admin.link_path():
        console.print(_("To use the admin console, create the first admin within a day at"))
        console.print(f"  {settings.PUBLIC_URL or here}{path}")
    console.print(_("Data is kept in %s") % settings.DATA_DIR)
    console.print(_("Press Ctrl+C to stop."))


def _qr_code(url: str, encoding: str) -> str:
    if not encoding.startswith("utf"):
        return ""
    drawing = StringIO()
    segno.make_qr(url).terminal(out=drawing, compact=True, border=2)
    return drawing.getvalue()

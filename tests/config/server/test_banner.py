from io import BytesIO, TextIOWrapper

import pytest
import segno
from rich.console import Console

from config.server import banner

pytestmark = pytest.mark.django_db

LAN = "http://192.168.1.5:8000"

# Each character is two modules, one above the other; 1 is dark, and the ink is light.
MODULES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


def printed(encoding):
    with TextIOWrapper(BytesIO(), encoding) as out:
        console = Console(file=out, soft_wrap=True, color_system=None)
        banner.show(console, here="http://127.0.0.1:8000", for_phones=LAN)
        out.seek(0)
        return out.read()


def test_the_qr_code_holds_the_address_for_phones():
    lines = [line for line in printed("utf-8").splitlines() if line.startswith("█")]
    drawn = [tuple(MODULES[cell][half] for cell in line) for line in lines for half in (0, 1)]
    expected = list(segno.make_qr(LAN).matrix_iter(border=2))
    assert drawn[: len(expected) - 1] == expected[:-1]


def test_a_terminal_without_unicode_still_gets_the_address():
    assert f"Phones can open {LAN}\n" in printed("ascii")

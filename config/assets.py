"""Where templates and static files are, and a fingerprint of the static files."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import django

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries both folders inside this package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def fingerprint(folder: Path) -> str:
    """Name the static files by their content, so that a changed file has a new URL.

    One name for the whole folder lets JavaScript modules import each other by relative path.
    """
    digest = hashlib.sha256(f"{django.__version__} {version('django-htmx')}".encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]

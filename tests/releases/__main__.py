"""`python -m tests.releases` writes a well-used database of this version, and what it showed."""

import os
import sys
import tomllib

import django

from tests.releases import FOLDER
from tests.servers import ROOT

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.releases.saving import save  # noqa: E402

version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
if (dump := FOLDER / f"{version}.sql").exists():
    sys.exit(f"{dump.name} is released, and stays as it is. Raise the version in pyproject.toml.")
save(dump)

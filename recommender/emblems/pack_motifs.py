"""Makes motifs.json from Iconify's package of game-icons.net: those that starter items use."""

import csv
import json
import re
import sys
import tarfile
from pathlib import Path

from recommender.emblems.emblem import MOTIFS_FILE

STARTER = Path(__file__).parent.parent / "starter"


def pack(package: Path) -> None:
    with tarfile.open(package) as archive:
        listing = archive.extractfile("package/icons.json")
        assert listing is not None
        icons = json.load(listing)["icons"]
    tables = (path.read_text("utf-8").splitlines() for path in STARTER.glob("*.csv"))
    emblems = (row.get("emblem") for lines in tables for row in csv.DictReader(lines))
    names = sorted({emblem.split()[0] for emblem in emblems if emblem})
    paths = {name: " ".join(re.findall(r' d="([^"]+)"', icons[name]["body"])) for name in names}
    MOTIFS_FILE.write_text(json.dumps(paths, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    pack(Path(sys.argv[1]))

"""`python -m tests.releases` writes a well-used database of this version, and what it showed."""

import json
import os
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.releases import FOLDER, regular
from tests.releases.wear import views, wear
from tests.servers import ROOT, Server

# The starter catalogues would be most of the file.
SHRINK_CATALOGUES = """
for catalogue in Catalogue.objects.all():
    kept = [*catalogue.items.order_by("pk").values_list("pk", flat=True)[:6]]
    catalogue.items.exclude(pk__in=kept).exclude(title__in=["Alien", "Lisbon"]).delete()
    catalogue.revise()
"""


def play(server):
    ana, ben = regular("Ana", server), regular("Ben", server)

    ben.join(ana.open_room(options=["Pizza", "Sushi", "Tacos"], question="Dinner?"))
    for friend in (ana, ben):
        friend.play(lambda card: 5 if "Sushi" in card else 3)
    ana.press("Settle on")
    ana.say("Sushi it is 🍣"), ben.say("See you at the café")

    ben.room = ana.start("films", sealed="on").room
    ana.want("under 3h"), ben.want("after 1950", private=True)
    ben.answer(Alien=5)

    trip = {"question": "Trip?", "places": "destinations"}
    days = {"first_day": "2027-07-03", "last_day": "2027-07-17"}
    ana.room = ben.room = ana.post(f"{ana.group}new/trip/", trip | days).headers["Location"]
    for friend in (ana, ben):
        friend.play(4)
        friend.answer(Lisbon=5)
    ana.press("Settle")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with TemporaryDirectory() as folder:
        server = Server(Path(folder), Path(folder, "server.log")).start()
        try:
            server.manage("shell", "-c", SHRINK_CATALOGUES)
            play(server)
            seen = {"link": wear(server), "views": views(server)}
        finally:
            server.stop()
        with closing(sqlite3.connect(server.data_dir / "db.sqlite3")) as database:
            # Migrating makes these again.
            database.executescript("DELETE FROM auth_permission")
            dump = "\n".join(database.iterdump()) + "\n"
    (FOLDER / f"{version}.sql").write_text(dump, encoding="utf-8")
    text = json.dumps(seen, ensure_ascii=False, indent=1) + "\n"
    (FOLDER / f"{version}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

import json
import sqlite3
from contextlib import closing

import pytest

from tests.groups.cast import Friend, text_of
from tests.groups.shapes.calendars import marks
from tests.releases import DUMPS, regular, unpack
from tests.releases.wear import views
from tests.servers import manage

CARRIED = [
    "SELECT person_id, digest FROM groups_personallink ORDER BY 1",
    "SELECT id, stars FROM groups_rating ORDER BY 1",
    "SELECT id, setup FROM groups_decision ORDER BY 1",
    "SELECT decision_id, member_id, days FROM groups_diary ORDER BY 1, 2",
]


def enter(friend, question):
    group = friend.page("/").select_one(".list a[href^='/g/']")["href"]
    [link] = [a for a in friend.page(group).select(".list a") if question in text_of(a)]
    friend.room = link["href"]
    return friend


def test_there_is_a_database_to_open():
    assert DUMPS


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_opens_with_all_in_its_place(dump, start_server, tmp_path):
    server = start_server(unpack(dump, tmp_path / "db.sqlite3").parent)
    ana, ben = regular("Ana", server), regular("Ben", server)

    assert enter(ana, "Dinner?").outcome == "Sushi"
    assert ana.read(".bubble p") == ["Sushi it is 🍣", "See you at the café"]

    assert enter(ana, "Which film?").read(".own-limits b", "limits/") == ["3 h or less"]
    assert enter(ben, "Which film?").read(".own-limits b", "limits/") == ["1951 or later"]
    assert "1951" not in ana.page("limits/").text
    assert "Alien" in ben.page("answers/").text
    assert "Alien" not in ana.page("answers/").text

    assert enter(ben, "Trip?").outcome == "Lisbon"
    assert len([event for event in ben.events if "settled" in event]) == 2
    [dates] = ben.read(".trip-dates")
    enter(ana, "Trip?").press("Reopen")
    assert (ben.board[0], ben.read(".trip-dates")[0][: len(dates)]) == ("Lisbon", dates)
    assert set(marks(ben).values()) == {5}
    assert {*marks(enter(regular("Ivo", server), "Open when?"))} >= {"2031-06-07", "2031-06-15"}
    ana.say("Still works", nonce="new")
    assert ben.read(".bubble p")[-1] == "Still works"


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_members_of_a_well_used_group_find_all_that_the_release_showed_them(
    dump, start_server, tmp_path
):
    server = start_server(unpack(dump, tmp_path / "db.sqlite3").parent)
    before = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))

    for view in before["views"].values():
        # A trip's week, nights and comfort were picks of their own. Its dates now say them.
        view.update(
            {"settled": view["settled"][1:2]} if view.get("settled", [])[:1] == ["Where"] else {}
        )
    assert views(server) == before["views"]

    new_phone = Friend("Ivo", server)
    new_phone.post(before["link"])
    assert new_phone.read(".list b", "/taste/kept/") == before["views"]["Ivo"]["films"][2]
    assert enter(regular("New Mo", server), "Which film?").card
    hana = enter(regular("Hana", server), "Which film?")
    assert "You were removed" in regular("Kim", server).post(hana.invite, {"name": "Kim"}).text
    hana.press("Yes, it’s them")
    assert enter(regular("New Noor", server), "Which film?").card


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_restoring_a_released_backup_upgrades_it_as_starting_on_it_does(dump, tmp_path):
    (tmp_path / "started").mkdir()
    started = unpack(dump, tmp_path / "started/db.sqlite3")
    backup = unpack(dump, tmp_path / "backup.sqlite3")

    assert manage(started.parent, "migrate").returncode == 0
    assert manage(tmp_path / "restored", "restore", backup).returncode == 0

    def carried(path):
        with closing(sqlite3.connect(path)) as database:
            return [database.execute(query).fetchall() for query in CARRIED]

    assert all(carried(started))
    assert carried(tmp_path / "restored/db.sqlite3") == carried(started)

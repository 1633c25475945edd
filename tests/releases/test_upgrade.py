"""What holds for every release's database."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps

from tests.groups.cast import Friend
from tests.groups.shapes.calendars import marks
from tests.releases import DUMPS, FOLDER, regular, settings_after, unpack
from tests.releases.saving import save
from tests.releases.views import enter, group_of, rooms, views
from tests.servers import manage

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]
every_release = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)

CARRIED = [
    "SELECT person_id, digest FROM groups_personallink ORDER BY 1",
    "SELECT id, stars FROM groups_rating ORDER BY 1",
    "SELECT id, setup FROM groups_decision ORDER BY 1",
    "SELECT decision_id, member_id, days FROM groups_markeddays ORDER BY 1, 2",
    "SELECT id, person_id, is_host, is_stand_in FROM groups_member ORDER BY 1",
]

# Decision 3 is the trip. Its options 8 and 12 are five nights and "Treat ourselves".
SECRET_TRIP_UNDER_WAY = """
    DELETE FROM groups_pick
    WHERE outcome_id IN (SELECT id FROM groups_outcome WHERE decision_id = 3);
    DELETE FROM groups_outcome WHERE decision_id = 3;
    UPDATE groups_decision SET sealed = 1, settled = 0 WHERE id = 3;
    UPDATE groups_round SET ended = 0 WHERE decision_id = 3;
    UPDATE groups_answer SET step = IIF(option_id IN (8, 12), 5, 2)
    WHERE option_id BETWEEN 7 AND 12;
"""
HOST_CHANGES_THE_TRIP = """
    UPDATE groups_message SET event = '{"kind": "trip", "name": "Ana", "setup": {"nights": 3}}'
    WHERE id = (SELECT max(id) FROM groups_message WHERE decision_id = 3);
"""


def shown_by(dump):
    return json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))


def members_in(shown):
    return [who for who in shown["views"] if ":" not in who]


def test_no_release_has_lost_its_database():
    assert {dump.stem for dump in DUMPS} >= {"0.1.0", "0.2.0"}


@every_release
def test_a_released_database_opens_with_all_in_its_place(dump, upgrade):
    server = upgrade(dump)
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
    ivos_days = marks(enter(regular("Ivo", server), "Open when?"))
    assert {day[5:] for day in ivos_days} >= {"06-07", "06-15"}
    ana.say("Still works", nonce="new")
    assert ben.read(".bubble p")[-1] == "Still works"


@every_release
def test_members_of_a_well_used_group_find_all_that_the_release_showed_them(dump, upgrade):
    server, before = upgrade(dump), shown_by(dump)

    for view in before["views"].values():
        # A trip's week, nights and comfort were picks of their own. Its dates now say them.
        view.update(
            {"settled": view["settled"][1:2]} if view.get("settled", [])[:1] == ["Where"] else {}
        )
    now = views(server, members_in(before))
    # An earlier release had less to show.
    assert {
        who: {part: view.get(part) for part in before["views"].get(who, view)}
        for who, view in now.items()
    } == before["views"]

    new_phone = Friend("Ivo", server)
    new_phone.post(before["link"])
    assert new_phone.read(".list b", "/taste/kept/") == before["views"]["Ivo"]["films"][2]
    assert enter(regular("New Mo", server), "Which film?").card
    hana = enter(regular("Hana", server), "Which film?")
    assert "You were removed" in regular("Kim", server).post(hana.invite, {"name": "Kim"}).text
    hana.press("Yes, it’s them")
    assert enter(regular("New Noor", server), "Which film?").card


@every_release
def test_a_seat_on_trust_that_a_host_agreed_to_is_final(dump, upgrade):
    server = upgrade(dump)
    old_phone, new_phone = regular("Mo", server), regular("New Mo", server)

    assert "Your seat is in another browser" in old_phone.get(group_of(new_phone)).text
    assert enter(new_phone, "Which film?").read(".owes-limits button") == ["I have none"]


@pytest.mark.parametrize(("has_changed_it", "stay"), [(False, (5, 1.6)), (True, (3, 1.0))])
def test_a_secret_trip_from_the_first_release_keeps_the_stay_that_was_voted_for(
    tmp_path, has_changed_it, stay
):
    database = unpack(FOLDER / "0.1.0.sql", tmp_path / "db.sqlite3")
    settings = settings_after(database, timedelta(days=1))
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(SECRET_TRIP_UNDER_WAY)
    assert manage(tmp_path, "migrate", "groups", "0014", **settings).returncode == 0
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(HOST_CHANGES_THE_TRIP * has_changed_it)

    assert manage(tmp_path, "migrate", **settings).returncode == 0

    with closing(sqlite3.connect(database)) as connection:
        [[setup]] = connection.execute("SELECT setup FROM groups_decision WHERE id = 3")
    assert (json.loads(setup)["nights"], json.loads(setup)["comfort"]) == stay


@every_release
def test_every_room_still_opens_when_all_its_days_have_passed(dump, upgrade):
    server, before = upgrade(dump, later=timedelta(days=100 * 365)), shown_by(dump)

    for name in members_in(before)[::3]:
        friend = regular(name, server)
        for question, friend.room in rooms(friend).items():  # noqa: B020
            assert friend.read("h1") == [question]
        assert friend.read(".bubble p, .poll .row") == before["views"][name]["chat"]


@every_release
def test_restoring_a_released_backup_upgrades_it_as_starting_on_it_does(dump, tmp_path):
    started = unpack(dump, tmp_path / "started/db.sqlite3")
    backup = unpack(dump, tmp_path / "backup.sqlite3")
    settings = settings_after(backup, timedelta(days=1))

    assert manage(started.parent, "migrate", **settings).returncode == 0
    assert manage(tmp_path / "restored", "restore", backup, **settings).returncode == 0

    def carried(path):
        with closing(sqlite3.connect(path)) as database:
            return [database.execute(query).fetchall() for query in CARRIED]

    assert all(carried(started))
    assert carried(tmp_path / "restored/db.sqlite3") == carried(started)


@pytest.mark.real_clock
def test_the_next_release_can_be_saved_and_has_a_row_in_every_table(tmp_path):
    ours = [
        model._meta.db_table
        for app in ("groups", "recommender")
        for model in apps.get_app_config(app).get_models()
    ]

    save(dump := tmp_path / "next.sql")

    sql = dump.read_text(encoding="utf-8")
    # Nobody is present on a server that has stopped.
    assert [table for table in ours if f'INSERT INTO "{table}"' not in sql] == ["groups_presence"]

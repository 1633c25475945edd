"""`backup`, `restore`, and the backup before an upgrade."""

import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress

import pytest

from tests.groups.cast import MEALS, gather
from tests.releases import DUMPS, unpack
from tests.servers import manage

pytestmark = pytest.mark.slow


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def rows(path):
    """Every table's rows. PostgreSQL spells JSON in its own way, so that is parsed."""

    def parsed(value):
        with suppress(TypeError, ValueError):
            return json.loads(value)
        return value

    with closing(sqlite3.connect(path)) as database:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
        tables = {name for (name,) in database.execute(listing)}
        return {
            table: [
                [*map(parsed, row)] for row in database.execute(f"SELECT * FROM {table} ORDER BY 1")
            ]
            for table in tables - {"django_migrations", "sqlite_sequence"}
        }


def succeed(*arguments, **settings):
    result = manage(*arguments, **settings)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def refusal(*arguments, **settings):
    result = manage(*arguments, **settings)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def _played(tmp_path_factory):
    path = unpack(DUMPS[-1], tmp_path_factory.mktemp("played") / "db.sqlite3")
    succeed(path.parent, "migrate")
    succeed(path.parent, "train", "films")
    return path.read_bytes()


@pytest.fixture
def played(_played, tmp_path):
    """A backup with a few decisions in it."""
    (path := tmp_path / "played.sqlite3").write_bytes(_played)
    return path


def test_a_backup_taken_amid_taps_restores_to_one_moment(start_server, tmp_path):
    server = start_server()
    ana, ben, _ = gather(options=MEALS, server=server)
    ana.say("0")
    backup, said = tmp_path / "backup", 1
    with ThreadPoolExecutor() as threads:
        backing_up = threads.submit(server.manage, "backup", backup)
        # However slow the backup, the chat stays under its rate limit.
        while said < 100 and wait([backing_up], timeout=0.03).not_done:
            ana.say(str(said))
            said += 1
    assert backing_up.result() == f"Saved {backup}.\n"
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    ana.say("After the backup")
    with closing(sqlite3.connect(backup)) as saved:
        counts = "SELECT chat_version, (SELECT count(*) FROM groups_message) FROM groups_group"
        [(chat_version, messages)] = saved.execute(counts)
        [(kept,)] = saved.execute("SELECT count(*) FROM groups_message WHERE text != ''")
    assert chat_version == messages

    assert "Stop every server" in refusal(server.data_dir, "restore", backup, **server.settings)
    server.stop()
    server.manage("restore", backup)
    server.start()

    ben.say("After the restore")
    assert ana.read(".bubble p")[-2:] == [str(kept - 1), "After the restore"]
    [aside] = (server.data_dir / "backups").iterdir()
    assert b"After the backup" in aside.read_bytes()


def test_data_moves_to_postgresql_and_back_unchanged(played, postgresql, tmp_path):
    there = postgresql.new_database()

    succeed(tmp_path / "there", "restore", played, **there)
    succeed(tmp_path / "there", "backup", tmp_path / "from-postgresql", **there)
    succeed(tmp_path / "back", "restore", tmp_path / "from-postgresql")

    assert rows(tmp_path / "back/db.sqlite3") == rows(played)


def test_a_restore_that_postgresql_refuses_midway_changes_nothing(played, postgresql, tmp_path):
    there = postgresql.new_database()
    succeed(tmp_path, "restore", played, **there)
    before = rows(played)
    # SQLite keeps text of any length.
    execute(played, "UPDATE groups_member SET name = name || hex(zeroblob(200))")

    assert "was not restored" in refusal(tmp_path, "restore", played, **there)

    succeed(tmp_path, "backup", tmp_path / "after", **there)
    assert rows(tmp_path / "after") == before


LATER = "INSERT INTO django_migrations VALUES (999, 'groups', '9999_later', '2030-01-01')"


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_text("name,year\nAlien,1979"), "cannot be read as a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9000]), "cannot be read as a backup"),
        (lambda path: path.write_bytes(b""), "not a backup of Middleground"),
        (lambda path: execute(path, "DELETE FROM groups_person"), "invalid foreign key"),
        (lambda path: execute(path, LATER), "later version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(played, tmp_path, spoil, reason):
    (live := tmp_path / "db.sqlite3").write_bytes(before := played.read_bytes())
    spoil(played)

    assert reason in refusal(tmp_path, "restore", played)
    assert live.read_bytes() == before


def test_a_damaged_database_can_be_restored_over(played, tmp_path):
    (live := tmp_path / "db.sqlite3").write_text("not a database")

    succeed(tmp_path, "restore", played)

    assert rows(live) == rows(played)
    assert [path.read_text() for path in (tmp_path / "backups").iterdir()] == ["not a database"]


def test_a_backup_overwrites_nothing_and_is_never_empty(played, tmp_path):
    assert "exists already" in refusal(tmp_path, "backup", played)
    assert "is empty" in refusal(tmp_path, "backup", tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.sqlite_only
def test_serve_backs_up_before_it_migrates_and_only_then(played, start_server, tmp_path):
    live = played.rename(tmp_path / "db.sqlite3")
    execute(live, "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
    before = rows(live)

    start_server(tmp_path).restart()

    [backup] = (tmp_path / "backups").iterdir()
    assert rows(backup) == before
    succeed(tmp_path / "elsewhere", "restore", backup)
    assert rows(tmp_path / "elsewhere/db.sqlite3") == before | {"django_session": []}


def test_serve_leaves_a_later_versions_database_alone(played, tmp_path):
    execute(played.rename(tmp_path / "db.sqlite3"), LATER)
    assert "later version" in refusal(tmp_path, "serve", "--host=127.0.0.1", "--port=0")

import json
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.load import Load, hand, whole_hands
from tests.live.clients import Device
from tests.postgres import query
from tests.servers import complaint, environment, eventually, run

DATABASE = "scorekeeper.sqlite3"


def succeeded(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def stop(server):
    """And wait for PostgreSQL to notice."""
    server.kill()
    if url := server.env.get("DATABASE_URL"):
        eventually(lambda: not serving_locks(url))


def serving_locks(url):
    here = "(SELECT oid FROM pg_database WHERE datname = current_database())"
    return query(url, f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database = {here}")


def rows_of(backup):
    with closing(sqlite3.connect(backup)) as file:
        names = file.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' "
            "AND substr(name, 1, 7) IN ('tables_', 'events_')"
        )
        return {name: file.execute(f"SELECT count(*) FROM {name}").fetchone() for (name,) in names.fetchall()}


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of an installation with the demo in it, whose data folder is beside it."""
    folder = tmp_path_factory.mktemp("demo")
    succeeded(run(environment(folder / "data"), "demo"))
    succeeded(run(environment(folder / "data"), "backup", folder / "demo.backup"))
    return folder / "demo.backup"


@pytest.fixture
def data_dir(backup, tmp_path):
    return shutil.copytree(backup.parent / "data", tmp_path / "data")


def test_a_backup_under_load_restores_whole(new_server, new_database, tmp_path):
    server, file = new_server(**new_database()).start(), tmp_path / "busy.backup"
    with Load(server) as load:
        load.wait_for_more()
        promised = dict(load.acknowledged)
        succeeded(server.run("backup", file))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    copy = new_server(**new_database())
    assert "kept" not in succeeded(copy.run("restore", file))
    copy.start()
    hands = {match: whole_hands(match, via=copy) for match in promised}
    assert all(hands[match] >= promised[match] for match in promised)
    # One snapshot: the log has each match's start and each of its hands, and nothing later.
    assert rows_of(file)["tables_change"] == (len(hands) + sum(hands.values()),)


def test_restore_refuses_under_a_server_and_keeps_what_it_replaces(new_server, new_database, tmp_path):
    server, file = new_server(**new_database()).start(), tmp_path / "early.backup"
    match = server.new_match()
    succeeded(server.run("backup", file))
    match.put(1, hand(1))
    assert "A server is running" in complaint(server.run("restore", file))
    assert whole_hands(match) == 1
    stop(server)
    kept = succeeded(server.run("restore", file)).rpartition(" is kept in ")[2].rstrip(".\n")
    server.start()
    assert whole_hands(match) == 0
    stop(server)
    succeeded(server.run("restore", kept))
    server.start()
    assert whole_hands(match) == 1


def test_a_move_from_sqlite_leaves_every_link_and_device_working(server, new_server, new_database, tmp_path):
    match, file = server.new_match(players=["Zoë", "محمد", "=1+1", "🂡"]), tmp_path / "move.backup"
    owner = Device(server.url).take_up(match.owner_path)
    match.put(1, hand(1), key="first")
    succeeded(server.run("backup", file))
    moved = new_server(**new_database())
    succeeded(moved.run("restore", file))
    moved.start()

    assert (moved.data_dir / "secret-key").read_text() == (server.data_dir / "secret-key").read_text()
    assert match.read(via=moved) == match.read()
    for path in (match.path, match.table_path, match.scorer_path, match.owner_path):
        assert moved.http.get(path).status_code == 200
    assert match.put(2, hand(1), key="first", via=moved).status_code == 200  # Still known for a repeat.
    assert match.put(2, hand(2), via=moved).status_code == 200
    assert whole_hands(match, via=moved) == 2
    assert moved.new_match().id != match.id
    owner.base_url = moved.url
    assert owner.submit(f"{match.table_path}links/scorer/replace/").status_code == 302


@pytest.mark.services
def test_a_round_trip_through_postgresql_loses_nothing(backup, cluster, tmp_path):
    on_postgresql = environment(tmp_path, **cluster.new_database())
    succeeded(run(on_postgresql, "restore", backup))
    succeeded(run(on_postgresql, "backup", tmp_path / "again.backup"))
    on_sqlite = environment(tmp_path / "sqlite")
    succeeded(run(on_sqlite, "restore", tmp_path / "again.backup"))
    before, after = (
        succeeded(run(env, "dumpdata", "tables", "events"))
        for env in (environment(backup.parent / "data"), on_sqlite)
    )
    assert json.loads(after) == json.loads(before)
    assert "events.fixture" in after


@pytest.mark.services
def test_restore_refuses_under_a_server_on_another_machine(backup, new_server, cluster, tmp_path):
    database = cluster.new_database()
    new_server(**database).start()
    eventually(lambda: serving_locks(database["DATABASE_URL"]))
    assert "A server is running" in complaint(run(environment(tmp_path, **database), "restore", backup))


SPOILED = {
    "empty": lambda whole: b"",
    "a match file": lambda whole: b'{"format": 1, "matches": []}' * 10,
    "cut short": lambda whole: whole[: len(whole) // 2],
    "overwritten": lambda whole: whole[:-40_960] + bytes(20_480) + whole[-20_480:],
}


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_restore_checks_the_file_first(backup, data_dir, tmp_path, spoil):
    (tmp_path / "bad").write_bytes(spoil(backup.read_bytes()))
    before, folders = (data_dir / DATABASE).read_bytes(), set(data_dir.glob("*/"))
    assert "Nothing was changed" in complaint(run(environment(data_dir), "restore", tmp_path / "bad"))
    assert (data_dir / DATABASE).read_bytes() == before
    assert set(data_dir.glob("*/")) == folders


def test_a_damaged_database_overwrites_no_backup_and_is_kept_by_restore(backup, data_dir, tmp_path):
    env, good = environment(data_dir), Path(shutil.copy(backup, tmp_path))
    damaged = SPOILED["overwritten"]((data_dir / DATABASE).read_bytes())
    (data_dir / DATABASE).write_bytes(damaged)
    assert "is damaged" in complaint(run(env, "backup", good))
    assert good.read_bytes() == backup.read_bytes()
    succeeded(run(env, "restore", good))
    assert next((data_dir / "backups").glob("*.backup")).read_bytes() == damaged
    assert "Friday night" in succeeded(run(env, "links"))


@pytest.mark.parametrize(
    ("command", "name", "words"),
    [
        ("backup", f"data/{DATABASE}", "part of the installation"),
        ("backup", "data", "not an ordinary file"),
        ("backup", "missing/file", "Cannot write"),
        ("restore", "missing", "Cannot restore"),
    ],
)
def test_a_wrong_file_name_gets_one_line(data_dir, tmp_path, command, name, words):
    assert words in complaint(run(environment(data_dir), command, tmp_path / name))


def test_a_backup_replaces_only_another_or_an_empty_file(backup, data_dir, tmp_path):
    env, notes = environment(data_dir), tmp_path / "notes #1?.txt"
    notes.write_text("Ann owes Bob a rematch.")
    assert complaint(run(env, "backup", notes)).startswith(f"{notes} is not a backup")
    assert notes.read_text() == "Ann owes Bob a rematch."
    notes.write_text("")
    for _ in range(2):
        assert f"Saved {notes}, from {data_dir}." in succeeded(run(env, "backup", notes))
    assert rows_of(notes) == rows_of(backup)


def test_an_empty_installation_has_nothing_to_back_up(tmp_path):
    assert "nothing to back up" in complaint(run(environment(tmp_path), "backup", tmp_path / "file"))

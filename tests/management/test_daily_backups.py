import os
import signal
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from scorekeeper.management import daily_backups
from tests.hosting.load import hand, whole_hands
from tests.live.probe import probed
from tests.management.test_backups import DATABASE, stop, succeeded
from tests.servers import MANAGE, Server, eventually

OFTEN = {"management.upkeep.LOOK_SECONDS": 0.05}
# Stands still once the copy has been made, before it takes its place.
STALLING = """
import time
from scorekeeper.management import archive, cli
archive._seal = lambda draft: (print(flush=True), time.sleep(60))
import sys; sys.argv[1:] = ["backup", "{}"]; cli.main()
"""


def dailies(server):
    return sorted(each.name for each in server.data_dir.glob("backups/daily-*.backup"))


def with_old_backups(server, number, size=1):
    """A stopped server that has a hand, and no backup from today."""
    match = server.start().new_match()
    match.put(1, hand(1))
    server.interrupt()
    stop(server)
    (folder := server.data_dir / "backups").mkdir(exist_ok=True)
    for name in dailies(server):
        (folder / name).unlink()
    for day in range(number):
        with (folder / f"daily-{date(2020, 1, 1) + timedelta(day)}.backup").open("wb") as file:
            file.truncate(size)
    return match, dailies(server)


def test_the_first_data_is_backed_up_once_however_many_workers(new_server, new_database):
    server = new_server("--workers", "2", **new_database(), **probed(OFTEN)).start()
    assert dailies(server) == []
    match = server.new_match()
    (name,) = eventually(lambda: dailies(server))
    file = server.data_dir / "backups" / name
    made = file.stat()
    for number in range(1, 30):
        match.put(number, hand(number))
    server.interrupt()
    assert server.logged == []
    server.start()
    if name == f"daily-{datetime.now(UTC):%Y-%m-%d}.backup":  # Unless midnight has just passed.
        assert (dailies(server), file.stat().st_mtime_ns) == ([name], made.st_mtime_ns)
    assert made.st_mode & 0o777 == 0o600


def test_one_that_is_due_is_made_at_the_start_and_the_last_14_are_kept(new_server, new_database):
    match, old = with_old_backups(server := new_server(**new_database()), 20)
    (by_hand := server.data_dir / "backups/mine.backup").touch()
    *kept, today = dailies(server.start())
    assert (kept, by_hand.exists()) == (old[-13:], True)
    copy = new_server()
    succeeded(copy.run("restore", server.data_dir / "backups" / today))
    assert whole_hands(match, via=copy.start()) == 1


@pytest.mark.parametrize(("setting", "old_ones", "new_ones"), [("1", 0, 1), ("3", 2, 1), ("0", 5, 0)])
def test_the_host_says_how_many(new_server, setting, old_ones, new_ones):
    _, old = with_old_backups(server := new_server(SCOREKEEPER_KEEP_BACKUPS=setting), 5)
    now = set(dailies(server.start()))
    assert (len(now & set(old)), len(now - set(old))) == (old_ones, new_ones)


def test_a_damaged_database_pushes_out_no_good_backup_and_is_still_served(new_server):
    _, old = with_old_backups(server := new_server(), 14)
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database, database:
        database.execute("DELETE FROM tables_player")  # Whom seats still name.
    assert dailies(server.start()) == old
    assert "Today's backup was not made" in server.log


ROOM = {
    # The sizes of the old ones, the spare room, and the days that are left. Today's takes 100.
    "plenty": ([100] * 4, 400, [1, 2, 3, 4, "today"]),
    "three copies' room is left afterwards": ([100] * 4, 250, [3, 4, "today"]),
    "the oldest make way first": ([100] * 4, -50, ["today"]),
    "small ones free too little to go": ([5, 5, 100, 100], 50, [1, 2, "today"]),
    "unless nothing else will do": ([40, 40, 100], 70, [2, "today"]),
    "none goes in vain, and never the latest": ([100] * 4, -250, [1, 2, 3, 4]),
}


@pytest.mark.parametrize(("sizes", "spare", "left"), ROOM.values(), ids=ROOM)
def test_backups_on_a_small_disk(sizes, spare, left, settings, tmp_path, monkeypatch):
    def taken():
        return sum(each.stat().st_size for each in folder.iterdir())

    settings.DATA_DIR = tmp_path
    (folder := tmp_path / "backups").mkdir()
    days = {folder / f"daily-2020-01-0{day}.backup": day for day in range(1, len(sizes) + 1)}
    for each, size in zip(days, sizes, strict=True):
        each.write_bytes(bytes(size))
    monkeypatch.setattr(daily_backups, "_retry_at", 0.0)
    monkeypatch.setattr(daily_backups.Table.objects, "exists", lambda: True)
    monkeypatch.setattr(daily_backups.space, "backup_bytes", lambda: 100)
    monkeypatch.setattr(daily_backups.disk, "spare_bytes", lambda: spare + sum(sizes) - taken())
    monkeypatch.setattr(daily_backups.archive, "back_up", lambda path: path.write_bytes(bytes(100)))
    daily_backups.make_if_due()
    assert [days.get(each, "today") for each in sorted(folder.iterdir())] == left


def stalled_backup(server, file, ending):
    command = [*MANAGE, "shell", "-v", "0", "-c", STALLING.format(file)]
    with subprocess.Popen(command, env=server.env, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert len(list(file.parent.glob(".draft-*/draft"))) == 1
        os.kill(process.pid, ending)


def test_a_killed_copy_leaves_no_draft_for_long(new_server, tmp_path):
    with_old_backups(server := new_server(), 0)
    (own := tmp_path / "own").mkdir()
    stalled_backup(server, own / "scores.backup", signal.SIGTERM)
    assert list(own.iterdir()) == []
    stalled_backup(server, own / "scores.backup", signal.SIGKILL)
    succeeded(server.run("backup", own / "scores.backup"))
    assert list(own.iterdir()) == [own / "scores.backup"]
    for folder in (server.data_dir, server.data_dir / "backups"):
        stalled_backup(server, folder / "killed.backup", signal.SIGKILL)
    assert list(server.start().data_dir.rglob(".draft-*")) == []


class AnotherWsgiServer(Server):
    def command(self):
        script = (
            "from wsgiref.simple_server import make_server; from scorekeeper.wsgi import application; "
            f"make_server('127.0.0.1', {self.port}, application).serve_forever()"
        )
        return [MANAGE[0], "-c", script]


def test_another_wsgi_server_backs_up_and_finishes_interrupted_work(new_server):
    match, _ = with_old_backups(server := new_server(), 0)
    cut_short = server.start().new_match()
    server.kill()
    for name in dailies(server):
        (server.data_dir / "backups" / name).unlink()
    tables = "from scorekeeper.tables.models import Table; t = Table.every; "
    succeeded(
        server.run("shell", "-c", f"{tables}t.filter(matches__link='{cut_short.id}').update(is_deleted=True)")
    )
    with AnotherWsgiServer(server.data_dir.parent) as other:
        eventually(lambda: dailies(other))
        assert whole_hands(match, via=other) == 1
    assert succeeded(server.run("shell", "-v", "0", "-c", f"{tables}print(t.count())")) == "1\n"

import io
import os
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.hosting.load import Load, hand, whole_hands
from tests.live.clients import Device
from tests.live.probe import probed
from tests.servers import PLAYERS, ApiEvent, eventually

WRITERS, HANDS_EACH = 50, 4

needs_prlimit = pytest.mark.skipif(
    not hasattr(resource, "prlimit"), reason="Only Linux can limit the files of a running process."
)


@contextmanager
def disk_full_at(server, size):
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def test_fifty_writers_at_once_get_no_lock_error(new_server, new_database):
    server = new_server("--workers", "2", **new_database()).start()
    shared_table, together = server.new_match().token, threading.Barrier(WRITERS)
    phones = SimpleNamespace(http=Device(server.url))
    matches = [server.new_match(shared_table if n % 2 else None) for n in range(WRITERS)]

    def score(match):
        together.wait(30)
        return [match.put(n, hand(n), via=phones).status_code for n in range(1, HANDS_EACH + 1)]

    with ThreadPoolExecutor(WRITERS) as threads:
        assert list(threads.map(score, matches)) == [[200] * HANDS_EACH] * WRITERS
    assert [whole_hands(match) for match in matches] == [HANDS_EACH] * WRITERS
    assert server.logged == []


def test_tables_that_finish_at_once_on_two_workers_seat_nobody_twice(new_server, new_database):
    server, tables = new_server("--workers", "2", **new_database()).start(), 6
    event = ApiEvent(server, 17, {"format": "open_play", "minutes": 60}, tables=tables)
    event.draw()
    together = threading.Barrier(tables)

    def finish(match):
        with Device(server.url) as phone:  # A new connection, which either worker may take.
            together.wait(30)
            return phone.put(
                f"/api/matches/{match['id']}/result", json={"winner": 0}, headers=event.headers
            ).status_code

    with ThreadPoolExecutor(tables) as threads:
        for played in range(8):
            drawn = server.http.get(f"/api/events/{event.id}").json()["rounds"][0]["matches"]
            playing = [each for each in drawn if each["status"] == "playing"]
            assert (len(drawn), sorted(each["table"] for each in playing)) == (
                tables * (played + 1),
                [1, 2, 3, 4, 5, 6],
            )
            assert len({side[0] for each in playing for side in each["sides"]}) == 2 * tables
            assert set(threads.map(finish, playing)) == {200}
    assert server.logged == []


def test_a_start_sent_many_times_at_once_makes_one_table(new_server, new_database):
    server, together = new_server(**new_database()).start(), threading.Barrier(8)
    phones = Device(server.url)

    def start(key):
        together.wait(30)
        match = {"game": "spades", "players": PLAYERS}
        return phones.post("/api/matches", json=match, headers={"Idempotency-Key": key * 32}).json()["id"]

    with ThreadPoolExecutor(together.parties) as threads:
        for key in "abcde":
            assert len(set(threads.map(start, key * together.parties))) == 1


def test_kills_under_load_lose_no_acknowledged_hand(new_server, new_database):
    server = new_server(**new_database()).start()
    with Load(server) as load:
        for _ in range(3):
            load.wait_for_more()
            server.kill()
            promised = dict(load.acknowledged)
            server.start()
            assert all(whole_hands(match) >= hands for match, hands in promised.items())
        load.wait_for_more()
    assert all(whole_hands(match) == hands for match, hands in load.acknowledged.items())


@needs_prlimit
def test_a_full_disk_gives_a_503_and_never_half_a_write(new_server, watch):
    server = new_server().start()
    match = server.new_match()
    viewer = watch(server, match.path)
    # The write fails at its first page, and then at each of a few later ones.
    for number, room in enumerate((0, 2_000, 6_000, 10_000), 1):
        with disk_full_at(server, (server.data_dir / "scorekeeper.sqlite3-wal").stat().st_size + room):
            refused = match.put(number, hand(number), key=str(number))
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
            assert whole_hands(match) == number - 1
        assert match.put(number, hand(number), key=str(number)).status_code == 200
        assert whole_hands(match) == number
    assert viewer.board_numbered(5)
    assert len(server.logged) == 1
    assert "Storage is unavailable" in server.logged[0]


@needs_prlimit
def test_no_room_for_a_large_request_or_reply_gives_a_503_and_costs_no_thread(new_server):
    server = new_server(**probed()).start()
    with disk_full_at(server, 300_000):
        assert server.http.post("/api/matches", content=b" " * 900_000).status_code == 503
        assert [server.http.get("/probe/large").status_code for _ in range(5)] == [503] * 5
    assert server.http.get("/probe/large").status_code == 200
    assert ["No room for a request or its reply" in line for line in server.logged] == [True]


@needs_prlimit
def test_a_full_disk_at_any_point_of_a_workbook_gives_a_503_and_leaves_no_file(new_server, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    server = new_server(TMPDIR=str(scratch)).start()
    path = f"{server.new_match(hands=[hand(1)] * 500, rules={'target': None}).table_path}export.xlsx"
    with ZipFile(io.BytesIO(server.http.get(path).content)) as book:
        largest = max(part.file_size for part in book.filelist)
    # It fails at its first rows, at later ones, and as the worksheet is put together.
    for room in (2_000, largest // 2, largest - 100):
        with disk_full_at(server, room):
            assert server.http.get(path).status_code == 503
        assert list(scratch.iterdir()) == []
        assert [name for name in open_files(server) if name.startswith(str(scratch))] == []
    assert server.http.get(path).status_code == 200
    assert ["Storage is unavailable" in line for line in server.logged] == [True]


def open_files(server):
    return [os.path.realpath(each) for each in Path(f"/proc/{server.process.pid}/fd").iterdir()]


@pytest.mark.parametrize("is_new_table", [False, True])
def test_a_killed_import_has_left_nothing_once_the_server_is_up(new_server, new_database, is_new_table):
    server = new_server(**new_database()).start()
    match = server.new_match()
    path = "/import/" if is_new_table else f"{match.table_path}import/"
    rows = "Winner,Loser\n" + "\n".join(f"Ann,Guest {number}" for number in range(10_000))
    counting = (
        "from scorekeeper.tables.models import *; print(*(each._base_manager.count() for each in (%s)))"
    )

    def counts():
        return server.run(
            "shell", "-v0", "-c", counting % "Table, StoredMatch, Player, Import"
        ).stdout.split()

    with Device(server.url) as scorer, ThreadPoolExecutor(1) as threads:
        scorer.take_up(match.scorer_path).open_form(path)
        threads.submit(scorer.submit, path, {"file": rows.encode()}, confirm="1")
        eventually(lambda: counts()[1] != "1")
        server.kill()
    assert 1 < int(counts()[1]) < 10_000
    server.start()
    assert (counts(), server.logged) == (["1", "1", "4", "0"], [])

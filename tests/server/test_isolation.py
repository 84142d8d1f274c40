"""One table's trouble stays at that table. `tests/benchmarks/isolation.py` has the times."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from scorekeeper.server import threads
from tests.hosting.load import hand, whole_hands
from tests.live.clients import Device
from tests.live.probe import probed
from tests.servers import ApiEvent, eventually

MORE_THAN_THE_THREADS = 8


def asking(server, path, method="GET"):
    """A request whose reply nobody reads."""
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def progress(server, path):
    return Device(server.url).get("/progress", params={"of": path}).json()


def test_a_long_job_shows_progress_holds_up_nobody_and_stops_when_abandoned(new_server):
    server = new_server(**probed()).start()
    match, endless, another = (
        server.new_match(hands=[hand(1)]),
        "/t/a/probe/export.csv",
        "/t/b/probe/export.csv",
    )
    with ExitStack() as readers:
        for _ in range(MORE_THAN_THE_THREADS):
            readers.enter_context(asking(server, endless))
        eventually(lambda: progress(server, endless).get("done"))
        assert progress(server, another) == {}
        with asking(server, another):
            eventually(lambda: progress(server, another).get("done"))
            assert match.put(2, hand(2)).status_code == 200
            for path in (f"{match.path}export.csv", f"{match.table_path}export.xlsx", "/import/"):
                assert server.http.get(path).status_code == 200
    eventually(lambda: progress(server, endless) == progress(server, another) == {})
    eventually(lambda: server.http.get("/probe/counts").json()["endless"] == 0)
    assert server.logged == []


def test_as_many_imports_as_can_run_hold_up_nothing_but_other_imports(new_server, new_database):
    server = new_server(**new_database(), **probed()).start()
    match, event = server.new_match(hands=[hand(1)]), ApiEvent(server, 18, {"format": "swiss", "rounds": 3})
    imports = [f"/t/{number}/probe/import" for number in range(MORE_THAN_THE_THREADS)]
    with ExitStack() as senders:
        for path in imports:
            senders.enter_context(asking(server, path, "POST"))
        eventually(lambda: all(progress(server, path) for path in imports))
        eventually(lambda: server.http.get("/probe/counts").json()["endless"] == threads.UPLOADS_AT_ONCE)
        assert len(event.draw()) == 9
        assert match.put(2, hand(2)).status_code == 200
        for page in ("", "statistics/", "export.xlsx"):
            assert server.http.get(match.table_path + page).status_code == 200
        assert server.http.get(f"{event.path}export.json").status_code == 200
        waiting = [path for path in imports if progress(server, path) == {"doing": "Waiting its turn"}]
        assert len(waiting) == len(imports) - threads.UPLOADS_AT_ONCE


@pytest.mark.parametrize("path", ["/nowhere/import/", "/m/a/import/", "/api/events/a/entrants/import/"])
def test_only_an_import_takes_a_large_body(server, path):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_slow_pages_of_one_table_leave_a_thread_for_others(new_server, new_database):
    server = new_server(**new_database(), **probed()).start()
    slow, match = server.new_match(), server.new_match()
    event = ApiEvent(server, 4, {"format": "swiss", "rounds": 3}, token=slow.token)
    paths = [slow.table_path, event.path, *(server.new_match(slow.token).path for _ in range(4))]
    with ExitStack() as readers:
        for path in paths * 2:
            readers.enter_context(asking(server, f"{path}probe/stuck"))
        eventually(lambda: server.http.get("/probe/counts").json()["stuck"] >= threads.READS_FOR_A_TABLE)
        assert server.http.get(match.path).status_code == match.put(1, hand(1)).status_code == 200
        assert slow.put(1, hand(1)).status_code == 200
        assert server.http.get("/probe/counts").json()["stuck"] == threads.READS_FOR_A_TABLE


def test_a_tables_settings_do_not_wait_for_its_download(new_server):
    server = new_server(**probed()).start()
    match = server.new_match()
    scorer, settings = Device(server.url).take_up(match.scorer_path), f"{match.table_path}settings/"
    scorer.open_form(settings)
    with asking(server, endless := f"{match.table_path}probe/export.csv"):
        eventually(lambda: progress(server, endless).get("done"))
        assert scorer.submit(settings, name="Fridays", time_zone="UTC").status_code == 302
    assert "Fridays" in server.http.get(match.table_path).text


def test_an_import_from_the_page_does_not_wait_for_the_tables_download(new_server):
    server = new_server(**probed()).start()
    match = server.new_match()
    scorer, page = Device(server.url).take_up(match.scorer_path), f"{match.table_path}import/"
    scorer.open_form(page)
    scorer.headers["HX-Request"] = "true"
    with asking(server, endless := f"{match.table_path}probe/export.csv"):
        eventually(lambda: progress(server, endless).get("done"))
        assert "1 new match" in scorer.submit(page, pasted="Winner,Loser\nAnn,Bob\n").text


@pytest.mark.services
def test_writers_that_wait_for_one_table_hold_no_thread(new_server, cluster):
    import psycopg

    url = cluster.new_database()["DATABASE_URL"]
    server = new_server(DATABASE_URL=url, **probed()).start()
    token, phones = server.new_match().token, SimpleNamespace(http=Device(server.url))
    waiting, other = [server.new_match(token) for _ in range(MORE_THAN_THE_THREADS)], server.new_match()
    asked = server.http.get("/probe/counts").json()["writes_asked"]
    with ThreadPoolExecutor(len(waiting)) as senders:
        with psycopg.connect(url) as holder:
            holder.execute("UPDATE tables_table SET name = name WHERE scorer_token = %s", [token])
            replies = [senders.submit(each.put, 1, hand(1), via=phones) for each in waiting]
            eventually(
                lambda: server.http.get("/probe/counts").json()["writes_asked"] >= len(waiting) + asked
            )
            assert other.put(1, hand(1)).status_code == server.http.get("/healthz").status_code == 200
            assert not any(reply.done() for reply in replies)
        assert [reply.result().status_code for reply in replies] == [200] * len(waiting)
    assert [whole_hands(each) for each in waiting] == [1] * len(waiting)


def test_a_server_finishes_a_rename_that_a_crash_cut_short(new_server):
    server = new_server().start()
    match = server.new_match()
    server.kill()
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as file:
        file.executescript("""
            UPDATE tables_player SET name = 'Anne', folded_name = 'anne' WHERE name = 'Ann';
            UPDATE tables_seat SET is_misspelt = position = 0""")
    server.start()
    eventually(lambda: match.read()["players"][0] == "Anne")

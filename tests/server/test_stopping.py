import json
import os
import shutil
import signal
import socket
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPResponse

import pytest

from tests.live.clients import Device
from tests.live.probe import probed
from tests.servers import PLAYERS, eventually, is_listening


def matches_in_the_main_file_alone(server, tmp_path):
    copy = shutil.copyfile(server.data_dir / "scorekeeper.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as database:
        return database.execute("SELECT count(*) FROM tables_match").fetchone()[0]


@pytest.mark.parametrize(
    ("workers", "name"), [("1", "SIGTERM"), ("2", "SIGTERM"), ("1", "SIGINT"), ("1", "SIGHUP")]
)
def test_after_a_stop_the_database_file_alone_holds_everything(new_server, watch, tmp_path, workers, name):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # In case the tests run under nohup.
    server = new_server("--workers", workers).start()
    signal.signal(signal.SIGHUP, usual)
    # While anything else has it open, SQLite does not do this by itself.
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as bystander:
        bystander.execute("PRAGMA schema_version")
        for _ in range(6):
            watch(server, server.new_match().path)
        server.process.send_signal(getattr(signal, name))
        server.process.wait(20)
        assert matches_in_the_main_file_alone(server, tmp_path) == 6
    assert server.logged == []


def test_a_stop_says_so_when_a_reader_keeps_scores_in_the_log(new_server):
    server = new_server(**probed({"server.stopping.PATIENCE_SECONDS": 0.2})).start()
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM tables_match").fetchone()
        server.new_match()
        assert server.interrupt() == 0
    assert ["scorekeeper.sqlite3-wal (the database is in use)" in line for line in server.logged] == [True]


def test_workers_stop_when_their_parent_is_killed(new_server, watch, tmp_path):
    server = new_server("--workers", "2").start()
    viewer = watch(server, server.new_match().path)
    assert viewer.board()
    server.process.kill()
    try:
        eventually(lambda: not is_listening(server.port))
        assert viewer.board() is None
        eventually(lambda: has_empty_log(server))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.process.pid, signal.SIGKILL)
    assert matches_in_the_main_file_alone(server, tmp_path) == 1


def has_empty_log(server):
    try:
        return (server.data_dir / "scorekeeper.sqlite3-wal").stat().st_size == 0
    except FileNotFoundError:
        return True


def begin_import(server, connection):
    """Returns once the server has taken the request up."""
    phone, file = Device(server.url), json.dumps({"matches": [{"game": "spades", "players": PLAYERS}]})
    phone.open_form("/import/")
    fields = {"csrfmiddlewaretoken": phone.csrf_token, "confirm": ""}
    request = phone.build_request("POST", "/import/", data=fields, files={"file": ("all.json", file)})
    headers = b"".join(b"%b: %b\r\n" % pair for pair in request.headers.raw)
    connection.sendall(b"POST /import/ HTTP/1.1\r\n%bExpect: 100-continue\r\n\r\n" % headers)
    assert b" 100 " in connection.recv(100)
    connection.sendall(request.read())


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_stop_during_an_import_gives_a_503_and_imports_nothing(new_server, tmp_path, name):
    server = new_server().start()
    server.new_match()
    with (
        closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as obstacle,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection,
    ):
        obstacle.execute("BEGIN IMMEDIATE")
        begin_import(server, connection)
        server.process.send_signal(getattr(signal, name))
        response = HTTPResponse(connection)
        response.begin()
        assert (response.status, response.headers["Retry-After"]) == (503, "2")
        assert b"The server is stopping" in response.read()
        obstacle.rollback()
        server.process.wait(20)
    assert matches_in_the_main_file_alone(server, tmp_path) == 1
    assert "Traceback" not in server.log

"""Slow, oversized and broken requests."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.live.clients import slow_connection
from tests.live.probe import LARGE_REPLY_BYTES
from tests.servers import PLAYERS

MORE_THAN_THE_THREADS = 8
A_MATCH = json.dumps({"game": "spades", "players": PLAYERS}).encode()
A_HAND = {"bids": [4, 3, 3, 2], "tricks": [4, 3, 3, 3]}


@pytest.fixture
def connect():
    with ExitStack() as stack:
        yield lambda server: stack.enter_context(closing(slow_connection(server)))


def begin_post(connection, path, size, sent=b""):
    connection.request("POST", path, sent, {"Content-Length": str(size)})
    return connection


def test_stalled_uploads_hold_up_nobody(server, connect):
    stalled = [
        begin_post(connect(server), path, len(A_MATCH), A_MATCH[:10])
        for path in ("/import/", "/api/matches")
        for _ in range(MORE_THAN_THE_THREADS)
    ]
    match = server.new_match()
    assert server.http.get(f"{match.table_path}export.csv").status_code == 200
    stalled[-1].send(A_MATCH[10:])
    assert stalled[-1].getresponse().status == 201


def test_writes_that_wait_for_sqlite_hold_up_no_reader(new_server, connect):
    server = new_server().start()
    match = server.new_match()
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as long_import:
        long_import.execute("BEGIN IMMEDIATE")
        waiting = [
            begin_post(connect(server), "/api/matches", len(A_MATCH), A_MATCH)
            for _ in range(MORE_THAN_THE_THREADS)
        ]
        # Several times, since the first may overtake them.
        assert {server.http.get(match.path).status_code for _ in range(20)} == {200}
    assert {each.getresponse().status for each in waiting} == {201}


def test_an_upload_that_stays_stalled_is_refused_and_closed(hasty, connect):
    response = begin_post(connect(hasty), "/api/matches", 100, b"{").getresponse()
    assert (response.status, response.will_close) == (408, True)


def test_stalled_downloads_hold_up_nobody(hasty, connect):
    stalled = []
    for _ in range(MORE_THAN_THE_THREADS):
        connection = connect(hasty)
        connection.request("GET", "/probe/large")
        stalled.append(connection.getresponse())
    assert hasty.http.get("/healthz").status_code == 200
    assert len(stalled[0].read()) == LARGE_REPLY_BYTES


def test_a_stalled_viewer_holds_up_nobody_and_skips_to_the_latest_board(server, connect, watch):
    match = server.new_match(hands=[A_HAND] * 300)
    stalled, viewer = watch(server, match.path, connection=connect(server)), watch(server, match.path)
    version, sent = 1, len(viewer.board().data)
    while sent < 6_000_000:  # More than the system buffers.
        assert match.put(300 + version, A_HAND).status_code == 200
        version += 1
        sent += len(viewer.board_numbered(version).data)
    boards = 1
    while stalled.board().id != str(version):
        boards += 1
    assert boards < version


@pytest.mark.parametrize(
    ("path", "size", "limit"), [("/api/matches", 1_000_001, "1 MB"), ("/import/", 102_000_000, "100 MB")]
)
def test_an_oversized_body_is_refused_before_it_is_sent(server, connect, path, size, limit):
    response = begin_post(connect(server), path, size).getresponse()
    assert response.status == 413
    assert limit in response.read().decode()


def test_a_proxy_that_closes_after_each_request_can_finish_sending_and_read_the_refusal(server, connect):
    connection = connect(server)
    connection.request("POST", "/import/", bytes(105_000_000), {"Connection": "close"})
    assert connection.getresponse().status == 413


@pytest.mark.parametrize(("size", "status"), [(256 * 1024, 201), (1_000_000, 201), (1_000_001, 413)])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_may_have_a_megabyte_however_it_is_sent(server, size, status, is_chunked):
    body = A_MATCH.rjust(size)
    content = iter([body[:1000], body[1000:]]) if is_chunked else body
    assert server.http.post("/api/matches", content=content).status_code == status


def test_a_chunked_body_is_refused_without_waiting_for_its_end(server, connect):
    connection = connect(server)
    connection.request("POST", "/api/matches", headers={"Transfer-Encoding": "chunked"})
    connection.send(b"%x\r\n" % 50_000_000 + b" " * 1_000_001)
    assert connection.getresponse().status == 413


@pytest.mark.parametrize("target", [b"/%ff%00", b"/?seen=\xff", b"/\xff", b"/m/%0a/live", b"//", b"*"])
def test_a_malformed_address_is_no_fault_of_the_servers(server, target):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"GET %b HTTP/1.1\r\nHost: kitchen\r\n\r\n" % target)
        assert int(connection.recv(100).split()[1]) < 500

"""Connections that never get to the end of a request's headers."""

import select
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from tests.live.probe import probed
from tests.servers import Server, eventually

WHOLE = b"GET /healthz HTTP/1.1\r\nHost: kitchen\r\n\r\n"
HALF = b"GET /healthz HTTP/1.1\r\nHost: kit"
TOO_LARGE = b"POST /api/matches HTTP/1.1\r\nHost: kitchen\r\nContent-Length: 2000000\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    settings = probed({"management.http_protocol.HEADER_SECONDS": 0.5})
    with Server(tmp_path_factory.mktemp("impatient"), **settings) as running:
        yield running


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def is_closed(connection):
    with suppress(ConnectionError):
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(65_536)
    return True


def outlast_the_deadline(server, meanwhile=lambda: None):
    with connect(server) as silent:
        eventually(lambda: (meanwhile(), is_closed(silent))[1])


@pytest.mark.parametrize("sent", [b"", HALF, b"\r\n", WHOLE + HALF], ids=["nothing", "half", "blank", "more"])
def test_a_connection_without_whole_headers_is_closed(impatient, sent):
    with connect(impatient) as connection:
        connection.sendall(sent)
        eventually(lambda: is_closed(connection))
    assert impatient.logged == []


@pytest.mark.parametrize(("first", "then"), [(WHOLE, HALF), (WHOLE, b"\r\n"), (TOO_LARGE, b"{")])
def test_an_earlier_request_buys_no_time(impatient, first, then):
    with connect(impatient) as connection:
        connection.sendall(first)
        assert connection.recv(100).startswith(b"HTTP/1.1")
        connection.sendall(then)
        eventually(lambda: is_closed(connection))


def test_dripping_a_header_buys_no_time(impatient):
    with connect(impatient) as connection:
        connection.sendall(HALF)

        def drip():
            with suppress(ConnectionError):
                connection.sendall(b"n")
            return is_closed(connection)

        eventually(drip)


def test_streams_idle_connections_and_slow_uploads_are_left_alone(impatient, watch):
    match = impatient.new_match()
    viewer = watch(impatient, match.path)
    with (
        closing(HTTPConnection("127.0.0.1", impatient.port, timeout=30)) as idle,
        connect(impatient) as slow,
        connect(impatient) as refused,
    ):
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        slow.sendall(b"POST /api/matches HTTP/1.1\r\nHost: kitchen\r\nContent-Length: 2\r\n\r\n{")
        refused.sendall(TOO_LARGE)
        for _ in range(2):
            outlast_the_deadline(impatient, lambda: refused.sendall(b" "))
        assert b" 413 " in refused.recv(100)
        slow.sendall(b"}")
        assert b" 400 " in slow.recv(100)
        idle.request("GET", "/healthz")
        assert idle.getresponse().status == 200
    match.put(1, {"bids": [4, None, None, None]})
    assert viewer.board_numbered(2)

"""Streams in gzip."""

import gzip

import pytest

from scorekeeper.live.compression import Gzip, accepts_gzip, deflated

GZIP = {"Accept-Encoding": "gzip, deflate"}
A_BID = {"bids": [4, None, None, None]}


@pytest.mark.parametrize("header", ["gzip", "gzip, deflate, br", "br,GZIP", "br, gzip;q=0.5", "gzip; q=1.0"])
def test_these_accept_gzip(header):
    assert accepts_gzip(header)


@pytest.mark.parametrize(
    "header", ["", "identity", "br", "gzip;q=0", "br, gzip; q=0.000", "notgzip", "gzip2"]
)
def test_these_do_not(header):
    assert not accepts_gzip(header)


@pytest.mark.parametrize("events", [[], [b"one\n\n"], ["−é\n\n".encode(), b"long " * 10_000, b"last\n\n"]])
def test_a_whole_stream_is_a_sound_gzip_file(events):
    stream = Gzip()
    sent = b"".join(part for event in events for part in stream.piece(event, deflated(event))) + stream.end()
    assert sent
    assert gzip.decompress(sent) == b"".join(events)


def test_viewers_get_the_same_events_with_gzip_or_without_whenever_they_came(live, watch):
    match = live.new_match()
    plain, early = (watch(live, match.path, headers, query="?news=-1") for headers in ({}, GZIP))
    assert (plain.is_gzip, early.is_gzip) == (False, True)
    first = [plain.board(), plain.board()]
    assert ([early.board(), early.board()], first[1].event) == (first, "news")
    match.put(1, A_BID)
    assert early.board() == plain.board() == watch(live, match.path, GZIP).board()


def test_heartbeats_come_through(hasty, watch):
    viewer = watch(hasty, hasty.new_match().path, GZIP)
    assert (viewer.event().id, viewer.event().event) == ("1", "heartbeat")


def test_a_stream_that_the_server_ends_has_its_checksum(new_server, watch):
    server = new_server().start()
    viewer = watch(server, server.new_match().path, GZIP)
    viewer.board()
    server.interrupt()
    assert (viewer.board(), viewer.inflater.eof) == (None, True)

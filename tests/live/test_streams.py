import re

import pytest

from tests.live.clients import Device

A_BID = {"bids": [4, None, None, None]}
A_HAND = {"bids": [4, 3, 3, 2], "tricks": [4, 3, 3, 3]}


def test_the_board_comes_on_connecting_and_after_each_change(live, watch):
    match = live.new_match()
    viewer = watch(live, match.path)
    assert viewer.response.headers["Content-Type"] == "text/event-stream; charset=utf-8"
    assert viewer.response.headers["X-Robots-Tag"] == "noindex"
    assert viewer.board().id == str(match.read()["score"]["version"])
    for hand, was in ((A_BID, None), (A_HAND, A_BID)):
        version = match.put(1, hand, was).json()["score"]["version"]
        board = viewer.board()
        assert board.id == str(version)
        assert board.data == live.http.get(f"{match.path}board").text


def test_a_viewer_who_comes_back_gets_the_current_board(live, watch):
    match = live.new_match()
    match.put(1, A_HAND)
    assert watch(live, match.path, {"Last-Event-ID": "2"}).board().id == "2"


def test_a_change_to_another_match_sends_nothing(live, watch):
    match = live.new_match()
    viewer = watch(live, match.path)
    viewer.board()
    live.new_match(match.token).put(1, A_HAND)
    match.put(1, A_BID)
    assert viewer.board().data == live.http.get(f"{match.path}board").text


def test_a_tables_stream_follows_the_match_last_changed(live, watch):
    first = live.new_match(title="Early")
    viewer = watch(live, first.table_path)
    assert "Early" in viewer.board().data
    live.new_match(first.token, title="Late")
    assert "Late" in viewer.board().data
    first.put(1, A_BID)
    assert "Early" in viewer.board().data


def test_a_matchs_stream_opens_nothing_else(live, watch):
    match = live.new_match()
    board = watch(live, match.path).board().data
    assert match.table_path.split("/")[2] not in board
    assert match.token not in board


@pytest.mark.parametrize(
    ("watched", "page", "action"),
    [
        ("path", "path", "replace-link/"),
        ("path", "path", "delete/"),
        ("path", "table_path", "delete/"),
        ("table_path", "table_path", "links/table/replace/"),
        ("table_path", "table_path", "delete/"),
    ],
)
def test_a_link_that_stops_working_ends_its_open_streams(live, watch, watched, page, action):
    match = live.new_match()
    owner = Device(live.url).take_up(match.owner_path)
    viewer = watch(live, getattr(match, watched))
    viewer.board()
    assert owner.submit(getattr(match, page) + action).status_code == 302
    assert viewer.board() is None
    assert watch(live, getattr(match, watched)).status == 404


def test_a_tables_stream_outlives_its_only_match(live, watch):
    match = live.new_match()
    owner = Device(live.url).take_up(match.owner_path)
    viewer = watch(live, match.table_path)
    viewer.board()
    owner.submit(f"{match.path}delete/")
    assert viewer.board().id == "0"
    live.new_match(match.token)
    assert viewer.board().id == "1"


def test_odd_names_cannot_break_an_event(live, watch):
    players = ["A\n\nid: 99", "B\r\revent: x", "<script>\0\"'", "\u202eD\u2028\x85d"]
    match = live.new_match(players=players, title="\n\ndata: forged")
    viewer = watch(live, match.path)
    match.put(1, {**A_HAND, "adjustments": [{"side": 0, "points": 1, "note": "\r\n\r\nretry: 1"}]})
    for version in ("1", "2"):
        board = viewer.board()
        assert (board.id, board.event) == (version, "")
        assert "A id: 99" in board.data
        assert not any(odd in board.data for odd in ("<script>", "\r", "\0", "\u202e", "\u2028", "\x85"))


def test_an_idle_stream_has_heartbeats(hasty, watch):
    viewer = watch(hasty, hasty.new_match().path)
    assert [viewer.event().event for _ in range(3)] == ["", "heartbeat", "heartbeat"]


def test_a_page_is_not_sent_the_board_that_it_already_shows(live, watch):
    match = live.new_match()
    stamp = re.search(r'data-stamp="(.*?)"', live.http.get(match.path).text)[1]
    viewer = watch(live, match.path, query=f"?seen={stamp}")
    assert viewer.event().event == "heartbeat"
    match.put(1, A_BID)
    assert viewer.board().id == watch(live, match.path, query=f"?seen={stamp}").event().id == "2"


def test_two_people_watch_one_match_in_two_languages(live, watch):
    match = live.new_match(rules={"target": 50})
    asking = {
        "win by 19": [{}, {"Accept-Language": "es", "Cookie": "scorekeeper_language=en"}],
        "ganan por 19": [{"Accept-Language": "es-AR"}, {"Cookie": "scorekeeper_language=es"}],
    }
    viewers = [
        (verdict, watch(live, path, headers))
        for verdict, ways in asking.items()
        for headers in ways
        for path in (match.path, match.table_path)
    ]
    for _, viewer in viewers:
        viewer.board()
    match.put(1, A_HAND)
    for verdict, viewer in viewers:
        assert verdict in viewer.board().data

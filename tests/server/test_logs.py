import logging
import socket

from scorekeeper.server.logs import QUIET_SECONDS, QuietFilter
from tests.live.clients import Device


def test_play_and_refused_requests_log_nothing(live, watch):
    match = live.new_match()
    watch(live, match.path).close()
    Device(live.url).take_up(match.scorer_path).get(match.path)
    assert match.put(1, {"bids": [99, 0, 0, 0]}).status_code == 422
    assert live.http.get("/m/wrong/").status_code == 404
    assert live.http.post(f"{match.path}undo/").status_code == 403
    assert live.http.get("/", headers={"Host": "a b"}).status_code == 400
    with socket.create_connection(("127.0.0.1", live.port), timeout=30) as connection:
        connection.sendall(b"POST /api/matches HTTP/1.1\r\nHost: kitchen\r\nContent-Length: 9\r\n\r\n{")
    with socket.create_connection(("127.0.0.1", live.port), timeout=30) as connection:
        connection.sendall(b"\x16\x03\x01\x02\x00")  # Browsers try https first.
        assert b" 400 " in connection.recv(100)
    assert live.http.get("/healthz").status_code == 200
    assert live.logged == []


def test_a_fault_is_logged_with_its_traceback_and_without_any_link(hasty):
    match = hasty.new_match()
    paths = (match.path, match.table_path, f"{match.scorer_path}/", f"{match.owner_path}/")
    for path in paths:
        response = hasty.http.get(
            f"{path}fault?from=%2Fm%2F{match.id}", headers={"Authorization": f"Bearer {match.token}"}
        )
        assert response.status_code == 500
    assert hasty.log.count("Traceback") == len(paths)
    assert "RuntimeError: /m/…/fault" in hasty.log
    assert [path for path in paths if path.split("/")[2] in hasty.log] == []


def test_a_repeated_complaint_is_logged_once_a_minute():
    quiet = QuietFilter()

    def is_logged(message, second):
        record = {"msg": message, "levelno": logging.ERROR, "created": second}
        return quiet.filter(logging.makeLogRecord(record))

    said = [("full", 0), ("full", 1), ("full", QUIET_SECONDS), ("gone", QUIET_SECONDS)]
    assert [is_logged(*each) for each in said] == [True, False, True, True]

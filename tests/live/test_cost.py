"""What a viewer costs the server."""

import subprocess
import sys

import pytest

from tests.live.probe import probed
from tests.servers import ROOT

MANY = 1_000
THREADS = 7 + 2 + 2  # Django's, the hub's, and the event loop and the listener.


def test_a_thousand_viewers_cost_what_one_does(new_server, new_database, watch):
    # Without the sweeps, which run by the clock and would blur the count.
    timers = {"live.hub.HEARTBEAT_SECONDS": 3600, "live.listener.SQLITE_POLL_SECONDS": 3600}
    timers |= {"live.notices.SWEEP_SECONDS": 3600, "management.upkeep.LOOK_SECONDS": 3600}
    server = new_server(**new_database(), **probed(timers), SCOREKEEPER_RATE_LIMITS="off").start()

    def counts():
        return server.http.get("/probe/counts").json()

    def queries_for_a_change(watching):
        match = server.new_match()
        viewers = [watch(server, match.path) for _ in range(watching)]
        assert {viewer.board().id for viewer in viewers} == {"1"}
        before = counts()
        assert before["boards"] < 10
        match.put(1, {"bids": [4, None, None, None]})
        assert {viewer.board().id for viewer in viewers} == {"2"}
        return counts()["queries"] - before["queries"]

    queries_for_a_change(1)  # By its end the listener has connected, and made its one sweep.
    assert queries_for_a_change(MANY) == queries_for_a_change(1) > 0
    assert counts()["threads"] <= THREADS
    assert counts()["connections"] <= THREADS


@pytest.mark.parametrize(("hard", "streams", "soft"), [(2048, 1000, 2000), (400, 300, 400)])
def test_the_limit_on_open_files_is_raised_and_pages_keep_a_share(hard, streams, soft):
    script = f"""
from resource import RLIMIT_NOFILE, getrlimit, setrlimit
from scorekeeper.live.stream import make_room
setrlimit(RLIMIT_NOFILE, (256, {hard}))
print(make_room(1000), getrlimit(RLIMIT_NOFILE)[0])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed == f"{streams} {soft}\n"

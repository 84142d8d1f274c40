"""What is particular to PgBouncer. Every test that takes `new_database` runs behind it too."""

import pytest

from tests.hosting.load import hand, whole_hands
from tests.live.probe import probed
from tests.postgres import Pooler, query
from tests.servers import complaint, eventually

pytestmark = pytest.mark.services


def test_a_worker_keeps_one_connection_of_its_own(new_server, cluster, watch):
    with Pooler(cluster, default_pool_size="1") as pooler:
        database = pooler.new_database()
        servers = [new_server(**database).start() for _ in range(2)]
        match = servers[0].new_match(hands=[hand(1)])
        for number, server in enumerate(servers, 2):
            viewer = watch(server, match.path)
            assert match.put(number, hand(number), via=server).status_code == 200
            assert viewer.board_numbered(number)
        others = """
            SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database()
            AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        eventually(lambda: query(database["SCOREKEEPER_LISTEN_URL"], others) == [(len(servers) + 1,)])


def test_the_pages_that_read_a_whole_history_need_no_session(new_server, pooler):
    server = new_server(**pooler.new_database()).start()
    match = server.new_match(hands=[hand(1)], ended="called")
    for page in ("statistics/", "export.csv"):
        assert "Ann" in server.http.get(match.table_path + page).raise_for_status().text


def test_after_the_pooler_restarts_the_next_write_succeeds(new_server, cluster, watch):
    with (pooler := Pooler(cluster)):
        server = new_server(**pooler.new_database(), **probed({"live.notices.SWEEP_SECONDS": 3600})).start()
        viewer = watch(server, (match := server.new_match()).path)
    assert match.put(1, hand(1), key="first").status_code == 503
    with pooler:
        assert match.put(1, hand(1), key="first").status_code == 200
        assert (bool(viewer.board_numbered(2)), whole_hands(match)) == (True, 1)


@pytest.mark.parametrize(
    "pooled_twice", [False, True], ids=["with no direct address", "as the direct address"]
)
def test_serve_and_restore_refuse_a_pooler_whose_locks_would_not_hold(
    new_server, pooler, tmp_path, pooled_twice
):
    serving = new_server(**(database := pooler.new_database())).start()
    assert serving.run("backup", tmp_path / "empty.backup").returncode == 0
    match, pooled = serving.new_match(), database["DATABASE_URL"]
    match.put(1, hand(1))
    elsewhere = new_server(DATABASE_URL=pooled, SCOREKEEPER_LISTEN_URL=pooled if pooled_twice else "")
    for command in (("restore", tmp_path / "empty.backup"), ("serve", "--host", "127.0.0.1", "--port", 0)):
        assert "Set SCOREKEEPER_LISTEN_URL" in complaint(elsewhere.run(*command))
    assert whole_hands(match) == 1

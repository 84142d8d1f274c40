import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.hosting.load import hand, whole_hands
from tests.live.probe import probed
from tests.postgres import query
from tests.servers import complaint, eventually

# So that only the database's own signal can bring a viewer the change.
NO_HEARTBEAT = probed({"live.hub.HEARTBEAT_SECONDS": 3600, "live.notices.SWEEP_SECONDS": 3600})


def test_servers_that_start_together_migrate_once_and_reach_each_others_viewers(
    new_server, new_database, watch, tmp_path
):
    database = new_database()
    # On SQLite they share a data folder; on PostgreSQL, nothing but the database.
    folder = None if database else tmp_path
    servers = [
        new_server(folder=folder, is_first_start=True, **database, **NO_HEARTBEAT).launch() for _ in range(3)
    ]
    for server in servers:
        server.wait_until_up()
    match = servers[0].new_match()
    viewers = [watch(server, path) for server in servers for path in (match.path, match.table_path)]
    for number, server in enumerate(servers, 1):
        assert match.put(number, hand(number), via=server).status_code == 200
        assert all(viewer.board_numbered(number + 1) for viewer in viewers)
    twice = "SELECT name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
    if database:
        assert query(database["DATABASE_URL"], twice) == []
    else:
        with closing(sqlite3.connect(servers[0].data_dir / "scorekeeper.sqlite3")) as file:
            assert file.execute(twice).fetchall() == []
    assert not any("Traceback" in server.log for server in servers)


@pytest.mark.services
def test_after_the_database_restarts_the_next_write_succeeds_and_viewers_catch_up(new_server, cluster, watch):
    database = cluster.new_database()
    writer, other = (new_server(**database, **NO_HEARTBEAT).start() for _ in range(2))
    match = writer.new_match()
    viewers = [watch(server, match.path) for server in (writer, other)]
    for number in (1, 2):
        cluster.stop()
        cluster.start()
        assert match.put(number, hand(number)).status_code == 200
        assert all(viewer.board_numbered(number + 1) for viewer in viewers)
    assert "Traceback" not in writer.log + other.log


@pytest.mark.services
def test_an_unreachable_database_gives_a_503_until_it_is_back(new_server, cluster, watch):
    server = new_server(**cluster.new_database()).start()
    match = server.new_match()
    viewer = watch(server, match.path)
    cluster.stop()
    try:
        assert match.put(1, hand(1), key="first").status_code == 503
        assert [server.http.get(path).status_code for path in ("/healthz", match.path)] == [503, 503]
        assert watch(server, match.path).status == 503
        assert "Cannot use the database" in complaint(server.run("links"))
        eventually(lambda: "Lost the database" in server.log)
    finally:
        cluster.start()
    assert whole_hands(match) == 0
    assert match.put(1, hand(1), key="first").status_code == 200
    assert viewer.board_numbered(2)
    eventually(lambda: "The database is back" in server.log)
    assert "Traceback" not in server.log


@pytest.mark.services
def test_a_read_only_database_gives_a_503_for_writes_and_still_shows_scores(new_server, cluster):
    database = cluster.new_database()
    server = new_server(**database).start()
    match, name = server.new_match(), database["DATABASE_URL"].rpartition("/")[2]
    query(cluster.url(), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    cluster.stop()
    cluster.start()
    refused = match.put(1, hand(1), key="first")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert server.http.post("/api/matches", json={"game": "nines", "players": list("ABC")}).status_code == 503
    assert (server.http.get(match.path).status_code, whole_hands(match)) == (200, 0)
    query(cluster.url(), f"ALTER DATABASE {name} RESET default_transaction_read_only")
    # A connection that has only read is still read-only, and is replaced at its first refusal.
    eventually(lambda: match.put(1, hand(1), key="first").status_code == 200)
    assert whole_hands(match) == 1
    assert "Traceback" not in server.log


@pytest.mark.services
def test_a_viewer_gets_a_change_whose_writer_died_before_telling_of_it(new_server, cluster, watch):
    database = cluster.new_database()
    other = new_server(**database, **probed({"live.hub.HEARTBEAT_SECONDS": 3600})).start()
    viewer = watch(other, (match := other.new_match()).path)
    assert viewer.board_numbered(1)
    writer = new_server(**database, **probed()).start()
    writer.http.get("/probe/die-after-the-next-commit")
    with pytest.raises(httpx.TransportError):
        match.put(1, hand(1), via=writer)
    assert viewer.board_numbered(2)


@pytest.mark.services
def test_the_notice_of_a_change_is_not_part_of_its_transaction(new_server, cluster):
    import psycopg

    url = cluster.new_database()["DATABASE_URL"]
    match = new_server(DATABASE_URL=url).start().new_match()
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("LISTEN scorekeeper")
        assert match.put(1, hand(1)).status_code == 200
        (wanted,) = database.execute("SELECT id || ':' || revision FROM tables_table").fetchone()
        sender = next(each.pid for each in database.notifies(timeout=20) if each.payload == wanted)
        # The listener is known by the lock that it holds, and writes nothing.
        assert database.execute(
            "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND pid = %s", [sender]
        ).fetchone()

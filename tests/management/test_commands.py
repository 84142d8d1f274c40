import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from scorekeeper.management.sample_season import season
from scorekeeper.rules.replay import replay
from tests.live.clients import Device
from tests.servers import complaint, environment, run


def test_help_leads_with_the_products_commands_and_writes_nothing(tmp_path):
    printed = run(environment(tmp_path / "data"), "help").stdout
    assert re.findall(r"^  (\w+)", printed, re.MULTILINE)[:7] == [
        "serve",
        "score",
        "links",
        "tables",
        "remove",
        "backup",
        "restore",
    ]
    assert not (tmp_path / "data").exists()


def test_a_commands_help_has_only_its_own_options(tmp_path):
    printed = run(environment(tmp_path), "serve", "--help").stdout
    assert set(re.findall(r"--[\w-]+", printed)) == {"--help", "--host", "--port", "--workers"}


def test_a_refusal_is_a_plain_sentence_unless_its_traceback_is_asked_for(tmp_path):
    env = environment(tmp_path)
    assert complaint(run(env, "remove", 7)) == 'There is no group 7. "scorekeeper tables" lists them.\n'
    assert run(env, "remove", 7, "--traceback").stderr.startswith("Traceback")
    assert run(env, "links").stdout == f"There are no groups in {tmp_path}.\n"


def test_links_gives_a_host_the_table_back(server):
    match = server.new_match(players=["Lost", "Bob", "Cat", "Dan"])
    printed = server.run("links").stdout
    (url,) = re.findall(r"Lost's group: 1 match, since [\d-]+\n  Owner link: (\S+)", printed)
    assert url == server.url + match.owner_path
    host = Device(server.url).take_up(match.owner_path)
    assert host.get(f"{match.table_path}delete/").status_code == 200


def test_demo_prints_links_that_work(new_server, new_database):
    server = new_server(**new_database()).start()
    paths = re.findall(rf"{re.escape(server.url)}(\S+)", server.run("demo").stdout)
    assert [server.http.get(path).status_code for path in paths] == [200] * 7
    assert "Round 3 of 3" in server.http.get(paths[5]).text
    assert "Zoë" in server.http.get(paths[1]).text
    joined = Device(server.url).take_up(paths[2]).submit(paths[2]).headers["Location"]
    assert server.http.get(f"/api/matches/{joined.split('/')[2]}").json()["score"]["status"] == "playing"


def test_the_demos_season_is_believable():
    now = datetime(2026, 3, 6, 12, tzinfo=UTC)
    *finished, playing = map(replay, season(now))
    assert playing.outcome.status == "playing"
    assert {sheet.outcome.status for sheet in finished} == {"won"}
    assert {sheet.match.rules.game for sheet in finished} == {"spades", "nines"}
    assert all(3 <= len(sheet.rows) <= 20 and sheet.match.finished_at < now for sheet in finished)
    scores = [score for sheet in finished for row in sheet.counted for score in row.scores]
    assert 0.1 < sum(score.is_set for score in scores) / len(scores) < 0.4


def test_rescore_rebuilds_a_wrong_summary_and_tells_its_viewers(new_server, watch):
    server = new_server().start()
    server.new_match()
    match = server.new_match(hands=[{"bids": [4, 3, 3, 2], "tricks": [4, 3, 3, 3]}])
    viewer = watch(server, match.path)
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3", isolation_level=None)) as file:
        right = file.execute("SELECT status, summary FROM tables_match").fetchall()
        file.execute("UPDATE tables_match SET status = 'won', summary = '{}' WHERE link = ?", [match.id])
        assert server.run("rescore").stdout == "1 match changed.\n"
        assert file.execute("SELECT status, summary FROM tables_match").fetchall() == right
    assert viewer.board_numbered(2)

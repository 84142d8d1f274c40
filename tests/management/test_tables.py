"""`tables` and `remove`, beside a running server."""

import json
import random
import re
import subprocess
from datetime import UTC, date, datetime

import pytest

from tests.hosting.load import hand
from tests.live.clients import Device
from tests.management.test_backups import succeeded
from tests.postgres import query
from tests.releases import Release
from tests.servers import MANAGE, ApiEvent, complaint, environment, run

NOISE = random.Random(1)


def listed(server, *link):
    return json.loads(succeeded(server.run("tables", "--json", *link)))


def heavy_table(server):
    """Of about 6 MB, which cannot be compressed."""

    def hands():
        notes = ([NOISE.randbytes(100).hex() for _ in range(20)] for _ in range(100))
        return [
            hand(1) | {"adjustments": [{"side": 0, "points": 1, "note": n} for n in each]} for each in notes
        ]

    first = server.new_match(players=["Spam", "Bob", "Cat", "Dan"])
    for _ in range(13):
        server.new_match(first.token, rules={"target": None}, hands=hands())
    return first


def on_disk(server):
    if url := server.env.get("DATABASE_URL"):
        return query(url, "SELECT pg_database_size(current_database())")[0][0]
    return sum(file.stat().st_size for file in server.data_dir.glob("scorekeeper.sqlite3*"))


def test_the_largest_table_is_found_and_removed_and_its_disk_comes_back(new_server, new_database, watch):
    server = new_server(**new_database()).start()
    small = server.new_match()
    before, heavy = on_disk(server), heavy_table(server)
    viewer = watch(server, heavy.path)
    assert viewer.board()
    largest, other = listed(server)
    assert list(largest) == ["id", "name", "matches", "bytes", "last_used"]
    assert (largest["name"], largest["matches"], other["matches"]) == ("Spam's group", 14, 1)
    assert 5_200_000 < largest["bytes"] < 8_000_000
    assert 0 < other["bytes"] < 10_000
    assert (datetime.now(UTC).date() - date.fromisoformat(largest["last_used"])).days <= 1
    assert on_disk(server) > before + 5_000_000

    assert "Deleted Spam's group (14 matches" in succeeded(server.run("remove", largest["id"], "--yes"))
    assert on_disk(server) < before + 500_000
    assert (viewer.board(), server.http.get(heavy.path).status_code) == (None, 404)
    assert small.put(1, hand(1)).status_code == 200
    assert [each["id"] for each in listed(server)] == [other["id"]]


def test_a_database_from_release_2_shrinks_too(new_server):
    server = Release(2).install(new_server()).start()
    before = on_disk(server)
    (heavy,) = listed(server, heavy_table(server).id)
    succeeded(server.run("remove", heavy["id"], "--yes"))
    assert on_disk(server) < before + 500_000


def test_any_link_leads_to_its_table_and_no_key_is_printed(new_server):
    server = new_server().start()
    server.new_match()
    match = server.new_match(players=["Zoë", "Bob", "Cat", "Dan"])
    event = ApiEvent(server, 4, {"format": "round_robin"}, token=match.token)
    fixture = event.draw()[0]
    with Device(server.url) as owner:
        owner.take_up(match.owner_path).take_up(event.organiser_path)
        card = re.search(r"/card/\w+", owner.get(f"{event.path}desk/cards/").text)[0]
        assert owner.submit(f"{match.path}replace-link/").is_redirect
    paths = (
        match.path,
        match.table_path,
        match.scorer_path,
        match.owner_path,
        event.path,
        event.organiser_path,
    )
    for link in (
        *(server.url + path for path in (*paths, card)),
        f"Look: HTTPS://CARDS.EXAMPLE.COM{fixture.path.upper()}TV/?utm=chat.",
        f"/api/matches/{fixture.id}",
    ):
        assert [each["name"] for each in listed(server, link)] == ["Zoë's group"], link
    printed = succeeded(server.run("tables"))
    assert re.search(r"^ +2 +3 +\d+ KB +[\d-]{10} +Zoë's group$", printed, re.MULTILINE)
    assert re.findall("[a-z0-9]{16}", printed + succeeded(server.run("tables", "--json"))) == []
    assert "No group here has that link" in complaint(server.run("tables", f"/m/{'a' * 20}/"))


@pytest.mark.parametrize(("answer", "status"), [("", 200), ("\n", 200), ("no\n", 200), ("Y\n", 404)])
def test_remove_asks_first(server, answer, status):
    match = server.new_match()
    (table,) = listed(server, match.id)
    command = [*MANAGE, "remove", str(table["id"])]
    asked = subprocess.run(command, env=server.env, input=answer, capture_output=True, text=True)
    assert asked.stdout.startswith("Delete Ann's group (1 match, ")
    assert (asked.returncode == 0, server.http.get(match.path).status_code) == (status == 404, status)


def test_an_empty_installation_and_a_wrong_number(tmp_path):
    env = environment(tmp_path)
    assert (succeeded(run(env, "tables")), succeeded(run(env, "tables", "--json"))) == (
        f"There are no groups in {tmp_path}.\n",
        "[]\n",
    )
    for number in (7, 10**30):
        assert f"There is no group {number}" in complaint(run(env, "remove", number, "--yes"))


def test_a_removal_that_was_cut_short_can_be_run_again(tmp_path):
    succeeded(run(env := environment(tmp_path), "demo"))
    succeeded(run(env, "shell", "-c", "Table.objects.filter(pk=1).update(is_deleted=True)"))
    assert "Deleted Friday night" in succeeded(run(env, "remove", 1, "--yes"))
    assert "There is no group 1" in complaint(run(env, "remove", 1, "--yes"))


def test_text_that_compresses_is_counted_at_its_own_size(live):
    hands = [hand(1) | {"adjustments": [{"side": 0, "points": 1, "note": "a" * 200}] * 20}] * 100
    (table,) = listed(live, live.new_match(rules={"target": None}, hands=hands).id)
    assert table["bytes"] > 400_000

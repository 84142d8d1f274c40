"""What the first release stored must open, whole, in every later one. Never edit those fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.live.clients import Device
from tests.servers import ROOT

FIXTURES = ROOT / "tests/fixtures/release-1"
KNOWN = json.loads((FIXTURES / "links.json").read_text())
HANDLE = "1356ab7a0222bff6"  # What its phones called that match in their storage.
HISTORY = json.loads((FIXTURES / "history.json").read_text(encoding="utf-8"))
SPANISH = {"Accept-Language": "es"}


def holds(now, then):
    """A later release may add fields, but may not drop or change one."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_everything_opens(server):
    assert holds(server.http.get(f"{KNOWN['table']}export.json").json(), HISTORY)
    assert "Bob bid 4, not 3" in server.http.get(f"{KNOWN['match']}changes/").text
    assert "Zoë" in server.http.get(f"{KNOWN['table']}statistics/?game=nines").text
    with Device(server.url, cookies={"scorekeeper_device": KNOWN["device"]}) as owner:
        assert KNOWN["owner"] in owner.get(f"{KNOWN['table']}links/").text
        assert "Bring back" in owner.get(f"{KNOWN['table']}settings/").text
    with Device(server.url) as newcomer:
        assert "Keypad" in newcomer.take_up(f"/join/{KNOWN['token']}").get(KNOWN["match"]).text
    hand = f"/api/matches/{KNOWN['match'].split('/')[2]}/hands/3"
    headers = {"Authorization": f"Bearer {KNOWN['token']}"}
    written = server.http.put(hand, json={"hand": {"bids": [None, 2, None, None]}}, headers=headers)
    assert written.json()["hands"][2]["bids"] == [None, 2, None, 5]


def with_its_database(server, fixtures=FIXTURES):
    server.data_dir.mkdir()
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as database:
        database.executescript((fixtures / "database.sql").read_text(encoding="utf-8"))
    return server.start()


def test_its_database_opens(new_server):
    check_everything_opens(with_its_database(new_server()))


def test_its_table_gains_seasons_ratings_and_a_recap_with_its_history_intact(new_server):
    server, table = with_its_database(new_server()), KNOWN["table"]
    with Device(server.url, cookies={"scorekeeper_device": KNOWN["device"]}) as owner:
        owner.open_form(f"{table}seasons/new/")
        days = {"first_day": "2000-01-01", "last_day": ""}
        assert owner.submit(f"{table}seasons/new/", name="Always", ranked_by="rating", **days).is_redirect
    for game in ("spades", "nines"):
        won = [
            each for each in HISTORY["matches"] if each["game"] == game and each["score"]["status"] == "won"
        ]
        players = server.http.get(f"{table}standings.json?game={game}&season=1").json()["players"]
        assert sum(each["won"] for each in players) == sum(map(winners_in, won)) > 0
        assert len({each["rating"] for each in players}) > 1
    assert "· Always" in server.http.get(f"{table}recap/").text
    assert holds(server.http.get(f"{table}export.json?season=1").json(), HISTORY)


def winners_in(match):
    return len(match["players"]) // len(match["score"]["totals"])


def test_its_backup_restores(new_server, new_database, tmp_path):
    server = new_server(**new_database())
    restored = server.run("restore", shutil.copy(FIXTURES / "installation.backup", tmp_path))
    assert restored.returncode == 0, restored.stderr
    check_everything_opens(server.start())


@pytest.mark.parametrize("way", ["score", "import"])
def test_its_match_file_reads_the_same(server, way):
    if way == "score":
        read = json.loads(server.run("score", FIXTURES / "history.json", "--json").stdout)
    else:
        with Device(server.url) as device:
            device.open_form("/import/")
            file = {"file": (FIXTURES / "history.json").read_bytes()}
            table = device.submit("/import/", file, confirm="yes").headers["Location"]
            read = device.get(f"{table}export.json").json()
    assert holds(read, HISTORY)


def test_its_match_links_lead_nowhere_new_and_its_phones_find_their_entries(new_server):
    server = with_its_database(new_server())
    with Device(server.url, cookies={"scorekeeper_device": KNOWN["device"]}) as owner:
        owner.open_form(KNOWN["match"])
        rematch = owner.submit(f"{KNOWN['match']}rematch/").headers["Location"]
        assert server.http.get(f"{KNOWN['match']}next/").headers["Location"] == KNOWN["match"] != rematch
        assert owner.get(f"/scoring/{HANDLE}").json()["url"] == KNOWN["match"]


def test_a_spanish_page_has_its_log_as_it_was_and_its_summaries_in_spanish(new_server):
    server = with_its_database(new_server())
    with Device(server.url, cookies={"scorekeeper_device": KNOWN["device"]}, headers=SPANISH) as owner:
        assert "Hand 1: Bob bid 4, not 3" in owner.get(f"{KNOWN['match']}changes/").text
        history = owner.get(KNOWN["table"]).text
        assert ("Picas a 500" in history, " por " in history, "Spades" in history) == (True, True, False)
        assert "Deshacer Dan&#x27;s 5" in owner.open_form(KNOWN["match"]).text
        assert owner.submit(f"{KNOWN['match']}undo/", change="e1").is_redirect
        log = owner.get(f"{KNOWN['match']}changes/").text
    assert "Deshecho. Mano 3: se quitó «Dan pidió 5»" in log

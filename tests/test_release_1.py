"""What the first release stored. `test_releases.py` has the tests that every release shares."""

from tests.live.clients import Device
from tests.releases import SPANISH, Release, bearing, device_with, holds, in_the_api

RELEASE, FILES = Release(1), ["history"]
KNOWN, HISTORY = map(RELEASE.read, ("links", "history"))
HANDLE = "1356ab7a0222bff6"  # What its phones called that match in their storage.


def check_everything_opens(server):
    assert holds(server.http.get(f"{KNOWN['table']}export.json").json(), HISTORY)
    assert "Bob bid 4, not 3" in server.http.get(f"{KNOWN['match']}changes/").text
    assert "Zoë" in server.http.get(f"{KNOWN['table']}statistics/?game=nines").text
    with device_with(server, KNOWN["device"]) as owner:
        assert KNOWN["owner"] in owner.get(f"{KNOWN['table']}links/").text
        assert "Bring back" in owner.get(f"{KNOWN['table']}settings/").text
    with Device(server.url) as newcomer:
        assert "Keypad" in newcomer.take_up(f"/join/{KNOWN['token']}").get(KNOWN["match"]).text
    hand, headers = f"{in_the_api(KNOWN['match'])}/hands/3", bearing(KNOWN["token"])
    written = server.http.put(hand, json={"hand": {"bids": [None, 2, None, None]}}, headers=headers)
    assert written.json()["hands"][2]["bids"] == [None, 2, None, 5]


def test_its_table_gains_seasons_ratings_and_a_recap_with_its_history_intact(upgraded):
    server, table = upgraded(RELEASE), KNOWN["table"]
    with device_with(server, KNOWN["device"]) as owner:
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


def test_its_match_links_lead_nowhere_new_and_its_phones_find_their_entries(upgraded):
    server = upgraded(RELEASE)
    with device_with(server, KNOWN["device"]) as owner:
        owner.open_form(KNOWN["match"])
        rematch = owner.submit(f"{KNOWN['match']}rematch/").headers["Location"]
        assert server.http.get(f"{KNOWN['match']}next/").headers["Location"] == KNOWN["match"] != rematch
        assert owner.get(f"/scoring/{HANDLE}").json()["url"] == KNOWN["match"]


def test_a_spanish_page_has_its_log_as_it_was_and_its_summaries_in_spanish(upgraded):
    server = upgraded(RELEASE)
    with device_with(server, KNOWN["device"], headers=SPANISH) as owner:
        assert "Hand 1: Bob bid 4, not 3" in owner.get(f"{KNOWN['match']}changes/").text
        history = owner.get(KNOWN["table"]).text
        assert ("Picas a 500" in history, " por " in history, "Spades" in history) == (True, True, False)
        assert "Deshacer Dan&#x27;s 5" in owner.open_form(KNOWN["match"]).text
        assert owner.submit(f"{KNOWN['match']}undo/", change="e1").is_redirect
        log = owner.get(f"{KNOWN['match']}changes/").text
    assert "Deshecho. Mano 3: se quitó «Dan pidió 5»" in log

"""What the second release stored. `test_releases.py` has the tests that every release shares."""

import json

from tests.live.clients import Device
from tests.releases import SPANISH, Release, bearing, device_with, holds, in_the_api, rows

RELEASE, FILES = Release(2), ["history", "event"]
KNOWN, HISTORY, EVENT, ANSWERS = map(RELEASE.read, ("links", "history", "event", "answers"))
SCORER_LINK = "/join/46ecafl5tdxk3nshxsoqj7wwzbcobkje"
RECORDED_MATCH = "/m/soa2whn4vsajelitgwve/"


def with_the_leaver_placed_last(event):
    """Standings are worked out again, and Eve and Zoë went home with a round to play."""
    *above, leaver, below = ({**line} for line in event["first_stage"])
    ending = [below | {"place": 5, "why": ""}, leaver | {"place": 6, "why": ""}]
    return event | {part: [*event[part][: len(above)], *ending] for part in ("standings", "first_stage")}


def check_everything_opens(server):
    for path, then in {
        f"{KNOWN['table']}export.json": HISTORY,
        f"{KNOWN['event']}export.json": EVENT,
        **ANSWERS,
    }.items():
        due = with_the_leaver_placed_last(then) if "first_stage" in then else then
        assert holds(server.http.get(path).json(), due), path
    assert "Autumn" in server.http.get(f"{KNOWN['table']}seasons/").text
    with device_with(server, KNOWN["organiser_device"]) as organiser:
        assert "Accept or decline" in organiser.get(f"{KNOWN['event']}desk/").text
    with device_with(server, KNOWN["player_device"]) as player:
        assert "Keypad" in player.get(KNOWN["final"]).text
    with Device(server.url) as newcomer:
        assert newcomer.take_up(KNOWN["card"]).submit(KNOWN["card"]).headers["Location"] == KNOWN["final"]
    result, bearer = f"{in_the_api(KNOWN['final'])}/result", bearing(KNOWN["token"])
    assert server.http.put(result, json={"winner": 0}, headers=bearer).status_code == 200
    assert "Won by" in server.http.get(KNOWN["event"]).text


def test_its_entrants_gain_links_and_replacing_a_card_still_shuts_out_its_phones(upgraded):
    server = upgraded(RELEASE)
    told = server.http.get(in_the_api(KNOWN["event"]), headers=bearing(KNOWN["token"]))
    assert {server.http.get(f"/entrant/{each['token']}").status_code for each in told.json()["entrants"]} == {
        200
    }
    with device_with(server, KNOWN["organiser_device"]) as organiser:
        organiser.open_form(f"{KNOWN['event']}desk/links/")
        assert organiser.submit(f"{KNOWN['event']}desk/links/replace/", card=1).status_code == 302
    with device_with(server, KNOWN["player_device"]) as player:
        assert "Keypad" not in player.get(KNOWN["final"]).text


def test_where_its_forfeit_and_the_match_disagree_whoever_went_through_has_won(upgraded):
    """Eve and Zoë were withdrawn, their match was reopened, and they won it."""
    hands = json.dumps([{"key": "h1", "bids": [1, 6, 1, 5], "tricks": [1, 6, 1, 5]}])
    reopened = f"""
        UPDATE tables_match SET record = json_remove(record, '$.ended', '$.conceded_by') WHERE id = 5;
        UPDATE tables_match SET record = json_set(record, '$.hands', json('{hands}')) WHERE id = 5;"""
    server = upgraded(RELEASE, reopened)
    drawn = server.http.get(in_the_api(KNOWN["event"])).json()["rounds"][0]["matches"][1]
    match = server.http.get(f"/api/matches/{drawn['id']}").json()
    assert (drawn["winner"], drawn["forfeited"]) == (0, ["Eve & Zoë"])
    assert (match["score"]["winner"], match["score"]["totals"], match["forfeited"]) == (0, [20, 110], [1, 3])
    assert server.run("rescore").stdout == "0 matches changed.\n"


def test_its_matches_gain_places_and_marks_that_only_its_log_could_tell(upgraded):
    starting, fine = ({"side": 2, "points": points, "note": "joined late"} for points in (20, -5))
    hands = [
        {"key": "h1", "bids": [4, 4, None], "tricks": [4, 5, None], "out": [2]},
        *(
            {"key": key, "bids": [3] * 3, "tricks": [3] * 3, "adjustments": [each]}
            for key, each in (("h2", starting), ("h3", fine))
        ),
    ]
    latecomer = f"""
        UPDATE tables_match SET record = json_set(record, '$.hands', json('{json.dumps(hands)}'))
        WHERE game = 'nines';
        UPDATE tables_change SET words = 'Zoë joined with 20 points'
        WHERE match_id IN (SELECT id FROM tables_match WHERE game = 'nines');"""
    server, settings = upgraded(RELEASE, latecomer), f"{KNOWN['table']}settings/"
    with Device(server.url) as scorer:
        scorer.take_up(SCORER_LINK).open_form(settings)
        assert scorer.submit(settings, name="Fridays", time_zone="Asia/Tokyo").is_redirect
    played, recorded, nines, *_ = server.http.get(f"{KNOWN['table']}export.json").json()["matches"]
    assert [hand["adjustments"] for hand in nines["hands"][1:]] == [[starting | {"starting": True}], [fine]]
    assert (played["started_at"], recorded["started_at"]) == (
        "2026-10-02T19:30:00+00:00",
        "2026-10-09T19:30:00+09:00",
    )
    assert server.run("rescore").stdout == "0 matches changed.\n"


def test_imports_that_it_died_in_are_finished_if_they_were_whole_and_otherwise_removed(upgraded):
    copy = "json_set(record, '$.title', 'From the file')"
    unfinished = f"""
        INSERT INTO tables_import VALUES (1, datetime(), 0, 1, 1), (2, datetime(), 0, 1, 0);
        INSERT INTO tables_replacement SELECT id, version, {copy}, id, id FROM tables_match WHERE id < 3;
        INSERT INTO tables_staged VALUES (1, 3, 2);
        DELETE FROM tables_change WHERE match_id = 3;"""
    server = upgraded(RELEASE, unfinished)
    matches = server.http.get(f"{KNOWN['table']}export.json").json()["matches"]
    assert [each["key"] for each in matches] == [
        each["key"] for each in HISTORY["matches"] if each["game"] != "nines"
    ]
    assert [each.get("title") for each in matches[:2]] == ["From the file", None]


def test_none_of_its_tables_can_expire(upgraded):
    server = upgraded(RELEASE)
    server.new_match()
    *older, new = (flag for (flag,) in rows(server, "SELECT may_expire FROM tables_table ORDER BY id"))
    assert (set(older), new) == ({0}, 1)


def test_a_spanish_page_has_its_log_as_it_was_and_its_summaries_in_spanish(upgraded):
    server = upgraded(RELEASE)
    log = server.http.get(f"{RECORDED_MATCH}changes/", headers=SPANISH).text
    assert "Result recorded: Sharks win by 80. Sharks 120, Owls 40" in log
    history = server.http.get(KNOWN["table"], headers=SPANISH).text
    assert ("Picas a 500" in history, " ganan" in history, "Spades" in history) == (True, True, False)


def test_only_a_device_that_somebody_named_counts_as_named(upgraded):
    named = "UPDATE tables_grant SET label = 'Chrome on Mac, the spare' WHERE id = 1;"
    server = upgraded(RELEASE, named)
    assert rows(server, "SELECT id FROM tables_grant WHERE is_named") == [(1,)]


def test_a_date_that_was_typed_for_a_played_match_is_marked(upgraded):
    redated = "UPDATE tables_change SET words = 'Date set to 2 Oct 2026, 19:30' WHERE match_id = 1;"
    matches = upgraded(RELEASE, redated).http.get(f"{KNOWN['table']}export.json").json()["matches"]
    assert [each.get("date_typed") for each in matches[:4]] == [True, True, True, None]

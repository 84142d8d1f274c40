"""What the third release stored. `test_releases.py` has the tests that every release shares."""

import re

from tests.live.clients import Device
from tests.releases import (
    SPANISH,
    Release,
    bearing,
    device_with,
    holds,
    holds_once_imported,
    imported,
    in_the_api,
    rows,
)

EVENTS = ["league", "cup", "open-play"]
RELEASE, FILES = Release(3), ["history", *EVENTS]
KNOWN, HISTORY, ANSWERS = map(RELEASE.read, ("links", "history", "answers"))
TABLE = KNOWN["table"]


def check_everything_opens(server):
    exports = {f"{KNOWN[name]}export.json": RELEASE.read(name) for name in EVENTS}
    for path, then in {f"{TABLE}export.json": HISTORY, **exports, **ANSWERS}.items():
        assert holds(server.http.get(path).json(), then), path
    assert "Hand 1: Bob bid 2, not 3" in server.http.get(f"{KNOWN['corrected']}changes/").text
    assert "Sharks" in server.http.get(KNOWN["entrant"]).text
    told = server.http.get(in_the_api(KNOWN["league"]), headers=bearing(KNOWN["league_token"])).json()
    assert holds(told["entrants"][1], {"name": "Owls", "here": True, "paid": True, "note": "Owes 5"})
    with device_with(server, KNOWN["owner_device"]) as owner:
        links = owner.get(f"{TABLE}links/").text
        assert (KNOWN["owner"] in links, "Kitchen tablet" in links) == (True, True)
        assert "Bring back" in owner.get(f"{TABLE}settings/").text
    with device_with(server, KNOWN["player_device"]) as player:
        assert "Keypad" in player.get(KNOWN["series"]).text
    with Device(server.url) as newcomer:
        assert "Keypad" in newcomer.take_up(KNOWN["scorer"]).get(KNOWN["in_play"]).text
    with Device(server.url, cookies=KNOWN["watcher_cookies"]) as watcher:
        home = watcher.get("/").text
        assert ('<html lang="es"' in home, TABLE in home) == (True, True)
        assert re.search(r'value="Zoë"[^>]*aria-current', watcher.get(f"{TABLE}me/").text)
    with device_with(server, KNOWN["organiser_device"]) as organiser:
        desk = organiser.get(f"{KNOWN['cup']}desk/")
        assert (desk.status_code, "no longer match" in desk.text) == (200, False)
    check_the_cup_plays_on(server, in_the_api(KNOWN["cup"]), bearing(KNOWN["cup_token"]))


def check_the_cup_plays_on(server, cup, bearer):
    """The Owls are a match up in their series, and the Sharks are through by a forfeit."""
    second = server.http.get(cup).json()["rounds"][-1]["matches"][-1]["id"]
    server.http.put(f"/api/matches/{second}/result", json={"winner": 0}, headers=bearer).raise_for_status()
    (final,) = server.http.post(f"{cup}/rounds", headers=bearer).json()["rounds"][-1]["matches"]
    assert final["sides"] == [["Sharks"], ["Owls"]]


def test_its_imports_are_remembered_and_can_be_undone(upgraded):
    server = upgraded(RELEASE)
    with device_with(server, KNOWN["owner_device"]) as owner:
        assert "results.csv" in owner.open_form(f"{TABLE}import/").text
        for number in (1, 2):
            assert owner.submit(f"{TABLE}imports/{number}/undo/").is_redirect
    from_the_sheet, replaced, *others = HISTORY["matches"]
    assert ("Gus" in from_the_sheet["players"], replaced["title"]) == (True, "From the file")
    left = server.http.get(f"{TABLE}export.json").json()["matches"]
    assert holds(left, [replaced | {"title": "The opener"}, *others])


def test_every_line_of_its_logs_is_worded_in_each_language(upgraded):
    server = upgraded(RELEASE)
    links = rows(server, "SELECT link FROM tables_match WHERE NOT is_deleted")
    english, spanish = (
        "".join(
            server.http.get(f"/m/{link}/changes/", headers=headers).raise_for_status().text
            for (link,) in links
        )
        for headers in ({}, SPANISH)
    )
    for line in ("Bears withdrew", "Sharks win by 642", "The draw was changed", "table talk"):
        assert line in english
    assert ("Mano 1: Bob pidió 2" in spanish, "withdrew" in spanish) == (True, False)


def test_all_its_files_make_the_same_group_elsewhere(live):
    def without_links(event):
        rounds = [
            each | {"matches": [one | {"id": ""} for one in each["matches"]]} for each in event["rounds"]
        ]
        return event | {"id": "", "rounds": rounds}

    with Device(live.url) as device:
        table = imported(device, (RELEASE.folder / "history.json").read_bytes())
        for name in EVENTS:
            event = imported(device, (RELEASE.folder / f"{name}.json").read_bytes(), table)
            now, then = device.get(in_the_api(event)).json(), ANSWERS[in_the_api(KNOWN[name])]
            assert holds(without_links(now), without_links(then)), name
        assert holds_once_imported(device.get(f"{table}export.json").json(), HISTORY)

"""Nobody can fill the server: a match's size, an address's day, and a disk that runs low."""

import json
from dataclasses import fields

import pytest
from django.db import connection

from scorekeeper.rules.hand import MOST_HANDS, Hand
from scorekeeper.server import disk, limits
from scorekeeper.tables import sizes
from scorekeeper.tables.models import Change, StoredMatch, Table
from scorekeeper.tables.tight_json import TightJson
from tests.events.halls import plan
from tests.imports.importers import WEEK_1, Importer, sheet
from tests.play.phones import call, created, upload
from tests.tables.scorers import MADE, match_of, written

ENDLESS = {"target": None}
TOO_LARGE = "can hold at most 512 KB"
SHORT_OF_ROOM = "short of room"
NEIGHBOUR = {"REMOTE_ADDR": "192.0.2.7"}


def noted(letter="😀", notes=20):
    """16 KB of them."""
    return written(MADE, adjustments=[{"side": 0, "points": 1, "note": letter * 200}] * notes)


def as_utf8(body):
    return json.dumps(body, ensure_ascii=False).encode()


def match_with(hands):
    match = created(rules=ENDLESS)
    for number in range(1, hands + 1):
        assert match.put(number, noted()).status_code == 200
    return match


@pytest.fixture
def oversize(monkeypatch):
    """As an earlier release could store."""
    with monkeypatch.context() as then:
        then.setattr(sizes, "MOST_BYTES", 10**9)
        return match_with(33)


def test_a_match_holds_512_kb_by_every_road(phone):
    match = match_with(30)
    by_api, by_keypad = (
        match.put(31, noted()),
        match.scorer().tap(
            match,
            id="a",
            was={"key": "new"},
            hand=noted() | {"key": "new"},
            players=list(match.match.players),
        ),
    )
    body = as_utf8(match_of(*[noted()] * 31, rules=ENDLESS))
    for response in (by_api, by_keypad, call("POST", "/api/matches", body)):
        assert (response.status_code, TOO_LARGE in response.json()["error"]) == (422, True)
    assert f"The match of Ann, Bob, Cat and Dan {TOO_LARGE}" in Importer(phone, body).text
    assert (len(match.lines), StoredMatch.objects.count()) == (30, 1)
    assert match.put(31, written(MADE)).status_code == 200


def test_a_larger_one_that_is_stored_opens_and_can_be_corrected_shrunk_and_ended(oversize):
    scorer = oversize.scorer()
    for tail in ("", "board", "changes/", "export.json", "export.csv"):
        assert scorer.get(oversize.path + tail).status == 200
    assert oversize.put(1, noted() | {"bids": [3, 3, 3, 3]}, was=noted()).status_code == 200
    assert oversize.put(2, noted(notes=1), was=noted()).status_code == 200
    assert TOO_LARGE in oversize.put(34, noted()).json()["error"]
    path, token = f"/api/matches/{oversize.id}/result", oversize.table.scorer_token
    assert call("PUT", path, {"winner": 0}, token).status_code == 200


def test_undoing_an_import_puts_back_a_larger_one(oversize):
    smaller = match_of(MADE, rules=ENDLESS, key=oversize.row.key)
    importer = Importer(oversize.scorer(), as_utf8(smaller), oversize.table_path).keeping("file")
    assert len(oversize.lines) == 1
    importer.undo()
    assert len(oversize.lines) == 33


def test_a_match_that_is_not_measured_always_fits():
    """Every field of every hand is at its longest, whether or not the rules would have it."""
    fine = {"side": 9, "points": -100_000, "note": "😀" * 200}
    longest = {each.name: [26] * 10 for each in fields(Hand)} | {"key": "k" * 64, "bids": ["blind_nil"] * 10}
    hands = [
        longest | {"adjustments": [fine] * (at < sizes.ADJUSTMENTS_THAT_ALWAYS_FIT)}
        for at in range(MOST_HANDS)
    ]
    assert len(json.dumps(hands, cls=TightJson).encode()) < sizes.MOST_BYTES


def test_an_emoji_is_stored_at_its_own_size():
    match_with(1)
    octets = "LENGTH(CAST({} AS BLOB))" if connection.vendor == "sqlite" else "OCTET_LENGTH({}::text)"
    with connection.cursor() as cursor:
        for table, column in (("tables_match", "record"), ("tables_change", '"after"')):
            cursor.execute(f"SELECT MAX({octets.format(column)}) FROM {table}")
            assert 16_000 < cursor.fetchone()[0] < 19_000


def corrections_allowed(match, **address):
    """Each is of some 40 KB."""
    path, hands = f"/api/matches/{match.id}/hands/1", [noted("😀"), noted("🂡")]
    for done in range(50):
        was = match.read()["hands"][0]
        body = {"was": was, "hand": next(each for each in hands if each["adjustments"] != was["adjustments"])}
        if (
            response := call("PUT", path, as_utf8(body), match.table.scorer_token, **address)
        ).status_code != 200:
            assert (response.status_code, "for today" in response.json()["error"]) == (429, True)
            return done
    return None


def test_one_address_can_store_only_so_much_in_a_day(monkeypatch):
    match = match_with(1)
    owner, logged = match.owner(), Change.objects.count()
    monkeypatch.setattr(limits, "BYTES_IN_A_DAY", 500_000)
    allowed = corrections_allowed(match)
    assert 5 < allowed < 16
    assert Change.objects.count() == logged + allowed
    assert owner.get(match.path).status == 200
    assert corrections_allowed(match, **NEIGHBOUR) >= allowed
    monkeypatch.setattr(limits.STORING, "_window_ends", 0.0)
    assert corrections_allowed(match) >= allowed
    assert owner.send(f"{match.table_path}delete/", {"name": match.table.name}).status_code == 302
    assert not Table.every.exists()


def test_a_match_that_an_import_grows_in_place_is_counted(match, scorer):
    before = limits.STORING.used_by("127.0.0.1")
    file = as_utf8(match_of(*[noted()] * 20, rules=ENDLESS, key=match.row.key))
    importer = Importer(scorer, file, match.table_path)
    assert limits.STORING.used_by("127.0.0.1") == before
    importer.keeping("file")
    assert len(match.lines) == 20
    assert limits.STORING.used_by("127.0.0.1") > before + 320_000


def test_a_full_halls_evening_fits_the_least_allowance(match, scorer):
    """64 tables play six rounds of 15 hands, at six taps each."""
    before, was, players = limits.STORING.used_by("127.0.0.1"), {"key": "k" * 26}, list(match.match.players)
    for taps in range(1, 7):
        cells = [*[3, 3, 3, 3, 4, 3][:taps], *[None] * 8]
        hand = {"key": "k" * 26, "bids": cells[:4], "tricks": cells[4:8]}
        assert scorer.tap(match, id=f"{taps:026}", was=was, hand=hand, players=players).status_code == 200
        was = hand
    evening = (limits.STORING.used_by("127.0.0.1") - before) * 64 * 6 * 15
    assert 0 < evening < limits.BYTES_IN_AN_EVENING


def test_on_a_low_disk_imports_and_new_tables_are_refused_and_play_goes_on(match, scorer, phone, monkeypatch):
    previewed = Importer(scorer, sheet(WEEK_1), match.table_path)
    monkeypatch.setattr(disk, "spare_bytes", lambda: -1)
    for path, body in (("/api/matches", match_of()), ("/api/events", plan())):
        response = call("POST", path, body)
        assert (response.status_code, SHORT_OF_ROOM in response.json()["error"]) == (503, True)
    home = phone.get("/").press("Start", name_0="Zoë")
    assert (SHORT_OF_ROOM in home.text, home.values["name_0"]) == (True, "Zoë")
    assert (
        SHORT_OF_ROOM in phone.get("/events/new/").press("Make", entrants="A & B\nC & D\nE & F\nG & H").text
    )
    begun = phone.send("/scoring/", {"id": "a", "match": match_of()}, content_type="application/json")
    assert begun.status_code == 503
    assert SHORT_OF_ROOM in Importer(phone, sheet(WEEK_1)).text
    assert SHORT_OF_ROOM in previewed.press("Import").text
    assert (Table.every.count(), StoredMatch.objects.count()) == (1, 1)

    assert match.put(1, written(MADE)).status_code == 200
    assert match.another().put(1, written(MADE)).status_code == 200
    assert call("POST", "/api/events", plan(), match.table.scorer_token).status_code == 201


def test_an_import_that_runs_the_disk_low_is_taken_back(phone, monkeypatch):
    monkeypatch.setattr(disk, "is_low", lambda: StoredMatch.objects.count() > 50)
    file = {"matches": [match_of(MADE, key=f"k{number}") for number in range(200)]}
    assert SHORT_OF_ROOM in phone.send("/import/", {"file": upload(file), "confirm": ""}).text
    assert (Table.every.count(), StoredMatch.objects.count()) == (0, 0)


def test_on_a_low_disk_the_heaviest_address_stops_first(monkeypatch):
    match = match_with(1)
    monkeypatch.setattr(limits, "BYTES_IN_AN_EVENING", 200_000)
    assert corrections_allowed(match) is None
    monkeypatch.setattr(disk, "free_bytes", lambda: 1_000_000)
    assert corrections_allowed(match) == 0
    assert corrections_allowed(match, **NEIGHBOUR) > 0


def test_a_large_import_costs_no_play_on_a_low_disk(match, scorer, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_IN_AN_EVENING", 200_000)
    file = as_utf8(match_of(*[noted()] * 20, rules=ENDLESS))
    assert "Imported" in Importer(scorer, file, match.table_path).press("Import").text
    monkeypatch.setattr(disk, "free_bytes", lambda: 1_000_000)
    assert match.put(1, written(MADE)).status_code == 200


@pytest.mark.parametrize(("copies", "status"), [(1.9, 503), (2.1, 201)])
def test_the_disk_is_low_once_a_restore_would_not_fit(monkeypatch, copies, status):
    monkeypatch.setattr(disk, "spare_bytes", lambda: copies * disk.database_bytes())
    assert call("POST", "/api/matches", match_of()).status_code == status


def test_undo_brings_a_deleted_hand_back_to_a_larger_match_unless_it_has_moved_on(oversize):
    scorer = oversize.scorer()
    for moves_on, status in ((False, 200), (True, 422)):
        scorer.get(f"{oversize.path}hands/1/delete/").press("Delete")
        deletion = Change.objects.latest("pk").write_id
        if moves_on:
            assert scorer.get(f"{oversize.path}settings/").press("Save", title="Later").status == 200
        assert scorer.tap(oversize, id=f"back-{status}", undo=deletion).status_code == status
        assert len(oversize.lines) == 33 - moves_on


def test_the_keys_of_replaced_hands_do_not_pile_up(match, scorer):
    for turn in range(4):
        hands = [written(MADE if turn % 2 else "3 3 3 3 / 4 3 3 3", key=f"{turn}-{at}") for at in range(400)]
        file = as_utf8(match_of(*hands, rules=ENDLESS, key=match.row.key))
        Importer(scorer, file, match.table_path).keeping("file")
    assert (len(match.row.deleted_keys), match.row.deleted_keys[-1]) == (1_000, "2-399")

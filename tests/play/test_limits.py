import json

import pytest

from scorekeeper.server import limits
from scorekeeper.tables.models import Table
from tests.play.phones import Phone, call, created, upload
from tests.tables.scorers import MADE, match_of, written

NEIGHBOUR = {"REMOTE_ADDR": "192.0.2.7"}


def post(body, **extra):
    return call("POST", "/api/matches", body, **extra)


def padded(body, size):
    return json.dumps(body).encode().ljust(size)


def test_a_name_has_at_most_40_characters():
    assert created(players=["界" * 40, "Bob"]).table.players.count() == 2
    assert "at most 40 characters" in post(match_of(players=["x" * 41, "Bob"])).json()["error"]


def test_a_match_has_at_most_500_hands():
    match = created(*[MADE] * 499, rules={"target": None})
    assert match.put(500, written(MADE)).status_code == 200
    for response in (match.put(501, written(MADE)), post(match_of(*[MADE] * 501))):
        assert (response.status_code, response.json()["error"]) == (422, "A match holds at most 500 hands.")


def test_a_body_has_at_most_1_mb(match, scorer):
    assert post(padded(match_of(), 1_000_000)).status_code == 201
    response = post(padded(match_of(), 1_000_001))
    assert (response.status_code, response.json()["error"]) == (413, "That is too large. The limit is 1 MB.")
    assert scorer.send(f"{match.path}settings/", {"title": "x" * 1_000_000}).status_code == 413


def test_an_import_may_be_larger_than_other_requests_up_to_its_own_limit(phone, monkeypatch):
    too_large = phone.send("/import/", {"file": upload(b" ")}, CONTENT_LENGTH="101000001")
    assert (too_large.status_code, "The limit is 100 MB." in too_large.text) == (413, True)
    monkeypatch.setattr(limits, "MOST_IMPORT_BYTES", 2_000_000)
    replies = [
        phone.send("/import/", {"file": upload(padded(match_of(), size))}) for size in (2_000_000, 2_000_001)
    ]
    assert [(each.status_code, "That file is too large." in each.text) for each in replies] == [
        (200, False),
        (422, True),
    ]


def test_an_import_has_at_most_50_000_matches(phone):
    assert (
        "at most 50,000 matches" in phone.send("/import/", {"file": upload({"matches": [{}] * 50_001})}).text
    )


def test_pasted_rows_have_at_most_1_mb(phone):
    response = phone.send("/import/", {"pasted": "a,b\n" * 260_000})
    assert (response.status_code, "too much to paste" in response.text) == (413, True)


@pytest.mark.parametrize("depth", [33, 100_000])
def test_deep_nesting_is_refused(depth):
    response = post(b"[" * depth + b"]" * depth)
    assert (response.status_code, response.json()["error"]) == (400, "It is nested more than 32 levels deep.")


@pytest.mark.parametrize(
    "number", ["100001", "9" * 18, "9" * 5000, "1e999", "NaN"], ids=lambda text: text[:20]
)
def test_huge_numbers_are_refused(number):
    body = json.dumps(match_of(start={"totals": [0, "?"]})).replace('"?"', number)
    assert (post(body.encode()).status_code in (400, 422), Table.objects.count()) == (True, 0)


def test_creating_is_limited_for_each_address_by_every_road(match, scorer, monkeypatch):
    monkeypatch.setattr(limits.CREATING, "most", 1)
    response = post(match_of(), HTTP_X_FORWARDED_FOR="192.0.2.9")
    assert (response.status_code, response["Retry-After"]) == (429, "60")
    assert response.json()["error"].startswith("Too many new matches")
    for path, button in (("/", "Start"), (f"{match.table_path}new/", "Start"), (match.path, "Rematch")):
        assert scorer.get(path).press(button).status == 429
    assert (post(match_of(), **NEIGHBOUR).status_code, match.put(1, written(MADE)).status_code) == (201, 200)


def test_importing_is_limited(phone, monkeypatch):
    monkeypatch.setattr(limits.IMPORTING, "most", 2)
    assert [phone.send("/import/", {"file": upload(match_of())}).status_code for _ in range(3)] == [
        200,
        200,
        429,
    ]


def test_too_many_wrong_links_stop_only_wrong_ones(match, scorer, phone, monkeypatch):
    monkeypatch.setattr(limits.GUESSING, "most", 4)
    assert [phone.get(path).status for path in ("/m/a/", "/t/b/", "/join/c")] == [404] * 3
    assert match.put(1, {}, token="d").status_code == 403
    assert [phone.get(path).status for path in ("/m/e/", "/t/f/", "/join/g", "/own/h")] == [429] * 4
    assert match.put(1, {}, token="i").status_code == 429
    assert Phone(**NEIGHBOUR).get("/m/e/").status == 404
    table = match.table
    right = [match.path, f"{match.path}board", match.table_path, f"/api/matches/{match.id}"]
    right += [f"/join/{table.scorer_token}", f"/own/{table.owner_token}"]
    assert [phone.get(path).status for path in right] == [200] * len(right)
    assert (scorer.get(match.path).status, match.put(1, written(MADE)).status_code) == (200, 200)


def test_a_page_that_polls_a_dead_link_is_one_guess(match, phone, monkeypatch):
    monkeypatch.setattr(limits.GUESSING, "most", 2)
    assert [phone.get("/m/replaced/board").status for _ in range(5)] == [404] * 5
    assert [phone.get(path).status for path in ("/m/second/", "/m/third/", match.path)] == [404, 429, 200]


def test_a_limit_ends_with_its_window_and_can_be_turned_off(monkeypatch, settings):
    monkeypatch.setattr(limits.CREATING, "most", 1)
    assert [post(match_of()).status_code for _ in range(2)] == [201, 429]
    monkeypatch.setattr(limits.CREATING, "_window_ends", 0.0)
    assert [post(match_of()).status_code for _ in range(2)] == [201, 429]
    settings.RATE_LIMITS = False
    assert post(match_of()).status_code == 201


def test_an_ipv6_household_is_one_address():
    networks = [limits.network_of(each) for each in ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:1::1")]
    assert networks[0] == networks[1] != networks[2]
    assert limits.network_of("::ffff:192.0.2.7") == "192.0.2.7"

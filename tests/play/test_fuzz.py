"""Nothing that can be typed or sent gives a 500. The test client raises whatever a view does."""

import json
from collections import Counter
from random import Random

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.names import is_visible
from scorekeeper.formats.writer import match_json
from scorekeeper.tables import summaries
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes import phone_moves, televisions
from tests.formats.test_fuzz import AWKWARD, json_values, places
from tests.play.pages import values_of
from tests.play.phones import Phone, Played, call, cells, created, upload
from tests.play.routes import ROUTES, paths, readable
from tests.strategies import named_matches, seeded
from tests.tables.scorers import MADE, match_of, written

TYPED = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "6",
        "-1",
        "26",
        "1.5",
        "1e9",
        "9" * 17,
        "9" * 5000,
        "٣",
        "²",
        "\x00",
        "x" * 300,
    ),
    *("nil", "partner", "no", "nines", "board", "null", "[]", "{}", "[" * 5000, '"\\ud800"', "%ff=&=", "<b>"),
    *('{"key": "h1"}', '{"key": "h9", "out": [0, 9], "dealer": 99, "cards": -3}', '{"bids": [1]}'),
]
ROUNDS = 6
GAMES = {
    "spades": lambda: created(MADE, "nil 3 . ."),
    "nines": lambda: created(written("3 3 3 . / 3 3 3 .", out=[3]), game="nines"),
}


def is_handled(send, *request, **options):
    return status_of(send, *request, **options) < 500


def status_of(send, *request, **options):
    """Whatever was saved must also read back. It is then rolled back."""
    with transaction.atomic():
        status = send(*request, **options).status_code
        assert status >= 400 or summaries.rewrite(StoredMatch.objects.all()) == 0
        transaction.set_rollback(True)
    return status


def forms_of(phone, match):
    """Each distinct form, with a value for every field and button."""
    found = {}
    for page in map(phone.get, readable(match)):
        for form in (
            page.root.all("form", method="post")
            if page.response["Content-Type"].startswith("text/html")
            else ()
        ):
            fields = {
                each.attrs["name"]: each.attrs.get("value", "")
                for each in form.all("button")
                if "name" in each.attrs
            }
            fields |= values_of(form) | {each.attrs["name"]: [] for each in form.all(type="checkbox")}
            fields.pop("redraw", None)
            del fields["csrfmiddlewaretoken"]
            found[form.attrs.get("action") or page.path, *fields] = fields
    return [(path, fields) for (path, *_), fields in found.items() if fields]


@pytest.mark.parametrize("game", GAMES)
def test_mutated_forms(game):
    match, random = GAMES[game](), Random(game)
    owner = match.owner()
    forms = [each for each in forms_of(owner, match) if game == "nines" or "latecomer" not in each[0]]
    assert len(forms) > 12
    outcomes, needed = Counter(), {"name": "Zed", "link": match.path, "code": televisions.new_code().code}
    needed |= {f"total_{side}": str(100 + side) for side in range(4)} | {"player": "Yan", "seat": "0"}
    for path, fields in forms:
        # A form that is refused as it stands would never take a mutation past its first check.
        fields |= {name: value for name, value in needed.items() if fields.get(name) == ""}
        if path.endswith("/import/"):
            fields["pasted"] = "Team 1,Team 2,Score 1,Score 2\nAnn & Cat,Bob & Dan,510,200"
        if path == "/move/" and "code" in fields:
            fields["code"] = phone_moves.offer("another phone").code
        if path.endswith("/me/"):
            fields["name"] = "Ann"
        if "before" in fields:
            fields |= cells("4 3 1 1 / 4 3 1 1" if game == "nines" else MADE)
        assert status_of(owner.send, path, fields) in (200, 302), (path, fields)
        for _ in range(ROUNDS):
            names = random.sample(sorted(fields), min(len(fields), random.randint(1, 3)))
            changed = {name: random.choice([*TYPED, []]) for name in names}
            outcomes[status := status_of(owner.send, path, fields | changed)] += 1
            assert status in (200, 302, 400, 404, 409, 422), (path, changed)
    assert min(outcomes[302], outcomes[422]) > len(forms), outcomes


@pytest.mark.parametrize("route", ["hand", "delete-hand", "change-rules", "home"])
def test_every_awkward_text_in_the_hidden_fields(route):
    match = GAMES["nines"]()
    scorer, path = match.scorer(), paths(match)[route]
    fields = scorer.get(path).values
    for text in TYPED[-12:]:
        assert is_handled(scorer.send, path, fields | {"was": text, "shown": text}), text[:30]


def test_awkward_query_strings_and_numbers_in_paths():
    match = GAMES["spades"]()
    owner, real = match.owner(), paths(match)
    for route in ("home", "table", "table-export", "statistics", "changes", "match-board"):
        for text in ("", "-1", "9" * 5000, "\x00", "²", "%ff"):
            for names in (["page", "seen"], ["game", "player"]):
                assert is_handled(owner.client.get, real[route], dict.fromkeys(names, text)), (
                    route,
                    text[:30],
                )
    huge = dict.fromkeys(["place", "number", "player_id", "match_id", "grant_id"], 10**30)
    for name, path in paths(match, **huge).items():
        if path != real[name]:
            assert is_handled(owner.client.get, path), name
            assert is_handled(owner.send, path), name


@pytest.mark.parametrize(
    "headers",
    [
        {"CONTENT_TYPE": "multipart/form-data; boundary=x"},
        {"CONTENT_TYPE": "multipart/form-data"},
        {"CONTENT_TYPE": "application/x-www-form-urlencoded; charset=rot13"},
        {"CONTENT_TYPE": "text/plain; charset=hex"},
        {"HTTP_HOST": "a" * 5000},
        {"HTTP_HOST": "not a host"},
    ],
    ids=lambda headers: str(headers)[:60],
)
def test_awkward_headers_on_every_route(headers):
    match = GAMES["spades"]()
    owner = match.owner()
    for name, path in paths(match).items():
        send, data = (owner.client.get, None) if ROUTES[name][1] is None else (owner.send, {"a": "b"})
        assert is_handled(send, path, data, **headers), name


def test_every_awkward_value_in_every_place_of_a_write():
    match = GAMES["spades"]()
    scorer, token, path = match.scorer(), match.table.scorer_token, f"/api/matches/{match.id}/hands/1"
    fine = [{"side": 0, "points": 5, "note": "x"}]
    body = {
        "was": written(MADE, key="h1"),
        "hand": written(MADE, key="h1", cards=13, out=[], adjustments=fine),
    }
    random = Random(1)
    for container, key in list(places(body)):
        original = container[key]
        for container[key] in random.sample(AWKWARD, 4):
            assert is_handled(call, "PUT", path, body, token), body
            assert is_handled(scorer.tap, match, id="a", **body), body
        container[key] = original
    for value in AWKWARD:
        assert is_handled(scorer.tap, match, id=value, undo=value), value


@seeded(40)
@given(st.data())
def test_mutated_matches_posted_and_imported(data):
    body = match_of(
        MADE, title="x", key="k", side_names=["a", "b"], started_at="2024-01-01T00:00:00Z", rules={"nil": 5}
    )
    container, key = data.draw(st.sampled_from(list(places(body))))
    container[key] = data.draw(json_values)
    assert is_handled(call, "POST", "/api/matches", body)
    assert is_handled(Phone().send, "/import/", {"file": upload(json.dumps(body).encode()), "confirm": ""})


@seeded(12)
@given(named_matches().filter(lambda match: all(map(is_visible, match.players))))
def test_any_match_can_be_shown_and_its_forms_sent_back_unchanged(generated):
    match = Played(call("POST", "/api/matches", match_json(generated)).json()["id"])
    scorer, real = match.scorer(), paths(match)
    for route in ("match", "print", "current-hand", "insert-hand", "player", "table"):
        assert scorer.get(real[route]).status == 200
    assert "Nothing is different yet" in scorer.get(real["change-rules"]).press("Preview").text
    assert scorer.get(real["hand"]).press("Save the hand").path == match.path
    assert match.row.version == 1

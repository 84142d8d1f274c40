"""An event through the API, from its making to its winner."""

import pytest

from scorekeeper.events.models import Event
from scorekeeper.server import limits
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone, pairs, plan
from tests.play.phones import SECRET_KEY, Phone, call, created, path_of


def test_a_new_event_is_open_and_names_its_entrants():
    hall = Hall(SWISS | {"rounds": 1}, entrants=[pairs(1)[0], {"players": ["Bob", "Dan"]}])
    read = hall.call("GET", token=None).json()
    assert (read["status"], read["winner"], read["rounds"]) == ("open", None, [])
    assert [each["name"] for each in read["standings"]] == ["Sharks", "Bob & Dan"]


def test_a_swiss_sends_its_best_to_a_knockout_with_its_own_rules():
    final = KNOCKOUT | {"entrants": 4, "rules": {"target": 500}}
    hall = Hall(SWISS, final, entrants=7, rules={"target": 350, "minutes": 40}).draw()
    first = hall.match().read()
    assert (first["rules"]["target"], first["rules"]["minutes"]) == (350, 40)
    assert first["players"] == ["Sharks north", "Bears north", "Sharks south", "Bears south"]
    read = hall.finish_round().play_out().read()
    assert [(each["stage"], len(each["matches"]), len(each["byes"])) for each in read["rounds"]] == [
        *[(0, 3, 1)] * 3,
        *[(1, 2, 0), (1, 1, 0)],
    ]
    assert hall.match().read()["rules"]["target"] == 500
    assert read["winner"] == read["standings"][0]["name"] == hall.drawn()[0]["sides"][0][0]
    assert {each["played"] + each["byes"] for each in read["first_stage"]} == {3}
    assert hall.call("POST", "/rounds").status_code == 409


@pytest.mark.parametrize(
    ("game", "stages", "entrants", "matches"),
    [
        ("spades", [{"format": "round_robin"}], pairs(5), 10),
        ("spades", [{"format": "double_knockout"}], pairs(5), 8),
        ("spades", [KNOCKOUT], lone(3), 2),
        ("spades", [{"format": "mixer", "rounds": 3}], lone(9), 6),
        (
            "nines",
            [{"format": "mixer", "rounds": 2}, {"format": "mixer", "rounds": 1, "entrants": 4}],
            lone(9),
            7,
        ),
        ("nines", [SWISS], lone(4), 6),
    ],
)
def test_each_format_plays_to_its_end(game, stages, entrants, matches):
    read = Hall(*stages, game=game, entrants=entrants).play_out().read()
    assert sum(len(each["matches"]) for each in read["rounds"]) == matches
    assert read["winner"] == read["standings"][0]["name"]


def test_hands_that_reach_the_target_end_the_match_and_count_in_the_standings():
    hall = Hall(KNOCKOUT, entrants=2, rules={"target": 100}).draw()
    hall.match().put(1, {"bids": [5, 1, 5, 1], "tricks": [5, 1, 5, 2]}, token=hall.token)
    assert (hall.read()["status"], hall.read()["winner"]) == ("finished", "Sharks")
    assert (hall.standing("Sharks")["points_for"], hall.standing("Sharks")["points_against"]) == (100, 21)


def test_an_unfinished_round_blocks_the_next_and_a_repeat_starts_one():
    hall = Hall()
    assert [hall.call("POST", "/rounds", key="k").status_code for _ in "12"] == [201, 201]
    assert hall.call("POST", "/rounds").status_code == 409
    assert len(hall.read()["rounds"]) == 1


def test_a_repeated_making_is_one_event():
    replies = [call("POST", "/api/events", plan(), key=SECRET_KEY).json() for _ in "12"]
    assert (replies[0], Event.objects.count()) == (replies[1], 1)


def test_a_short_key_does_not_fetch_a_strangers_event():
    assert len({call("POST", "/api/events", plan(), key="1").json()["owner_url"] for _ in "12"}) == 2


def test_a_repeated_making_does_not_fetch_an_owner_link_that_has_replaced_its_own():
    first = call("POST", "/api/events", plan(), key=SECRET_KEY).json()
    Phone().join(path_of(first["owner_url"])).send(f"{path_of(first['table_url'])}links/owner/replace/")
    assert call("POST", "/api/events", plan(), key=SECRET_KEY).json()["table_url"] != first["table_url"]


def test_an_event_at_a_table_joins_its_history_but_not_its_board():
    ordinary = created()
    Hall(token=ordinary.table.scorer_token).draw().finish_round()
    players = call("GET", f"{ordinary.table_path}standings.json").json()["players"]
    assert {each["name"]: each["won"] for each in players}["Sharks north"] == 1
    assert ordinary.table.current_match() == ordinary.stored


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (plan(entrants=257), 422, "at most 256 entrants"),
        (plan({"format": "round_robin"}, entrants=256), 422, "at most 10,000"),
        (plan(SWISS | {"rounds": 4}), 422, "or a round robin"),
        (plan({"format": "ladder"}), 400, "ladder"),
        (plan(KNOCKOUT, SWISS | {"entrants": 2}), 422, "must be the last stage"),
        (plan({"format": "mixer", "rounds": 2}), 422, "lone players"),
        (plan(entrants=[*pairs(4), {"players": ["X", "sharks NORTH"]}]), 422, "Two players are called"),
        (plan(entrants=[*pairs(4), *lone(1)]), 422, "is a pair"),
        (plan(rules={"target": -5}), 422, "arget"),
        (plan(entrants={"name": "Ann"}), 400, "entrants"),
        ([], 400, "An event"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused_with_the_reason(body, status, words):
    response = call("POST", "/api/events", body)
    assert (response.status_code, words in response.json()["error"]) == (status, True), response.text
    assert not Event.objects.exists()


def test_making_drawing_and_signing_up_are_rate_limited(monkeypatch):
    hall = Hall(sign_up=True)
    for limit in (limits.FOUNDING, limits.DRAWING, limits.SIGNING_UP):
        monkeypatch.setattr(limit, "most", 1)
    assert call("POST", "/api/events", plan()).status_code == 429
    sign_ups = [hall.call("POST", "/entrants", {"name": name}, token=None) for name in ("One", "Two")]
    assert [each.status_code for each in sign_ups] == [201, 429]
    assert [hall.call("POST", "/rounds").status_code for _ in "12"] == [201, 429]

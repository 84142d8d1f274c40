"""The description and the server take the same requests, but for what the description says of itself."""

import json
import re
from itertools import product
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.test import Client

from scorekeeper.draws import Format
from scorekeeper.formats.events.entrants import ENTRANT_KEYS
from scorekeeper.formats.events.files import EVENT_KEYS
from scorekeeper.formats.events.plans import STAGE_KEYS
from scorekeeper.formats.events.rounds import FIXTURE_KEYS, ROUND_KEYS
from scorekeeper.formats.reader import GROUP_KEYS, HAND_KEYS, MATCH_KEYS
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import NAMED_GAMES
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone, pairs, plan
from tests.openapi.description import DESCRIPTION, for_body, places_in, validator
from tests.openapi.variations import LEFT_OUT, changed, variations
from tests.play.phones import call, created

# The refusals that no schema can foresee, by what they rest on.
OTHER_VALUES = ["with .* dealt", "sits this hand out", "whole pair's bid", "may be left open", "from 0 to 0"]
OTHER_VALUES += ["already has the key", "That makes .* matches", "needs partners", "a multiple of"]
STORED_MATCH = ["There are .* lists", "(seat|side).* must be from 0 to [1-3],", "in Nines", "has no partner"]
STORED_EVENT = ["Each entrant is a pair"]
REST_OF_THE_FILE = ["not among the entrants", "count the rounds begun", "has no match", "there twice"]
REST_OF_THE_FILE += ["do not fit", "cannot be in stage 1", "cannot end before", "not a known time zone"]
PLAYERS = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon"]
DAY, MOMENT = "2031-01-07", "2026-03-06T20:15:00-05:00"
ADJUSTMENT = {"side": 1, "points": -20, "note": "Table talk", "starting": False}
DETAILS = {"key": "first", "dealer": 1, "cards": 13, "adjustments": [ADJUSTMENT], "last": False}
SPADES_HAND = {"bids": [5, 3, None, 4], "tricks": [None] * 4, "renege": 1, "plays_on": True, "docked": [1, 0]}
NINES_HAND = {"bids": [1, 2, None], "tricks": [None] * 3, "trump": "clubs", "out": [2]}
SPADES = {
    "game": "spades",
    "players": PLAYERS[:4],
    "key": "friday",
    "title": "Friday",
    "rules": {"blind_min": 6, "bag_limit": None},
    "first_dealer": 1,
    "side_names": ["Us", "Them"],
    "start": {"totals": [9, 0], "bags": [1, 0], "hands": 2, "sets": [1, 0], "sets_in_a_row": [1, 0]},
    "ended": "conceded",
    "conceded_by": 1,
    "forfeited": [1],
    "result": {"totals": [300, 20], "winner": 0},
    "substitutes": [{"seat": 1, "player": "Zed", "from_hand": 3}],
    "started_at": MOMENT,
    "finished_at": MOMENT,
    "date_typed": False,
    "hands": [DETAILS | SPADES_HAND | {"trump": None, "out": []}],
}
NINES = {
    "game": "nines",
    "players": PLAYERS[:3],
    "start": {"bags": [0, 0, 0], "sets": [0, 0, 0], "sets_in_a_row": [0, 0, 0]},
    "hands": [NINES_HAND | {"renege": None, "plays_on": False, "docked": [0, 0, 0]}],
}
LISTS = {
    "barred_bids": [8],
    "prices": [{"from": 0, "to": 26, "blind": False, "made": 150, "set": -150}],
    "deals": [3],
    "trump_order": ["clubs"],
}
# What each format needs, and then what only some formats take.
NEEDED = {"swiss": {"rounds": 1}, "mixer": {"rounds": 1}, "open_play": {"minutes": 60}}
OPTIONS = {"rounds": 2, "minutes": 30, "dates": [DAY], "meetings": 2, "groups": 2, "best_of": 3}
OPTIONS |= {"third_place": True, "final": {"best_of": 3, "rules": {"target": 300}}, "entrants": 4}
AS_IF_LEFT_OUT = {"dates": [], "meetings": 1, "groups": 1, "best_of": 1, "third_place": False, "final": {}}
LEAGUE = {"format": "league", "dates": [DAY], "meetings": 2, "groups": 1, "rules": {"target": 200}}
PLAY_OFFS = KNOCKOUT | {key: OPTIONS[key] for key in ("best_of", "third_place", "final", "entrants")}
ENTRANT = {"name": "Larks", "players": ["Lee", "Lou"], "joined": 0, "withdrew": None, "paused": False}
EVENT = plan(
    LEAGUE, PLAY_OFFS, entrants=[ENTRANT, "Wrens"], pairs=True, preset="board", rules={"floor": -300}
)
EVENT |= {"tables": 2, "days_between": 7, "fit_rounds": False, "sign_up": True}
EVENT |= {"tie_breaks": ["scored"], "rank_by": "points"}
GROUP = {
    "name": "Club",
    "time_zone": "Europe/Paris",
    "seasons": [
        {"name": "Winter", "first_day": DAY, "last_day": DAY, "fewest_matches": 3, "ranked_by": "won"}
    ],
    "rule_sets": [{"name": "Ours", "game": "spades", "players": 4, "rules": {"target": 300}}],
    "hidden_players": ["Ann"],
}


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    settings.RATE_LIMITS = False


class Route:
    def __init__(self, method, path, token=None, unforeseen=(), **parameters):
        self.method, self.address = method, path.format(**parameters)
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
        self.allows = for_body(method, path).is_valid
        self.unforeseen = re.compile("|".join([*OTHER_VALUES, *unforeseen]))

    def answer(self, body):
        """Leaves everything as it was."""
        with transaction.atomic():
            response = self.client.generic(self.method, self.address, json.dumps(body), "application/json")
            transaction.set_rollback(True)
        assert response.status_code in (200, 201, 400, 409, 422), (body, response.text)
        return response.json().get("error")

    def disagreement(self, body):
        refusal = self.answer(body)
        if not self.allows(body):
            return None if refusal else "Only the server takes it."
        return refusal if refusal and not self.unforeseen.search(refusal) else None

    def disagreements(self, bodies):
        return [(body, fault) for body in bodies if (fault := self.disagreement(body))]

    def disagreements_around(self, good, **within):
        good = json.loads(json.dumps(good))
        assert (self.answer(good), self.allows(good)) == (None, True)
        return [
            (path, "left out" if value is LEFT_OUT else repr(value)[:60], fault)
            for path, value in variations(good, self.allows, **within)
            if not self.is_forgiven(good, path, value)
            and (fault := self.disagreement(changed(good, path, value)))
        ]

    def is_forgiven(self, good, path, value):
        """A name as a number, or a word that is not given in some other way than null."""
        if self.allows(changed(good, path, value)):
            return False
        if path[-1:] in (("preset",), ("rank_by",), ("ranked_by",)) and not value:
            return True
        return type(value) is int and self.allows(changed(good, path, str(value)))


MATCHES, EVENTS = Route("POST", "/api/matches"), Route("POST", "/api/events")


def stage(kind, **more):
    return {"format": kind, **NEEDED.get(kind, {}), **more}


@pytest.mark.parametrize("good", [SPADES, NINES], ids=GAMES)
def test_a_new_match(good):
    assert MATCHES.disagreements_around(good) == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_house_rule(game):
    rules = game.of(4).written() | {name: each for name, each in LISTS.items() if name in game.options()}
    good = {"game": game.game, "players": PLAYERS[:4], "rules": rules}
    assert MATCHES.disagreements_around(good, within=lambda path: path[:1] == ("rules",)) == []


@pytest.mark.parametrize("game", GAMES)
def test_seats_and_sides_follow_the_number_of_players(game):
    def bodies(count, rules):
        match = {"game": game, "players": PLAYERS[:count], "rules": rules}
        for each in {count // 2, count // 2 + 1, count, count + 1}:
            yield match | {"first_dealer": each - 1}
            yield match | {"result": {"winner": each - 1}}
            yield match | {"start": {"totals": [0] * each}}
            yield match | {"hands": [{"bids": [1] * each}]}

    rules = [{}, {"partners": True}, {"partners": False}] if game == "spades" else [{}]
    counts = range(1, GAMES[game].seats[-1] + 2)
    assert MATCHES.disagreements(body for each in product(counts, rules) for body in bodies(*each)) == []


@pytest.mark.parametrize(("match", "hand"), [(SPADES, DETAILS | SPADES_HAND), (NINES, NINES_HAND)], ids=GAMES)
def test_a_hand(match, hand):
    stored = created(game=match["game"], players=match["players"], rules=match.get("rules"))
    route = Route(
        "PUT", "/api/matches/{id}/hands/{n}", stored.table.scorer_token, STORED_MATCH, id=stored.id, n=1
    )
    assert route.disagreements_around({"hand": hand, "was": {}}) == []


@pytest.mark.parametrize("good", [{"totals": [1] * 10}, {"winner": 0}, {"totals": [1] * 10, "winner": 0}])
def test_a_result(good):
    stored = created(game="nines", players=PLAYERS)
    route = Route(
        "PUT", "/api/matches/{id}/result", stored.table.scorer_token, STORED_MATCH[:1], id=stored.id
    )
    assert route.disagreements_around(good) == []


def test_a_new_event():
    assert EVENTS.disagreements_around(EVENT) == []


@pytest.mark.parametrize(
    ("game", "kind"), [*product(GAMES, ["mixer"]), ("nines", "swiss"), ("spades", "open_play")]
)
def test_the_length_of_each_stage(game, kind):
    second = stage("mixer" if kind == "mixer" else "swiss", entrants=4)
    good = plan(stage(kind), second, game=game, entrants=[], sign_up=True)
    assert EVENTS.disagreements_around(good, within=lambda path: path[:1] == ("stages",)) == []


@pytest.mark.parametrize("kind", Format)
def test_the_options_of_each_format(kind):
    given = [*OPTIONS.items(), *AS_IF_LEFT_OUT.items(), *((key, None) for key in OPTIONS)]
    stages = [{"format": kind}, *(stage(kind, **{key: value}) for key, value in given)]
    extras = [{"fit_rounds": True}, {"days_between": 7}]
    bodies = [plan(each, entrants=[]) for each in stages]
    bodies += [plan(each, entrants=[], **more) for more in extras for each in stages[:1] + stages[2:4]]
    assert EVENTS.disagreements(bodies) == []


def test_the_order_of_stages():
    bodies = (
        plan(stage(one), stage(other, entrants=4), entrants=[]) for one, other in product(Format, Format)
    )
    assert EVENTS.disagreements(bodies) == []


def test_pairs_and_lone_players():
    named_after_them = [{"players": ["a" * 40, "b" * 40], "name": f"{'a' * 40} & {'b' * 40}"}]
    lists = [pairs(2), lone(2), ["Ann", "Bob"], "Ann\nBob", named_after_them]
    bodies = (
        plan(stage(kind), game=game, pairs=in_pairs, entrants=entrants)
        for game, kind, in_pairs, entrants in product(GAMES, ["swiss", "mixer"], [None, True, False], lists)
    )
    assert EVENTS.disagreements(bodies) == []


def exported():
    hall = Hall({"format": "league", "dates": [DAY]}, entrants=2).draw()
    file = json.loads(call("GET", f"{hall.path}export.json").getvalue()) | {"table": GROUP}
    file["event"]["entrants"][0] |= {"joined": 0, "withdrew": 1, "paused": False, "queued_at": MOMENT}
    drawn = file["event"]["rounds"][0]
    drawn |= {"groups": [["Sharks", "Jets"]], "closed": False, "started_at": MOMENT}
    drawn["swaps"] = [["Sharks", "Jets"]]
    drawn["matches"][0] |= {"slot": "W1-1", "forfeited": ["Sharks"], "date": DAY}
    return file


def test_an_events_file():
    def is_only_in_a_file(path):
        return len(path) < 2 or path[0] == "table" or path[1] in ("key", "entrants", "rounds")

    route = Route("POST", "/api/events", unforeseen=REST_OF_THE_FILE)
    assert route.disagreements_around(exported(), within=is_only_in_a_file) == []


@pytest.mark.parametrize(
    ("method", "tail", "good"),
    [
        ("POST", "entrants", ENTRANT),
        ("POST", "entrants", {"name": "Larks"}),
        ("POST", "entrants", "Larks"),
        ("PATCH", "entrants/{name}", {"here": True, "paid": True, "note": "Cash", "withdrawn": False}),
        ("PATCH", "entrants/{name}", {"paused": True}),
    ],
)
def test_an_entrant(method, tail, good):
    hall = Hall(stage("open_play")).draw()
    route = Route(method, f"/api/events/{{id}}/{tail}", hall.token, STORED_EVENT, id=hall.id, name="Sharks")
    assert route.disagreements_around(good) == []


@pytest.mark.parametrize("tail", ["rounds/{n}", "matches/{match}"])
def test_a_date(tail):
    hall = Hall({"format": "league"}, entrants=2).draw()
    route = Route(
        "PATCH", f"/api/events/{{id}}/{tail}", hall.token, id=hall.id, n=1, match=hall.drawn()[0]["id"]
    )
    assert route.disagreements_around({"date": DAY}) == []


@pytest.mark.parametrize(
    ("method", "path"), [("get", "/t/{id}/standings.json"), ("post", "/api/events/{id}/rounds")]
)
def test_each_parameter(method, path):
    item, hall = DESCRIPTION["paths"][path], Hall(SWISS | {"rounds": 1})
    for name in ("Sharks", "Jets"):
        hall.change(name, here=True)
    address = path.format(id=hall.event.table.link if method == "get" else hall.id)
    values = [
        *NAMED_GAMES,
        "solo",
        "all",
        "year",
        DAY,
        "0001-01-01",
        "9999-12-31",
        "2031-02-30",
        "-1",
        "?",
        True,
        False,
    ]
    asked = [
        each for each in item["parameters"] + item[method].get("parameters", []) if each["in"] == "query"
    ]
    verdicts = {}
    for parameter, value in product(asked, values):
        query = urlencode({parameter["name"]: str(value).lower()})
        is_read = call(method.upper(), f"{address}?{query}", token=hall.token).status_code != 400
        verdicts[query] = (is_read, validator(parameter["schema"]).is_valid(value))
    assert set(verdicts.values()) == {(True, True), (False, False)}, [
        query for query, (is_read, is_allowed) in verdicts.items() if is_read != is_allowed
    ]


def test_the_good_bodies_have_every_key_that_the_server_reads():
    known = MATCH_KEYS | HAND_KEYS | EVENT_KEYS | STAGE_KEYS | ENTRANT_KEYS | ROUND_KEYS | FIXTURE_KEYS
    good = [SPADES, NINES, EVENT, LEAGUE, PLAY_OFFS, NEEDED, exported()]
    assert {*known, *GROUP_KEYS} - {path[-1] for path, _ in places_in(good) if path} == set()

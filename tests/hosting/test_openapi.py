"""The server does what /api/openapi.json says, for requests that Schemathesis makes up from it."""

import re

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.specs.openapi import checks

from scorekeeper.openapi.routes import PATHS
from tests.play.routes import declared

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = [(path, method) for path, item in PATHS.items() for method in item if method != "parameters"]
QUICK = settings(
    max_examples=12,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
HAND = {"bids": [5, 3, "nil", 4], "tricks": [6, 7, 0, "partner"]}
EVENT = {
    "game": "spades",
    "entrants": [{"name": name} for name in ("Sharks", "Jets", "Owls", "Bears", "Crows")],
    "stages": [{"format": "swiss", "rounds": 2}, {"format": "knockout", "entrants": 2}],
}
LEAGUE = {
    **EVENT,
    "tables": 2,
    "days_between": 7,
    "stages": [
        {"format": "league", "groups": 2, "dates": ["2031-01-07"]},
        {"format": "knockout", "entrants": 2, "final": {"best_of": 3, "rules": {"target": 300}}},
    ],
}
# For each operation with a body, one that must succeed. Made-up ones mostly break some rule of the game.
GOOD = {
    "/api/matches": {"game": "spades", "players": ["Ann", "Bob", "Cat", "Dan"], "hands": [HAND]},
    "/api/matches/{id}/hands/{n}": {"hand": {"dealer": 2}},
    "/api/matches/{id}/result": {"totals": [500, 20]},
    "/api/events": EVENT,
    "/api/events/{id}/entrants": {"players": ["Lee", "Lou"]},
    "/api/events/{id}/entrants/{name}": {"paid": True, "note": "Cash"},
    "/api/events/{id}/rounds/{n}": {"date": "2031-02-04"},
    "/api/events/{id}/matches/{match}": {"date": None},
}


@pytest.fixture(scope="module")
def api(server):
    schema = schemathesis.openapi.from_dict(server.http.get("/api/openapi.json").json())
    schema.validate()
    with requests.Session() as session:
        session.trust_env = False
        yield schema, session


def things_to_open(server, path, method):
    """Values for the path's parameters that name something real, and the token for it."""
    if not path.startswith(("/api/events/", "/e/")):
        match = server.new_match(hands=[HAND], result={"winner": 0})
        return {
            "id": match.table_path.split("/")[2] if path.startswith("/t/") else match.id,
            "n": 1,
        }, match.token
    is_for_a_league = method == "patch" or path.endswith("/close")
    made = server.http.post("/api/events", json=LEAGUE if is_for_a_league else EVENT).json()
    real, bearer = {"id": made["id"], "n": 1, "name": "Sharks"}, {"Authorization": f"Bearer {made['token']}"}
    if not path.endswith("/rounds"):
        drawn = server.http.post(f"/api/events/{made['id']}/rounds", headers=bearer).json()
        real["match"] = drawn["rounds"][0]["matches"][0]["id"]
    return real, made["token"]


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_every_answer_is_as_described(server, api, path, method):
    (schema, session), (real, token) = api, things_to_open(server, path, method)
    operation, real = (
        schema[path][method.upper()],
        {name: real[name] for name in re.findall(r"{(\w+)}", path)},
    )

    def answer(case, token):
        case.headers.pop("Authorization", None)
        response = case.call(server.url, session, {"Authorization": f"Bearer {token}"})
        case.validate_response(response, checks=CHECKS)
        return response.status_code

    body = {"body": GOOD[path]} if "requestBody" in PATHS[path][method] else {}
    assert answer(operation.Case(path_parameters=real, **body), token) in (200, 201)

    for mode in schemathesis.GenerationMode:

        @QUICK
        @given(operation.as_strategy(generation_mode=mode))
        def check(case):
            answer(case, "wrong")
            case.path_parameters |= {name: real[name] for name in real.keys() & {"id", "match"}}
            status = answer(case, token)
            if body and case.meta.generation.mode.is_positive:
                assert status != 400

        check()


def test_it_describes_every_route():
    served = {name for name in declared() if name.startswith("api-")} - {"api-description"}
    assert len([path for path in PATHS if path.startswith("/api/")]) == len(served)

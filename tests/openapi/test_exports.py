"""Whatever the server exports, the description allows as a body."""

import json

import pytest
from hypothesis import given

from scorekeeper.formats.writer import scored_json
from scorekeeper.rules.replay import replay
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone
from tests.openapi.description import for_schema
from tests.play.phones import call
from tests.servers import ROOT
from tests.strategies import named_matches, seeded

LONG_NAMES = [{"players": [f"{number} {side * 38}" for side in "ns"]} for number in range(4)]
PLAY_OFFS = KNOCKOUT | {"entrants": 4, "third_place": True, "final": {"best_of": 3, "rules": {"target": 300}}}
EVENTS = {
    "swiss": ([SWISS | {"rounds": 1}, PLAY_OFFS], {"entrants": 5, "tables": 2}),
    "pools": ([{"format": "round_robin", "groups": 2}], {"entrants": LONG_NAMES}),
    "double": ([{"format": "double_knockout"}], {"entrants": 3, "preset": "board"}),
    "league": ([{"format": "league", "dates": ["2031-01-07"]}], {"days_between": 7}),
    "open play": ([{"format": "open_play", "minutes": 60}], {"rank_by": "points"}),
    "mixer": ([{"format": "mixer"}], {"entrants": lone(5), "fit_rounds": True}),
    "nines": ([{"format": "mixer", "rounds": 2}], {"entrants": lone(7), "game": "nines"}),
}


def faults(schema, value):
    return [each.message for each in for_schema(schema).iter_errors(value)]


@pytest.mark.parametrize(("stages", "fields"), EVENTS.values(), ids=EVENTS)
def test_an_event_before_its_draw_in_play_and_after_a_withdrawal(stages, fields):
    hall = Hall(*stages, **fields)
    steps = [
        hall.read,
        hall.draw,
        hall.finish_round,
        lambda: hall.withdraw(hall.read()["entrants"][0]["name"]),
    ]
    for step in steps:
        step()
        file = json.loads(call("GET", f"{hall.path}export.json").getvalue())
        assert faults("NewEvent", file) + faults("Event", hall.read()) == []
    assert call("POST", "/api/events", file).status_code == 201


@pytest.mark.parametrize("name", ["release-1/history", "release-2/history", "release-2/event"])
def test_the_files_of_earlier_releases(name):
    file = json.loads((ROOT / f"tests/fixtures/{name}.json").read_bytes())
    bodies = [("NewEvent", file)] if "event" in file else [("Match", each) for each in file["matches"]]
    assert {tuple(faults(*each)) for each in bodies} == {()}


@seeded(40)
@given(named_matches())
def test_any_match(match):
    written = scored_json(replay(match))
    written["score"]["version"] = 1
    assert faults("Match", written) + faults("ScoredMatch", written) == []

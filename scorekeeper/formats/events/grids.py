"""An event's standings and rounds, as rows for a spreadsheet."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorekeeper.formats.grids import Grid
from scorekeeper.rules.places import fate_of

STANDINGS = (
    *("place", "name", "players", "played", "won", "drawn", "lost", "byes"),
    *("points", "points_for", "points_against", "why"),
)
ROUNDS = ("round", "stage", "table", "side", "total", "result")


def standings_grid(event: Mapping[str, Any], part: str = "standings", name: str = "Standings") -> Grid:
    """`event` is as the API tells it."""
    players = {each["name"]: " & ".join(each["players"]) for each in event["entrants"]}
    lines = ({**each, "players": players[each["name"]]} for each in event[part])
    return Grid(name, STANDINGS, [tuple(line[column] for column in STANDINGS) for line in lines])


def event_grids(event: Mapping[str, Any]) -> list[Grid]:
    has_two_stages = any(each["stage"] for each in event["rounds"])
    first_stage = [standings_grid(event, "first_stage", "First stage")] if has_two_stages else []
    return [standings_grid(event), *first_stage, Grid("Rounds", ROUNDS, _round_rows(event))]


def _round_rows(event: Mapping[str, Any]) -> Iterable[tuple[Any, ...]]:
    for number, each in enumerate(event["rounds"], 1):
        for match in each["matches"]:
            for side, names in enumerate(match["sides"]):
                total = match["totals"] and match["totals"][side]
                yield (
                    number,
                    each["stage"] + 1,
                    match["table"],
                    " & ".join(names),
                    total,
                    _result(match, side),
                )
        yield from ((number, each["stage"] + 1, None, name, None, "bye") for name in each["byes"])


def _result(match: Mapping[str, Any], side: int) -> str:
    if set(match["sides"][side]) & set(match["forfeited"]):
        return "forfeited"
    return fate_of(match["places"], side).value if match["places"] else str(match["status"])

"""An event's standings and rounds, as rows for a spreadsheet."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorekeeper.formats.grids import Grid

STANDINGS = (
    *("place", "name", "players", "played", "won", "drawn", "lost", "byes"),
    *("points", "points_for", "points_against", "why", "total"),
)
POOLS = ("group", "group_place")
ROUNDS = ("round", "stage", "table", "side", "total", "result")


def standings_grid(event: Mapping[str, Any], part: str = "standings", name: str = "Standings") -> Grid:
    """`event` is as the API tells it."""
    players = {each["name"]: " & ".join(each["players"]) for each in event["entrants"]}
    lines = ({**each, "players": players[each["name"]]} for each in event[part])
    pools = {
        each["name"]: (each["group"] + 1, each["group_place"])
        for each in event["first_stage"]
        if "group" in each
    }
    rows = [(*(line[column] for column in STANDINGS), *pools.get(line["name"], ())) for line in lines]
    return Grid(name, STANDINGS + POOLS * bool(pools), rows)


def event_grids(event: Mapping[str, Any]) -> list[Grid]:
    has_two_stages = any(each["stage"] for each in event["rounds"])
    first_stage = [standings_grid(event, "first_stage", "First stage")] if has_two_stages else []
    columns = (*ROUNDS, "date") if any("date" in each for each in event["rounds"]) else ROUNDS
    rounds = Grid("Rounds", columns, (row[: len(columns)] for row in _round_rows(event)))
    return [standings_grid(event), *first_stage, rounds]


def _round_rows(event: Mapping[str, Any]) -> Iterable[tuple[Any, ...]]:
    for number, each in enumerate(event["rounds"], 1):
        for match in each["matches"]:
            for side in range(len(match["sides"])):
                total = match["totals"] and match["totals"][side]
                for result, names in _by_result(match, side).items():
                    yield (
                        number,
                        each["stage"] + 1,
                        match["table"],
                        " & ".join(names),
                        total,
                        result,
                        match.get("date"),
                    )
        yield from (
            (number, each["stage"] + 1, None, name, None, "bye", each.get("date")) for name in each["byes"]
        )


def _by_result(match: Mapping[str, Any], side: int) -> dict[str, list[str]]:
    """Partners whom a forfeit has parted get a row each."""
    found: dict[str, list[str]] = {}
    for at, name in enumerate(match["sides"][side]):
        result = (match["results"][side][at] or "lost") if match["results"] else match["status"]
        found.setdefault("forfeited" if name in match["forfeited"] else result, []).append(name)
    return found

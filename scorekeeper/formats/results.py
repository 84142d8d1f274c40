"""A result, as the match file and the API write it."""

from typing import Any

from scorekeeper.formats.values import fields, items, optional_whole, whole
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.match import Result
from scorekeeper.words import counted, phrase, phrase_in

MOST_SIDES = max(game.seats[-1] for game in GAMES.values())


def read_result(written: Any) -> Result:
    """A winner of null is a draw, which a winner left out is not."""
    found = fields(
        written, phrase("A result"), ("totals", "winner"), phrase_in("kind of word", "key of a result")
    )
    totals = items(found.get("totals"), phrase('The result\'s "%(key)s"', key="totals"))
    if len(totals) > MOST_SIDES:
        raise RuleError(
            counted(
                'A match has at most %(count)s side, but "totals" lists %(listed)s.',
                'A match has at most %(count)s sides, but "totals" lists %(listed)s.',
                MOST_SIDES,
                listed=len(totals),
            )
        )
    winner = optional_whole(found.get("winner"), phrase('The result\'s "%(key)s"', key="winner"))
    return Result(
        tuple(whole(each, phrase('Each of the result\'s "totals"')) for each in totals),
        winner,
        is_draw="winner" in found and winner is None,
    )


def result_json(result: Result) -> dict[str, Any]:
    written: dict[str, Any] = {"totals": list(result.totals)} if result.totals else {}
    return written | ({"winner": result.winner} if result.is_draw or result.winner is not None else {})

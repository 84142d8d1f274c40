"""What the page's script is told with each board. It holds no right: viewers get it too."""

import json
from collections.abc import Iterable

from scorekeeper.formats.names import parted
from scorekeeper.formats.writer import hand_json
from scorekeeper.play.boards.cards import is_overlong
from scorekeeper.rules.replay import Row, Sheet
from scorekeeper.tables.models import StoredMatch


def state_text(stored: StoredMatch, sheet: Sheet, hands: Iterable[str], **more: object) -> str:
    """`hands` has the `hand_text` of each row, which need not be written again for each board."""
    rest = _in_a_script({**_state(stored, sheet), **more})
    return f'{rest[:-1]},"hands":[{",".join(hands)}]}}'


def hand_text(row: Row) -> str:
    return _in_a_script(hand_json(row.deal.hand))


def _in_a_script(value: object) -> str:
    """JSON on one line, escaped as Django's `json_script` does."""
    text = json.dumps(value, separators=(",", ":"))
    return text.replace("<", r"\u003C").replace(">", r"\u003E").replace("&", r"\u0026")


def _state(stored: StoredMatch, sheet: Sheet) -> dict[str, object]:
    match, players, opening = sheet.match, sheet.current.players, sheet.opening
    has_sets = match.start.sets or match.start.sets_in_a_row
    return {
        "id": stored.handle,
        "version": stored.version,
        "players": players,
        "sideNames": match.names_of_sides,
        "partings": {
            name: parted(name, names)
            for names, each_has in ((players, 1), (match.names_of_sides, len(match.rules.sides[0])))
            for name in names
            if is_overlong(name, each_has)
        },
        "isOver": sheet.outcome.is_over,
        "winner": sheet.outcome.winner,
        "ended": "forfeit" if match.is_walkover else "result" if match.result else match.ended,
        **({"forfeited": match.forfeited} if match.forfeited else {}),
        "onward": stored.next_match_state,
        "deletedKeys": stored.deleted_keys,
        "firstDealer": match.first_dealer,
        "firstNumber": match.number_of(0),
        "opening": {"totals": opening.totals, "bags": opening.bags}
        | ({"sets": opening.sets, "running": opening.sets_running} if has_sets else {}),
        "totals": sheet.standing.totals,
        **rules_state(sheet),
    }


def rules_state(sheet: Sheet) -> dict[str, object]:
    """Enough to deal further hands with no network."""
    rules = sheet.match.rules
    return {
        "sides": rules.sides,
        "firstBidsItself": not rules.has_bidding(1),
        "cards": rules.cards,
        "schedule": rules.schedule,
        "lastHand": rules.last_hand,
        "trick": rules.trick_word.removesuffix("s"),
        "keys": rules.keypad(sheet.current),
    }

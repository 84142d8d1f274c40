"""Writing the match file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from scorekeeper.formats.group import Group, group_json
from scorekeeper.formats.reader import FORMAT
from scorekeeper.formats.results import result_json
from scorekeeper.rules.hand import Adjustment, Hand
from scorekeeper.rules.match import Match, Start
from scorekeeper.rules.replay import Row, Sheet

Json = dict[str, Any]


def file_text(
    sheets: Iterable[Sheet],
    table_name: str = "",
    time_zone: str = "",
    event: Json | None = None,
    group: Group | None = None,
) -> Iterator[str]:
    """In pieces, so that a long history is never all in memory. Each hand has a line, for editors."""
    table = _given(name=table_name, time_zone=time_zone, **group_json(group or Group()))
    yield _dump({"format": FORMAT, **_given(table=table, event=event)})[:-1] + ', "matches": ['
    for number, sheet in enumerate(sheets):
        match = scored_json(sheet)
        hands = ",".join(f"\n  {_dump(hand)}" for hand in match.pop("hands"))
        yield f'{"," if number else ""}\n {_dump(match)[:-1]}, "hands": [{hands}]}}'
    yield "\n]}\n"


def match_json(match: Match) -> Json:
    return {
        **_given(key=match.key, title=match.title),
        "game": match.rules.game,
        "players": list(match.players),
        "rules": match.rules.written(),
        "first_dealer": match.first_dealer,
        **_given(
            side_names=list(match.side_names),
            start=None if match.start == Start() else _start_json(match.start),
            ended=match.ended,
            conceded_by=match.conceded_by,
            result=match.result and result_json(match.result),
            substitutes=[asdict(each) for each in match.substitutes],
            forfeited=list(match.forfeited),
            started_at=match.started_at and match.started_at.isoformat(),
            finished_at=match.finished_at and match.finished_at.isoformat(),
            date_typed=match.date_typed or None,
        ),
        "hands": [hand_json(hand) for hand in match.hands],
    }


def _start_json(start: Start) -> Json:
    """Keys are made from this, so the order of its fields never changes."""
    fields = asdict(start).items()
    return _given(**{name: list(each) if isinstance(each, tuple) else each for name, each in fields})


def adjustment_json(adjustment: Adjustment) -> Json:
    return {name: value for name, value in asdict(adjustment).items() if value is not False}


def hand_json(hand: Hand) -> Json:
    details = {
        name: list(value) if isinstance(value, tuple) else value for name, value in hand.details().items()
    }
    if hand.adjustments:
        details["adjustments"] = [adjustment_json(each) for each in hand.adjustments]
    return _given(key=hand.key, bids=list(hand.bids), tricks=list(hand.tricks)) | details


def scored_json(sheet: Sheet) -> Json:
    standing = sheet.standing
    return {
        **match_json(sheet.match),
        "hands": [{**hand_json(row.deal.hand), "score": _hand_score(row)} for row in sheet.rows],
        "score": {
            "totals": list(standing.totals),
            "bags": list(standing.bags),
            "sandbags": list(standing.sandbags),
            "winner": sheet.outcome.winner,
            "status": sheet.outcome.status,
            "places": list(sheet.outcome.places) or None,
        },
    }


def _hand_score(row: Row) -> Json | None:
    if not row.scores:
        return None
    return {
        "points": [score.points for score in row.scores],
        "totals": list(row.after.totals),
        "bags": list(row.after.bags),
        "sandbags": [score.sandbags for score in row.scores],
        "dealer": row.deal.dealer,
        "cards": row.deal.cards,
        "warnings": [str(warning) for warning in row.warnings],
    }


def _given(**fields: Any) -> Json:
    return {key: value for key, value in fields.items() if value or value == 0}


def _dump(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)

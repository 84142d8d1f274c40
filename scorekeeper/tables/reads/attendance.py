"""Who usually plays at a table, who is here tonight, and who should play next."""

from typing import NamedTuple

from django.utils import timezone

from scorekeeper.draws.taking_turns import LineUp, next_line_up
from scorekeeper.formats.names import alphabetical, folded
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.game import Rules
from scorekeeper.rules.match import Match
from scorekeeper.tables.models import SAME_SITTING, StoredMatch, Table
from scorekeeper.tables.reads.player_lists import busiest

USUAL_PLAYERS = 24
RECALLED_MATCHES = 40


class Regulars(NamedTuple):
    usual: list[str]
    others: list[str]


class Suggestion(NamedTuple):
    players: list[str]  # By seat.
    sitting_out: list[str]


def regulars(table: Table) -> Regulars:
    """Those who have played most come first. Hidden players are in neither list."""
    names = [each.name for each in busiest(table.players.present().filter(is_hidden=False))]
    return Regulars(
        *(sorted(each, key=alphabetical) for each in (names[:USUAL_PLAYERS], names[USUAL_PLAYERS:]))
    )


class Attendance:
    def __init__(self, table: Table) -> None:
        since = timezone.now() - SAME_SITTING
        recent = table.matches.filter(is_deleted=False).order_by("-played_at", "-pk")[:RECALLED_MATCHES]
        played = [each for each in reversed(recent) if each.record["hands"] or each.status != PLAYING]
        self._tonight = [each for each in played if each.played_at >= since]
        self._earlier = [each for each in played if each.played_at < since]
        said_at = table.attendees_at if table.attendees_at and table.attendees_at >= since else None
        here = {folded(name): name for name in (table.attendees if said_at else ())}
        for stored in (each for each in self._tonight if not said_at or each.changed_at > said_at):
            seated = dict(enumerate(stored.record["players"]))
            seated |= {each["seat"]: each["player"] for each in stored.record.get("substitutes", ())}
            if not said_at or stored.played_at > said_at:
                here |= {folded(name): name for name in stored.people}
            for leaver in set(stored.people) - set(seated.values()):
                here.pop(folded(leaver), None)
        self.here = list(here.values())

    def suggestion(self, rules: Rules) -> Suggestion | None:
        if len(self.here) <= rules.players:
            return None
        names = {folded(name): name for name in self.here}
        sides = next_line_up(
            list(names),
            len(rules.sides),
            len(rules.sides[0]),
            _line_ups(self._tonight),
            _line_ups(self._earlier),
        )
        seated = {
            seat: key
            for seats, side in zip(rules.sides, sides, strict=True)
            for seat, key in zip(seats, side, strict=True)
        }
        return Suggestion(
            [names[seated[seat]] for seat in range(rules.players)],
            [name for key, name in names.items() if key not in seated.values()],
        )


def _line_ups(matches: list[StoredMatch]) -> list[LineUp]:
    return [_line_up(each.match()) for each in matches]


def _line_up(match: Match) -> LineUp:
    return tuple(
        tuple(folded(name) for seat in seats for name in match.people_at(seat)) for seats in match.rules.sides
    )

"""A fixture as it stands: its result, read from its match's summary, and one writer's role at it."""

import json
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from scorekeeper import draws
from scorekeeper.events.models import Fixture
from scorekeeper.formats.events.seats import entrant_at
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.places import Fate
from scorekeeper.tables.access import Role


class ScoredFixture(NamedTuple):
    id: int
    round_id: int
    card_table: int | None
    sides: list[list[int]]
    slot: str
    turn: int
    ended_at: float | None
    has_own_clock: bool
    day: date | None
    match_id: int
    link: str
    key: str
    status: str
    summary: dict[str, Any]
    played_at: datetime
    ended_by_card_at: datetime | None

    @property
    def entrants(self) -> list[int]:
        return [entrant for side in self.sides for entrant in side]

    @property
    def is_over(self) -> bool:
        return self.status != PLAYING

    @property
    def is_walkover(self) -> bool:
        return bool(self.summary["is_walkover"])

    @property
    def has_entry(self) -> bool:
        """A forfeit is none: it follows from a withdrawal, and would follow again."""
        return bool(self.summary["has_entry"])

    @property
    def forfeited(self) -> list[int]:
        return list(dict.fromkeys(entrant_at(self.sides, seat) for seat in self.summary["forfeited"]))

    @property
    def fates(self) -> dict[int, str | None]:
        """By entrant. Empty while it is in play, or if it was abandoned."""
        return {entrant_at(self.sides, seat): fate for seat, fate in enumerate(self.summary["fates"])}

    @property
    def totals(self) -> tuple[int, ...] | None:
        """None where nothing was scored, which must not pass for nought each."""
        said = self.summary
        is_known = said["result"].get("totals") if said["result"] else said["hands"]
        return tuple(said["totals"]) if is_known else None

    @property
    def as_drawn(self) -> draws.Fixture:
        dealer = entrant_at(self.sides, self.summary["first_dealer"])
        seat = self.id, self.has_entry, self.card_table, self.turn, self.ended_at
        return draws.Fixture(tuple(map(tuple, self.sides)), self.slot, self._outcome, dealer, *seat)

    @property
    def _outcome(self) -> draws.Outcome | None:
        if not self.is_over:
            return None
        on_top = {each for each, fate in self.fates.items() if fate in (Fate.WON, Fate.DRAWN)}
        return draws.Outcome(
            tuple(at for at, side in enumerate(self.sides) if on_top.intersection(side)),
            self.totals if on_top and not self.is_walkover else None,
            frozenset(self.forfeited),
            tuple(self.summary["places"]),
            self.is_walkover,
        )


COLUMNS = (
    *("id", "round_id", "card_table", "sides", "slot", "turn", "ended_at", "has_own_clock", "day"),
    *(
        "match_id",
        "match__link",
        "match__key",
        "match__status",
        "match__summary",
        "match__played_at",
        "ended_by_card_at",
    ),
)


def scored_fixtures(**where: object) -> list[ScoredFixture]:
    rows = Fixture.objects.filter(**where).order_by("position").values_list(*COLUMNS)
    return [ScoredFixture(*row) for row in rows]


class FixtureFacts(NamedTuple):
    event_id: int
    round_id: int
    fixture_id: int
    role: Role
    is_live: bool  # Its round is the last, or is of the league that is being played.
    is_in_a_league: bool
    is_round_closed: bool
    round_clock: list[Any]  # A `Clock`, once it has been started.
    has_own_clock: bool
    is_event_due: bool


# Every tap in an event asks this, so it is one query, in plain SQL as `tables/queries.py` explains.
FACTS = """
    SELECT e.id, r.id, f.id, CAST(e.record AS text), CAST(r.clock AS text), CAST(f.sides AS text),
        r.stage, r.is_closed, f.has_own_clock, e.due_at <= %(now)s,
        (SELECT MAX(stage) FROM events_round WHERE event_id = e.id AND number > r.number),
        e.organiser_token = %(token)s
            OR EXISTS (SELECT 1 FROM events_organiser WHERE device = %(device)s AND event_id = e.id),
        EXISTS (SELECT 1 FROM events_scan WHERE device = %(device)s AND fixture_id = f.id)
            OR EXISTS (
                SELECT 1 FROM events_card
                WHERE token = %(token)s AND event_id = e.id AND card_table = f.card_table AND NOT EXISTS (
                    SELECT 1 FROM events_fixture
                    WHERE round_id = r.id AND card_table = f.card_table AND turn > f.turn
                )
            ),
        (SELECT id FROM events_entrant WHERE token = %(token)s AND withdrew IS NULL)
    FROM events_fixture f JOIN events_round r ON r.id = f.round_id JOIN events_event e ON e.id = r.event_id
    WHERE f.match_id = %(match)s"""


def facts_of(match_id: int, *, device: str = "", token: str = "") -> FixtureFacts | None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(FACTS, {"match": match_id, "device": device, "token": token, "now": now})
        if (row := cursor.fetchone()) is None:
            return None
    ids, (plan, clock, sides) = row[:3], map(json.loads, row[3:6])
    stage, is_closed, has_own_clock, is_due, later_stage, is_organiser, has_card, entrant = row[6:]
    is_playing = has_card or any(entrant in side for side in sides)
    is_in_a_league = plan["stages"][stage]["format"] == draws.Format.league
    return FixtureFacts._make(
        (
            *ids,
            Role.ORGANISER if is_organiser else Role.CARD if is_playing else Role.VIEWER,
            later_stage is None or (is_in_a_league and later_stage == stage),
            *(is_in_a_league, bool(is_closed), clock, bool(has_own_clock), bool(is_due)),
        )
    )

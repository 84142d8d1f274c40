"""Where a match stands in its event, and which role the event gives to one writer there."""

import json
from typing import NamedTuple

from django.db import connection

from scorekeeper.tables.access import Role


class Place(NamedTuple):
    event_id: int
    round_id: int
    fixture_id: int
    role: Role
    is_in_last_round: bool
    round_clock: list[float | None]


# Every tap in an event asks this, so it is one query, in plain SQL as `tables/look_ups.py` explains.
PLACE = """
    SELECT e.id, r.id, f.id, CAST(r.clock AS text),
        NOT EXISTS (SELECT 1 FROM events_round WHERE event_id = e.id AND number > r.number),
        e.organiser_token = %(token)s
            OR EXISTS (SELECT 1 FROM events_organiser WHERE device = %(device)s AND event_id = e.id),
        EXISTS (SELECT 1 FROM events_scan WHERE device = %(device)s AND fixture_id = f.id)
            OR EXISTS (
                SELECT 1 FROM events_card
                WHERE token = %(token)s AND event_id = e.id AND card_table = f.card_table
            )
    FROM events_fixture f JOIN events_round r ON r.id = f.round_id JOIN events_event e ON e.id = r.event_id
    WHERE f.match_id = %(match)s"""


def place_of(match_id: int, *, device: str = "", token: str = "") -> Place | None:
    with connection.cursor() as cursor:
        cursor.execute(PLACE, {"match": match_id, "device": device, "token": token})
        if (row := cursor.fetchone()) is None:
            return None
    event_id, round_id, fixture_id, clock, is_in_last_round, is_organiser, has_card = row
    role = Role.ORGANISER if is_organiser else Role.CARD if has_card else Role.VIEWER
    return Place(event_id, round_id, fixture_id, role, bool(is_in_last_round), json.loads(clock))

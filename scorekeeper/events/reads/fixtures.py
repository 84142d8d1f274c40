"""A drawn match as it stands, read from its summary, and what that means for its entrants."""

import json
from functools import cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import TextField
from django.db.models.functions import Cast

from scorekeeper import draws
from scorekeeper.events.models import Fixture
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import ABANDONED


class Drawn(NamedTuple):
    id: int
    round_id: int
    card_table: int
    sides: list[list[int]]
    slot: str
    forfeited: list[int]
    match_id: int
    link: str
    key: str
    status: str
    summary: dict[str, Any]

    @property
    def entrants(self) -> list[int]:
        return [entrant for side in self.sides for entrant in side]

    @property
    def is_over(self) -> bool:
        return self.status != PLAYING

    @property
    def has_entry(self) -> bool:
        """A forfeit is none: it follows from a withdrawal, and would follow again."""
        said = self.summary
        return bool(said["is_begun"] or said["result"] or (said["ended"] and not self.forfeited))

    @property
    def totals(self) -> tuple[int, ...] | None:
        """None where nothing was scored, which must not pass for nought each."""
        said = self.summary
        is_known = said["result"].get("totals") if said["result"] else said["hands"]
        return tuple(said["totals"]) if is_known else None

    @property
    def pairing(self) -> draws.Pairing:
        unplayed = draws.Pairing(tuple(map(tuple, self.sides)), self.slot)
        return draws.Pairing(unplayed.sides, self.slot, self._outcome(unplayed) if self.is_over else None)

    def _outcome(self, unplayed: draws.Pairing) -> draws.Outcome:
        if self.forfeited and self.summary["ended"] and not (self.summary["result"] or self._plays_on):
            return unplayed.forfeited_by(*self.forfeited)
        if self.status == ABANDONED:
            return draws.Outcome(())
        # They had finished on paper before they left, and the organiser has since said how.
        gone = frozenset(() if self.summary["result"] and len(self.entrants) == 2 else self.forfeited)
        stayed = [at for at, side in enumerate(self.sides) if not set(side) <= gone]
        places = {at: place for at in stayed if (place := self.summary["places"][at])}
        winners = [at for at, place in places.items() if place == min(places.values())]
        return draws.Outcome(tuple(winners), self.totals, gone, tuple(self.summary["places"]))

    @property
    def _plays_on(self) -> bool:
        """At a table of lone players, the others finish without a leaver."""
        return len(self.sides) > 2 and self.status != ABANDONED


COLUMNS = (
    *("id", "round_id", "card_table", "sides", "slot", "forfeited", "match_id"),
    *("match__link", "match__key", "match__status", "match__summary"),
)


def drawn_matches(**where: object) -> list[Drawn]:
    rows = Fixture.objects.filter(**where).order_by("card_table").values_list(*COLUMNS)
    return [Drawn(*row) for row in rows]


AS_JSON = frozenset({"sides", "forfeited", "match__summary"})
Unparsed = tuple[Any, ...]


def unparsed_matches(round_id: int) -> list[Unparsed]:
    """For the boards, which ask every second. Only the rows that have changed then need parsing."""
    with connection.cursor() as cursor:
        cursor.execute(_unparsed_sql(), [round_id])
        return list(cursor.fetchall())


@cache
def _unparsed_sql() -> str:
    """The ORM takes longer to build it than the database does to answer."""
    columns = (Cast(each, TextField()) if each in AS_JSON else each for each in COLUMNS)
    return (
        Fixture.objects.filter(round_id=1)
        .order_by("card_table")
        .values_list(*columns)
        .query.sql_with_params()[0]
    )


def parsed(row: Unparsed) -> Drawn:
    return Drawn._make(
        json.loads(cell) if name in AS_JSON else cell for name, cell in zip(COLUMNS, row, strict=True)
    )

"""A drawn match as it stands, read from its summary, and what that means for its entrants."""

from typing import Any, NamedTuple

from scorekeeper import draws
from scorekeeper.events.models import Fixture
from scorekeeper.formats.events.seats import entrant_at
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.places import Fate


class Drawn(NamedTuple):
    id: int
    round_id: int
    card_table: int
    sides: list[list[int]]
    slot: str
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
    def pairing(self) -> draws.Pairing:
        dealer = entrant_at(self.sides, self.summary["first_dealer"])
        return draws.Pairing(tuple(map(tuple, self.sides)), self.slot, self._outcome, dealer)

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
    *("id", "round_id", "card_table", "sides", "slot", "match_id"),
    *("match__link", "match__key", "match__status", "match__summary"),
)


def drawn_matches(**where: object) -> list[Drawn]:
    rows = Fixture.objects.filter(**where).order_by("card_table").values_list(*COLUMNS)
    return [Drawn(*row) for row in rows]

"""An event's standings, arranged for showing."""

from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.models import Entrant
from scorekeeper.events.reads.state import EventState
from scorekeeper.rules.words import count


class StandingsRow(NamedTuple):
    entrant: Entrant
    standing: draws.Standing

    @property
    def points(self) -> str:
        whole, half = divmod(round(2 * self.standing.points), 2)
        return f"{whole or ''}½" if half else str(whole)

    @property
    def total(self) -> str:
        return f"{self.standing.total:.1f}".removesuffix(".0").replace("-", "−")

    @property
    def notes(self) -> str:
        standing = self.standing
        counts = [
            count(many, what) for many, what in ((standing.drawn, "draw"), (standing.byes, "bye")) if many
        ]
        has_left = self.entrant.withdrew is not None and "withdrew" not in standing.why
        return " · ".join(filter(None, [*counts, standing.why, "withdrew" * has_left]))

    @property
    def difference(self) -> int:
        return self.standing.points_for - self.standing.points_against


class Standings(NamedTuple):
    title: str
    rows: tuple[StandingsRow, ...]
    is_league: bool  # Otherwise the places come from how far each got, and not from these figures.
    qualifying: int = 0  # How many of them go on.
    has_scoring_byes: bool = True

    @property
    def last_in(self) -> StandingsRow | None:
        """The last who would go on, if anyone still playing would not."""
        staying = [each for each in self.rows if each.entrant.withdrew is None]
        return staying[self.qualifying - 1] if 0 < self.qualifying < len(staying) else None

    @property
    def has_shared_place(self) -> bool:
        return len({each.standing.place for each in self.rows}) < len(self.rows)


def standings_of(now: EventState) -> tuple[Standings, ...]:
    """The overall placing first. Once a second stage has begun, the first stage's own follow it."""
    stages = now.event.plan.stages
    byes_score = stages[0].has_scoring_byes
    if not now.stage:
        rows, going_on = _rows(now, now.placings), stages[-1].entrants or 0
        return (Standings("Standings", rows, not stages[0].is_knockout, going_on, byes_score),)
    first = _rows(now, draws.standings(now.tournament, 0))
    return (
        Standings("Places", _rows(now, now.placings), is_league=False),
        Standings("First stage", first, is_league=True, has_scoring_byes=byes_score),
    )


def _rows(now: EventState, standings: tuple[draws.Standing, ...]) -> tuple[StandingsRow, ...]:
    return tuple(StandingsRow(now.entrants[each.entrant], each) for each in standings)

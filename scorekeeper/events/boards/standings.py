"""An event's standings, arranged for showing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.models import Entrant
from scorekeeper.events.reads.state import FINISHED, EventState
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
    has_figures: bool  # Otherwise the places come from how far each got, and not from these figures.
    qualifying: int = 0  # How many of them go on.
    stage: draws.Stage | None = None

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
    stages, places = now.event.plan.stages, Standings("Places", _rows(now, now.placings), has_figures=False)
    if not now.stage:
        return (*[places] * (now.status == FINISHED and stages[0].groups > 1), *of_stage(now, 0))
    second = of_stage(now, 1, "Second stage") if stages[1].is_league or stages[1].groups > 1 else ()
    return (places, *second, *of_stage(now, 0, "The league" if stages[0].is_league else "First stage"))


def of_stage(now: EventState, index: int, title: str = "Standings") -> tuple[Standings, ...]:
    """One for each pool."""
    stages = now.event.plan.stages
    stage, lines = stages[index], draws.standings(now.tournament, index) if now.stage else now.placings
    going_on = 0 if now.stage else (stages[-1].entrants or 0) // stage.groups
    whole = Standings(title, _rows(now, lines, stage), not stage.is_knockout, going_on, stage)
    if stage.groups == 1:
        return (whole,)
    return tuple(
        whole._replace(
            title=pool_name(stage, group),
            rows=_rows(
                now,
                [replace(each, place=each.group_place or 0) for each in lines if each.group == group],
                stage,
            ),
        )
        for group in range(stage.groups)
    )


def pool_name(stage: draws.Stage, group: int) -> str:
    return f"{'Division' if stage.is_league else 'Pool'} {group + 1}"


def _rows(
    now: EventState, standings: Sequence[draws.Standing], stage: draws.Stage | None = None
) -> tuple[StandingsRow, ...]:
    """A league's byes are all drawn at the start, and say nothing."""
    shows_byes = not (stage or now.event.plan.stages[0]).is_league
    return tuple(
        StandingsRow(now.entrants[each.entrant], each if shows_byes else replace(each, byes=0))
        for each in standings
    )

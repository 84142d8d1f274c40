"""An event's standings, arranged for showing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.draws.placing import WITHDREW
from scorekeeper.events.models import Entrant
from scorekeeper.events.reads.state import FINISHED, EventState
from scorekeeper.words import counted, phrase

NOT_COUNTED = phrase("played under half, so their matches count for nobody else")


class StandingsRow(NamedTuple):
    entrant: Entrant
    standing: draws.Standing
    is_annulled: bool = False

    @property
    def points(self) -> str:
        whole, half = divmod(round(2 * self.standing.points), 2)
        return f"{whole or ''}½" if half else str(whole)

    @property
    def total(self) -> str:
        figure = f"{self.standing.total:.1f}".removesuffix(".0").replace("-", "−")
        return figure.replace(".", get_format("DECIMAL_SEPARATOR"))

    @property
    def notes(self) -> str:
        standing = self.standing
        if self.entrant.withdrew == 0 and not standing.played:
            return _("did not play")
        notes = (
            standing.drawn and counted("%(count)s draw", "%(count)s draws", standing.drawn),
            standing.byes and counted("%(count)s bye", "%(count)s byes", standing.byes),
            standing.why,
            self.entrant.withdrew is not None and WITHDREW,  # Which may also be why.
            self.is_annulled and NOT_COUNTED,
        )
        return " · ".join(str(each) for each in dict.fromkeys(notes) if each)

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
    def level_at_the_cut(self) -> list[Entrant]:
        """Those who share the last place that goes on, if not all of them would."""
        last_in, staying = self.last_in, [each for each in self.rows if each.entrant.withdrew is None]
        if not last_in or staying[self.qualifying].standing.place != last_in.standing.place:
            return []
        return [each.entrant for each in staying if each.standing.place == last_in.standing.place]

    @property
    def has_shared_place(self) -> bool:
        return len({each.standing.place for each in self.rows}) < len(self.rows)


def standings_of(now: EventState) -> tuple[Standings, ...]:
    """The overall placing first. Once a second stage has begun, the first stage's own follow it."""
    stages = now.event.plan.stages
    places = Standings(
        _("Places"), _rows(now, now.placings, shows_byes=stages[0].has_scoring_byes), has_figures=False
    )
    if not now.stage:
        return (*[places] * (now.status == FINISHED and stages[0].groups > 1), *of_stage(now, 0))
    second = of_stage(now, 1, _("Second stage")) if stages[1].is_league or stages[1].groups > 1 else ()
    return (places, *second, *of_stage(now, 0, _("The league") if stages[0].is_league else _("First stage")))


def of_stage(now: EventState, index: int, title: str = "") -> tuple[Standings, ...]:
    """One for each pool."""
    stages = now.event.plan.stages
    stage, lines = stages[index], now.standings_in(index)
    going_on = 0 if now.stage else (stages[-1].entrants or 0) // stage.groups
    annulled = draws.annulled(now.tournament, index) if stage.is_all_play_all else set()

    def table(name: str, own: Iterable[draws.Standing]) -> Standings:
        rows = _rows(now, own, shows_byes=not stage.is_league)
        marked = tuple(each._replace(is_annulled=each.entrant.pk in annulled) for each in rows)
        return Standings(name, marked, not stage.is_knockout, going_on, stage)

    if stage.groups == 1:
        return (table(title or _("Standings"), lines),)
    placed = [replace(each, place=each.group_place or 0) for each in lines]
    pool = _("Division %(number)s") if stage.is_league else _("Pool %(number)s")
    return tuple(
        table(pool % {"number": group + 1}, (each for each in placed if each.group == group))
        for group in range(stage.groups)
    )


def _rows(now: EventState, lines: Iterable[draws.Standing], *, shows_byes: bool) -> tuple[StandingsRow, ...]:
    """A league's byes are all drawn at the start, and say nothing."""
    shown = lines if shows_byes else (replace(each, byes=0) for each in lines)
    return tuple(StandingsRow(now.entrants[each.entrant], each) for each in shown)

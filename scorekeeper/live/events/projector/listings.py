"""The pages that list entrants: as they entered, by name with their tables, and by place."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper import draws
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.proceedings import FINISHED, Proceedings
from scorekeeper.formats.events.plans import POINTS
from scorekeeper.formats.names import alphabetical
from scorekeeper.live.board_context import one_line
from scorekeeper.live.events.projector.fitting import (
    ASIDE,
    BESIDE,
    WHOLE,
    Area,
    Cell,
    Grid,
    in_runs,
    paged,
    room_for,
)
from scorekeeper.live.events.projector.pages import Page
from scorekeeper.live.events.standings import Line, standings_of
from scorekeeper.rules.words import signed

IN_A_STRIP = 3
# In ems: the columns of figures, the space between two lists, and the tallest row.
FIGURES, GUTTER, LOOSEST = (2.6, 2.9, 2.9), 1.2, 1.9


class Row(NamedTuple):
    name: str
    figures: tuple[str, ...] = ()
    place: int | None = None
    is_last_in: bool = False  # The last that would go on to the second stage.


class Listing(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[Row]

    @property
    def in_brief(self) -> "Listing":
        """With only the figure that ranks them."""
        rows = [row._replace(figures=row.figures[:1]) for row in self.rows]
        return Listing(self.title, self.headings[:1], rows)


def entrant_pages(now: Proceedings) -> list[Page]:
    rows = [Row(now.named([each])) for each in now.entrants]
    return _pages(Listing("Entrants", (), rows), BESIDE, smallest=1.9)


@remembered
def seat_pages(now: Proceedings) -> list[Page]:
    tables = {each: str(drawn.card_table) for drawn in now.matches[-1] for each in drawn.entrants}
    tables |= dict.fromkeys(now.rounds[-1].byes, "bye")
    by_name = sorted(tables, key=lambda each: alphabetical(now.entrants[each].name))
    rows = [Row(now.named([each]), (tables[each],)) for each in by_name]
    return _pages(Listing("Find your table", ("Table",), rows), WHOLE, smallest=1.8)


@remembered
def standing_pages(now: Proceedings) -> list[Page]:
    return _pages(_standings(now), WHOLE, smallest=1.8)


@remembered
def standings_aside(now: Proceedings) -> list[Page]:
    return _pages(_standings(now).in_brief, ASIDE, smallest=1.7)


@remembered
def standings_strip(now: Proceedings) -> list[Page]:
    runs = in_runs(_standings(now).in_brief.rows, IN_A_STRIP)
    unit = "point" if now.event.plan.rank_by == POINTS else "win"
    return [
        Page(
            f"strip-{at}",
            "Standings",
            one_line("event/projector/strip.html", {"rows": run, "unit": unit}),
            Grid(IN_A_STRIP, 1, 1.8),
        )
        for at, run in enumerate(runs)
    ]


def _standings(now: Proceedings) -> Listing:
    """Of the stage in play, and at the end of the whole event. Empty until there is a result."""
    plan, is_over = now.event.plan, now.status == FINISHED
    standings = now.placings if is_over else draws.standings(now.tournament, now.stage)
    lines = [Line(now.entrants[each.entrant], each) for each in standings]
    if not any(each.played for each in standings):
        lines = []
    last_in = None if is_over or now.stage else standings_of(now)[0].last_in
    by_points = plan.rank_by == POINTS
    headings = ("Total" if by_points else "Wins", "W–L", "+/−")
    # Where the places come from how far each got, figures that rank would only mislead.
    first, last = (1, 2) if is_over and (now.stage or now.bracket) else (0, 3)

    def row(line: Line) -> Row:
        own = line.standing
        figures = (
            line.total if by_points else line.points,
            f"{own.won}–{own.lost}",
            signed(line.difference),
        )
        return Row(now.named([own.entrant]), figures[first:last], own.place, line == last_in)

    title = "Final places" if is_over else "Standings"
    return Listing(title, headings[first:last], [row(each) for each in lines])


def _pages(listing: Listing, area: Area, smallest: float) -> list[Page]:
    title, headings, rows = listing
    has_places = any(row.place for row in rows)
    widest = 7 if area == ASIDE else 10
    width = room_for((row.name for row in rows), widest) + 2 * has_places + sum(FIGURES[: len(headings)])
    width += 0 if area == ASIDE else GUTTER
    cell = Cell(width, 1.35, smallest, largest=2.6 if area == ASIDE else 5, heading=bool(headings))
    grid, runs = paged(rows, cell, area)
    grid = grid._replace(pitch=min(grid.pitch, LOOSEST))

    def page(at: int, run: Sequence[Row]) -> Page:
        span = (
            f" {at * len(runs[0]) + 1}–{at * len(runs[0]) + len(run)}" if has_places and len(runs) > 1 else ""
        )
        shown = {"columns": in_runs(run, grid.down), "headings": headings, "has_places": has_places}
        return Page(f"{title}-{at}", title + span, one_line("event/projector/listing.html", shown), grid)

    return [page(*each) for each in enumerate(runs)]

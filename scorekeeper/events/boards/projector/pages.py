"""The projector's pages: the card tables, a piece of the bracket, and the listings of entrants."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.events.boards.brackets import Tree
from scorekeeper.events.boards.projector.fitting import (
    ASIDE,
    ASIDE_OVER_STRIP,
    BESIDE,
    WHOLE,
    Area,
    Cell,
    Grid,
    grid_for,
    in_runs,
    paged,
    room_for,
)
from scorekeeper.events.boards.standings import Standings, StandingsRow, of_stage
from scorekeeper.events.boards.tiles import Tile
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import FINISHED, EventState
from scorekeeper.formats.events.plans import POINTS
from scorekeeper.formats.names import alphabetical
from scorekeeper.live.sources import one_line
from scorekeeper.words import signed

# With more tables than this, the line that says how far each has got would cost too much of the type.
MOST_CAPTIONED = 4
TALLEST_IN_A_TIE = 1.8  # In ems.
IN_A_STRIP = 3
# In ems: the columns of figures, the space between two lists, and the tallest row.
FIGURES, GUTTER, LOOSEST = (2.6, 2.9, 2.9), 1.2, 1.9


class Page(NamedTuple):
    key: str  # By which the script finds it again in the next board.
    title: str
    body: SafeString
    grid: Grid = Grid(1, 1, 2)


def table_pages(
    key: str, title: str, tiles: Sequence[Tile], area: Area, *, is_draw: bool = False
) -> list[Page]:
    """The grid depends on no score, so that a table stays where it is all round."""
    if not tiles:
        return []
    is_captioned = not is_draw and len(tiles) <= MOST_CAPTIONED and not all(tile.is_over for tile in tiles)
    width = room_for(side.name for tile in tiles for side in tile.sides) + (3.2 if is_draw else 5.2)
    height = 1.2 * max(len(tile.sides) for tile in tiles) + 0.45 + 0.65 * is_captioned
    grid, runs = paged(tiles, Cell(width, height, smallest=1.6, largest=7), area)
    pages: list[Page] = []
    for run in runs:
        span = {"title": title, "first": run[0].card_table, "last": run[-1].card_table}
        has_span = len(runs) > 1 and span["first"] and span["last"]
        heading = _("%(title)s: tables %(first)s–%(last)s") % span if has_span else title
        cards = "".join(_tile(tile, is_captioned) for tile in run)
        pages.append(
            Page(f"{key}-{len(pages)}", heading, SafeString(f'<ul class="tables">{cards}</ul>'), grid)
        )
    return pages


def _tile(tile: Tile, is_captioned: bool) -> SafeString:
    return one_line("events/projector/tile.html", {"tile": tile, "is_captioned": is_captioned})


def bracket_page(piece: Tree) -> Page:
    across, down = len(piece.columns), len(piece.columns[0].ties)
    width = room_for(side.name for tie in piece.ties for side in tie.sides if side.is_entrant) + 4.5
    grid = grid_for(1, Cell(across * width, down * 2.75 + 1.3, smallest=0, largest=4.5), WHOLE)
    # The names set the size of the type, and each line of a tie then takes its share of the spare height.
    pitch = round(min(TALLEST_IN_A_TIE, 1.2 * (grid.pitch - 1.3) / (down * 2.75)), 2)
    body = one_line("events/board/tree.html", {"tree": piece})
    return Page(piece.key, piece.title, body, grid._replace(pitch=pitch))


class ListingRow(NamedTuple):
    name: str
    figures: tuple[str, ...] = ()
    place: int | None = None
    is_last_in: bool = False  # The last that would go on to the second stage.

    @property
    def amount(self) -> int:
        """For the plural of what follows its first figure. A fraction goes as two do."""
        return int(self.figures[0]) if self.figures[0].isdigit() else 2


class Listing(NamedTuple):
    key: str
    title: str
    headings: tuple[str, ...]
    rows: list[ListingRow]

    @property
    def in_brief(self) -> "Listing":
        """With only the figure that ranks them."""
        rows = [row._replace(figures=row.figures[:1]) for row in self.rows]
        return self._replace(headings=self.headings[:1], rows=rows)


def entrant_pages(now: EventState) -> list[Page]:
    rows = [ListingRow(now.named([each])) for each in now.entrants]
    return _listing_pages(Listing("entrants", _("Entrants"), (), rows), BESIDE, smallest=1.9)


@remembered
def seat_pages(now: EventState) -> list[Page]:
    tables = {each: str(fixture.card_table) for fixture in now.matches[-1] for each in fixture.entrants}
    tables |= dict.fromkeys(now.rounds[-1].byes, pgettext("in place of a table’s number", "bye"))
    by_name = sorted(tables, key=lambda each: alphabetical(now.entrants[each].name))
    rows = [ListingRow(now.named([each]), (tables[each],)) for each in by_name]
    return _listing_pages(
        Listing("seats", pgettext("heading", "Find your table"), (pgettext("in a room", "Table"),), rows),
        WHOLE,
        smallest=1.8,
    )


@remembered
def standing_pages(now: EventState) -> list[Page]:
    return [page for each in _standings(now) for page in _listing_pages(each, WHOLE, smallest=1.8)]


@remembered
def standings_aside(now: EventState) -> list[Page]:
    return [page for each in _standings(now) for page in _listing_pages(each.in_brief, ASIDE, smallest=1.7)]


@remembered
def queue_pages(now: EventState) -> list[Page]:
    """Each side of a match that waits for a table, and then whoever waits to be paired."""
    waiting = [each.sides for each in now.waiting]
    in_order = enumerate([*waiting, *([[each.pk]] for each in now.queue)], 1)
    rows = [
        ListingRow(_("v %(name)s") % {"name": now.named(side)})
        if at
        else ListingRow(now.named(side), place=place)
        for place, sides in in_order
        for at, side in enumerate(sides)
    ]
    return _listing_pages(Listing("queue", _("Queue"), (), rows), ASIDE_OVER_STRIP, smallest=1.5)


@remembered
def standings_strip(now: EventState) -> list[Page]:
    runs = [(each.title, run) for each in _standings(now) for run in in_runs(each.in_brief.rows, IN_A_STRIP)]
    by_points = now.event.plan.rank_by == POINTS
    return [
        Page(
            f"strip-{at}",
            title,
            one_line("events/projector/strip.html", {"rows": run, "by_points": by_points}),
            Grid(IN_A_STRIP, 1, 1.8),
        )
        for at, (title, run) in enumerate(runs)
    ]


def _standings(now: EventState) -> list[Listing]:
    """Of each pool of the stage in play, and at the end of the whole event. None until there is a result."""
    if now.status == FINISHED:
        rows = tuple(StandingsRow(now.entrants[each.entrant], each) for each in now.placings)
        tables: Sequence[Standings] = [Standings(_("Final places"), rows, not (now.stage or now.bracket))]
    else:
        tables = of_stage(now, now.stage)
    has_result = any(row.standing.played for each in tables for row in each.rows)
    return [_listing(now, f"standings-{at}", each) for at, each in enumerate(tables) if has_result]


def _listing(now: EventState, key: str, standings: Standings) -> Listing:
    plan, last_in = now.event.plan, standings.last_in
    by_points = plan.rank_by == POINTS
    headings = (_("Total") if by_points else pgettext("narrow column", "Wins"), _("W–L"), "+/−")
    # Where the places come from how far each got, figures that rank would only mislead.
    first, last = (0, 3) if standings.has_figures else (1, 2)

    def listed(row: StandingsRow) -> ListingRow:
        own = row.standing
        figures = (
            row.total if by_points else row.points,
            f"{own.won}–{own.lost}",
            signed(row.difference),
        )
        return ListingRow(now.named([own.entrant]), figures[first:last], own.place, row == last_in)

    return Listing(key, standings.title, headings[first:last], [listed(each) for each in standings.rows])


def _listing_pages(listing: Listing, area: Area, smallest: float) -> list[Page]:
    key, title, headings, rows = listing
    has_places = any(row.place for row in rows)
    is_aside = area.width == ASIDE.width
    widest = 7 if is_aside else 10
    width = room_for((row.name for row in rows), widest) + 2 * has_places + sum(FIGURES[: len(headings)])
    width += 0 if is_aside else GUTTER
    cell = Cell(width, 1.35, smallest, largest=2.6 if is_aside else 5, heading=bool(headings))
    grid, runs = paged(rows, cell, area)
    grid = grid._replace(pitch=min(grid.pitch, LOOSEST))

    def page(at: int, run: Sequence[ListingRow]) -> Page:
        places = [row.place or 0 for row in run if row.place] or [0]
        first, last = (
            (at * len(runs[0]) + 1, at * len(runs[0]) + len(run)) if headings else (places[0], places[-1])
        )
        span = f" {first}–{last}" if has_places and len(runs) > 1 else ""
        shown = {"columns": in_runs(run, grid.down), "headings": headings, "has_places": has_places}
        return Page(f"{key}-{at}", title + span, one_line("events/projector/listing.html", shown), grid)

    return [page(*each) for each in enumerate(runs)]

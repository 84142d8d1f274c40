"""A page of the projector, and the two kinds that show matches: the tables, and a piece of the bracket."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from scorekeeper.live.board_context import one_line
from scorekeeper.live.events.brackets import Tree
from scorekeeper.live.events.projector.fitting import WHOLE, Area, Cell, Grid, grid_for, paged, room_for
from scorekeeper.live.events.tiles import Tile

# With more tables than this, the line that says how far each has got would cost too much of the type.
MOST_CAPTIONED = 4
TALLEST_IN_A_TIE = 1.8  # In ems.


class Page(NamedTuple):
    key: str  # By which the script finds it again in the next board.
    title: str
    body: SafeString
    grid: Grid = Grid(1, 1, 2)


def table_pages(title: str, tiles: Sequence[Tile], area: Area, *, is_draw: bool = False) -> list[Page]:
    """The grid depends on no score, so that a table stays where it is all round."""
    if not tiles:
        return []
    is_captioned = not is_draw and len(tiles) <= MOST_CAPTIONED and not all(tile.is_over for tile in tiles)
    width = room_for(side.name for tile in tiles for side in tile.sides) + (3.2 if is_draw else 5.2)
    height = 1.2 * max(len(tile.sides) for tile in tiles) + 0.45 + 0.65 * is_captioned
    grid, runs = paged(tiles, Cell(width, height, smallest=1.6, largest=7), area)
    pages: list[Page] = []
    for run in runs:
        span = f": tables {run[0].card_table}–{run[-1].card_table}" if len(runs) > 1 else ""
        cards = "".join(_tile(tile, is_captioned) for tile in run)
        pages.append(
            Page(f"tables-{len(pages)}", title + span, SafeString(f'<ul class="tables">{cards}</ul>'), grid)
        )
    return pages


def _tile(tile: Tile, is_captioned: bool) -> SafeString:
    return one_line("event/projector/tile.html", {"tile": tile, "is_captioned": is_captioned})


def bracket_page(piece: Tree) -> Page:
    across, down = len(piece.columns), len(piece.columns[0].ties)
    width = room_for(side.name for tie in piece.ties for side in tie.sides if side.is_entrant) + 4.5
    grid = grid_for(1, Cell(across * width, down * 2.75 + 1.3, smallest=0, largest=4.5), WHOLE)
    # The names set the size of the type, and each line of a tie then takes its share of the spare height.
    pitch = round(min(TALLEST_IN_A_TIE, 1.2 * (grid.pitch - 1.3) / (down * 2.75)), 2)
    body = one_line("event/board/tree.html", {"tree": piece})
    return Page(piece.title, piece.title, body, grid._replace(pitch=pitch))

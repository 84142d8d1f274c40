"""Whether "y" stands between partners, as in "Ana y Luis", or in one name, as in "Ortega y Gasset"."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.names import clean
from scorekeeper.formats.result_sheets import roles
from scorekeeper.formats.result_sheets.answers import NAME, PAIR
from scorekeeper.formats.result_sheets.cells import is_no_total, is_parted_by_y, names_in
from scorekeeper.formats.result_sheets.grid import GridRow
from scorekeeper.formats.result_sheets.roles import Layout


class Y(NamedTuple):
    """What it means in the whole sheet, with a cell that shows the doubt."""

    meaning: str  # Empty if it must be asked.
    line: GridRow
    cell: str


def y_in(lines: Sequence[GridRow], header: GridRow | None, layout: Layout) -> Y | None:
    """It is plain if it would leave nothing but pairs in each row that has it, or in none of them."""
    found: dict[str, Y] = {}
    for line in lines:
        sides = _sides(line, header, layout)
        if cell := next((cell for side in sides for cell in side if is_parted_by_y(cell)), ""):
            sizes = {sum(len(names_in(each)) for each in side) for side in sides}
            meaning = PAIR if sizes - {0} == {2} else NAME
            found.setdefault(meaning, Y(meaning, line, cell))
    return found[NAME]._replace(meaning="") if len(found) > 1 else next(iter(found.values()), None)


def _sides(line: GridRow, header: GridRow | None, layout: Layout) -> list[list[str]]:
    """The cells that name each."""
    if header and (columns := layout.columns(roles.PLAYER)):
        return [[clean(header.at(at))] for at in columns if not is_no_total(line.at(at))]
    return [list(map(line.at, columns)) for columns in layout.sides]

"""What a person should see before importing, though nothing has to be decided."""

from collections.abc import Iterator, Sequence
from itertools import islice

from scorekeeper.formats.result_sheets.cells import is_nothing
from scorekeeper.formats.result_sheets.grid import Grid, GridRow, column_name
from scorekeeper.formats.result_sheets.roles import DATE, NOTHING, Layout
from scorekeeper.formats.result_sheets.rows import contradicts_totals
from scorekeeper.formats.result_sheets.sequence import ResultRow
from scorekeeper.formats.text import standings
from scorekeeper.formats.values import shown
from scorekeeper.rules.words import listed, some_of

MOST_NAMED = 5


def remarks_on(
    grid: Grid, header: GridRow | None, layout: Layout, rows: Sequence[ResultRow]
) -> Iterator[str]:
    yield from _contradictions([row for row in rows if contradicts_totals(row.match.result)])
    for column, role in enumerate(layout.roles):
        cells = (cell for row in rows if role == NOTHING and not is_nothing(cell := row.line.at(column)))
        if first := dict.fromkeys(islice(cells, 3)):
            yield f"{column_name(column, header)} is left out. It holds {listed(list(map(shown, first)))}."
    if layout.columns(DATE) and (undated := [row for row in rows if not row.match.started_at]):
        yield f"There is no date in {rows_named(undated)}. Such a match counts in all time, but in no season."
    if grid.unread:
        yield f"Worksheets that are left out: {listed(list(map(shown, grid.unread)))}."


def _contradictions(rows: Sequence[ResultRow]) -> Iterator[str]:
    for line, match in rows[:MOST_NAMED]:
        assert match.result
        winner, names = match.result.winner, match.names_of_sides
        said = "it is a draw" if winner is None else f"the winner is {names[winner]}"
        yield f"Row {line.place}: {said}, against the totals: {standings(names, match.result.totals)}."
    if rest := rows[MOST_NAMED:]:
        yield f"The winner goes against the totals in {rows_named(rest, len(rest))} too."


def rows_named(rows: Sequence[ResultRow], most: int = MOST_NAMED) -> str:
    return f"{'rows' if len(rows) > 1 else 'row'} {some_of([row.line.place for row in rows], most)}"

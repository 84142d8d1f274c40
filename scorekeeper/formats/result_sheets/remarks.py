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
from scorekeeper.words import Phrase, Words, counted, listed, phrase, some_of

MOST_NAMED = 5


def remarks_on(
    grid: Grid, header: GridRow | None, layout: Layout, rows: Sequence[ResultRow]
) -> Iterator[Phrase]:
    yield from _contradictions([row for row in rows if contradicts_totals(row.match.result)])
    for column, role in enumerate(layout.roles):
        cells = (cell for row in rows if role == NOTHING and not is_nothing(cell := row.line.at(column)))
        if first := dict.fromkeys(islice(cells, 3)):
            yield phrase(
                "Column %(column)s is left out. It holds %(cells)s.",
                column=column_name(column, header),
                cells=listed(list(map(shown, first))),
            )
    if layout.columns(DATE) and (undated := [row for row in rows if not row.match.started_at]):
        yield counted(
            "There is no date in row %(rows)s. Such a match counts in all time, but in no season.",
            "There is no date in rows %(rows)s. Such a match counts in all time, but in no season.",
            len(undated),
            rows=places_of(undated),
        )
    if grid.unread:
        yield phrase("Worksheets that are left out: %(names)s.", names=listed(list(map(shown, grid.unread))))


def _contradictions(rows: Sequence[ResultRow]) -> Iterator[Phrase]:
    for line, match in rows[:MOST_NAMED]:
        assert match.result
        winner, names = match.result.winner, match.names_of_sides
        totals = standings(names, match.result.totals)
        if winner is None:
            yield phrase(
                "Row %(row)s: it is a draw, against the totals: %(totals)s.", row=line.place, totals=totals
            )
        else:
            yield phrase(
                "Row %(row)s: the winner is %(name)s, against the totals: %(totals)s.",
                row=line.place,
                name=names[winner],
                totals=totals,
            )
    if rest := rows[MOST_NAMED:]:
        yield counted(
            "The winner goes against the totals in row %(rows)s too.",
            "The winner goes against the totals in rows %(rows)s too.",
            len(rest),
            rows=places_of(rest, len(rest)),
        )


def places_of(rows: Sequence[ResultRow], most: int = MOST_NAMED) -> Words:
    return some_of([row.line.place for row in rows], most)

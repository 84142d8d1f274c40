"""Spreadsheets of results, for tests to read."""

import io

import openpyxl

from scorekeeper.formats.file_kinds import FileKind, kind_of_file
from scorekeeper.formats.reader import read_file
from scorekeeper.formats.result_sheets.answers import Answers
from scorekeeper.formats.result_sheets.opening import open_sheet
from scorekeeper.formats.result_sheets.reading import read_sheet
from scorekeeper.formats.result_sheets.roles import roles_in
from scorekeeper.rules.replay import replay

HEADER = "Date,Team 1,Team 2,Score 1,Score 2"


def read(content, columns="", **given):
    answers = Answers(columns=roles_in(columns) if columns else (), **given)
    data = content if isinstance(content, bytes) else content.encode()
    return read_sheet(open_sheet(data, kind_of_file(data), answers), answers)


def read_any_file(data):
    return read_file(data) if kind_of_file(data) is FileKind.MATCH_FILE else read(data)


def asked(content, **given):
    return {name: str(words) for name, words in read(content, **given).questions}


def results(content, columns="", **given):
    """Of a sheet that leaves nothing to ask."""
    reading = read(content, columns, **given)
    assert (reading.questions, reading.unusable) == ([], [])
    return [
        (
            match.started_at and f"{match.started_at:%Y-%m-%d}",
            match.names_of_sides,
            match.result.totals,
            replay(match).outcome.winner,
        )
        for _, match in reading.rows
    ]


def workbook(worksheets, merged=()):
    """From each worksheet's rows, by its name."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        worksheet = book.create_sheet(name)
        for row in rows:
            worksheet.append(row)
        for cells in merged:
            worksheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()

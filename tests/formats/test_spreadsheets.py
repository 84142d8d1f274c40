import codecs
import csv
import errno
import gc
import io
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from scorekeeper.formats import spreadsheets
from scorekeeper.formats.grids import Grid
from tests.formats.samples import nines_match, sheets_of, spades_match

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)"]
AWKWARD_DATES = ["1900-01-05 12:30", "2026-03-07 04:30:01"]


def exported(write, *matches):
    file = io.BytesIO()
    write(sheets_of(*matches), ZoneInfo("Europe/London"), file)
    return file.getvalue()


def csv_rows(*matches):
    return list(csv.DictReader(io.StringIO(exported(spreadsheets.write_csv, *matches).decode("utf-8-sig"))))


def workbook(*matches):
    return openpyxl.load_workbook(io.BytesIO(exported(spreadsheets.write_workbook, *matches)))


def records(worksheet):
    header, *rows = worksheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def columns(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]


def test_the_csv_has_a_row_for_each_player_in_each_counted_hand():
    rows = csv_rows(spades_match(), nines_match())
    assert [
        ",".join(row) for row in columns(rows, "match game hand player bid tricks points total bags")
    ] == [
        "1,spades,1,Zoë,4,8,62,62,2",
        "1,spades,1,Bob,5,5,-70,-70,0",
        "1,spades,1,Cat,2,partner,62,62,2",
        "1,spades,1,Dan,2,partner,-70,-70,0",
        "1,spades,2,Zoë,nil,0,140,202,2",
        "1,spades,2,Bob,3,5,62,-8,2",
        "1,spades,2,Cat,4,4,140,202,2",
        "1,spades,2,Dan,4,4,62,-8,2",
        "2,nines,3,Ann,5,5,15,35,0",
        "2,nines,3,Bob,,,0,0,0",
        "2,nines,3,Cat,3,4,0,5,0",
    ]
    assert columns(rows[:1], "date side sandbags side_bid side_tricks dealer") == [
        ("2026-03-07 04:30:00", "Zoë & Cat", "0", "6", "8", "Bob")
    ]


def test_first_of_side_counts_a_pairs_points_once():
    rows = [row for row in csv_rows(spades_match()) if row["first_of_side"] == "1"]
    assert sum(int(row["points"]) for row in rows if row["side"] == "Bob & Dan") == -8


def test_the_csv_tells_excel_once_that_it_is_utf_8():
    data = exported(spreadsheets.write_csv, spades_match())
    assert (data.find(codecs.BOM_UTF8), data.count(codecs.BOM_UTF8)) == (0, 1)


def test_quotes_and_commas_survive_the_csv():
    names = ['Ann "Ace"', "Bob, Jr", "Cat: 'C'"]
    assert [row["player"] for row in csv_rows(nines_match(players=names))] == names


def test_no_csv_cell_is_a_formula():
    both_nil = [{"bids": ["nil", 6, "nil", 7], "tricks": [0, 6, 0, 7]}]
    rows = csv_rows(spades_match(players=FORMULAS, hands=both_nil))
    assert [row["player"] for row in rows] == [f"'{name}" for name in FORMULAS]
    assert [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))] == []


def noted(names, note):
    adjustments = [{"side": 0, "points": 5, "note": note}]
    hands = [{"bids": [4, 3, 3, 2], "tricks": [5, 3, 3, 2], "adjustments": adjustments}]
    return spades_match(players=names, hands=hands)


def test_ordinary_text_with_semicolons_is_exported_as_typed():
    names = ["Al; Jr", "Bo;", ";Cat", "Mary-Jo;2"]
    rows = csv_rows(noted(names, "late; again"))
    assert [row["player"] for row in rows] == names
    assert rows[0]["arithmetic"].endswith("Adjustment: late; again (5)")


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_under_either_separator(separator):
    match = noted(["Al;=1+1;", 'Bo;"@A1', "; -1", "=Cat;+1"], "late;=2+2")
    text = exported(spreadsheets.write_csv, match).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))] == []
    assert [row["player"] for row in csv_rows(match)] == ["Al;'=1+1;", "Bo;'\"@A1", ";' -1", "'=Cat;'+1"]


def test_the_workbook_has_real_numbers_and_dates():
    book = workbook(spades_match(), nines_match())
    assert book.sheetnames == ["Matches", "Hands", "Players"]
    assert columns(records(book["Matches"]), "date title hands status winner") == [
        (datetime.fromisoformat("2026-03-07 04:30"), "Friday", 2, "won", "Zoë & Cat"),
        (None, None, 1, "playing", None),
    ]
    assert columns(records(book["Matches"])[:1], "variant score reason") == [
        ("Spades to 200", "Zoë & Cat 202, Bob & Dan −8", "Zoë & Cat reached 200.")
    ]
    assert columns(records(book["Hands"])[3:5], "bid tricks points") == [(2, "partner", -70), ("nil", 0, 140)]
    assert columns(records(book["Players"])[2:5], "player total result") == [
        ("Cat", 202, "won"),
        ("Dan", -8, "lost"),
        ("Ann", 35, "playing"),
    ]


@pytest.mark.parametrize("names", [FORMULAS, ["{=1+1}", "007", "http://a.example", "<r>a&b</r>"]])
def test_names_stay_text_in_the_workbook(names):
    book = workbook(spades_match(players=names, title="=2+2"))
    assert [row["player"] for row in records(book["Players"])] == names
    assert "f" not in {cell.data_type for worksheet in book for row in worksheet.rows for cell in row}


def test_a_second_reader_gets_every_awkward_cell_back():
    texts = [" a ", "_x0041_", "_x0041_x0042_x0043_ <&", "a\x01\ufffe<&>\r"]
    row = (*texts, None, -7, *map(datetime.fromisoformat, AWKWARD_DATES))
    grid = Grid("A & B", tuple("abcdefgh"), [row])
    spreadsheets.write_workbook([], ZoneInfo("UTC"), file := io.BytesIO(), [grid])
    file.seek(0)
    tab = CalamineWorkbook.from_filelike(file).get_sheet_by_name("A & B", load_merged_cells=False)
    assert tab.to_python()[1] == ["" if cell is None else cell for cell in row]


def test_a_full_worksheet_runs_on_into_another(monkeypatch):
    monkeypatch.setattr("scorekeeper.formats.spreadsheets.ROWS_IN_A_WORKSHEET", 6)
    book = workbook(spades_match())
    assert [len(records(book[name])) for name in ("Hands", "Hands 2")] == [5, 3]


class FullDisk(io.BytesIO):
    def write(self, data):
        if self.tell() + len(data) > 1_000:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data)


class Cancelled(BaseException):
    pass


class CancelledFile(io.BytesIO):
    def write(self, data):
        if self.tell() > 1_000:
            raise Cancelled
        return super().write(data)


def cancelled_after(sheets):
    yield from sheets
    raise Cancelled


# A file that is left open warns as it is collected, and an unfinished ZipFile fails to write.
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning", "error::ResourceWarning")
@pytest.mark.parametrize(
    ("reading", "opening", "error", "number"),
    [
        (iter, FullDisk, OSError, errno.ENOSPC),
        (cancelled_after, FullDisk, Cancelled, None),
        (iter, CancelledFile, Cancelled, None),
    ],
)
def test_a_workbook_that_is_stopped_fails_for_that_reason_and_leaves_nothing(
    monkeypatch, tmp_path, reading, opening, error, number
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with opening() as file, pytest.raises(error) as failure:
        spreadsheets.write_workbook(reading(sheets_of(spades_match())), ZoneInfo("UTC"), file)
    assert (getattr(failure.value, "errno", None), list(tmp_path.iterdir())) == (number, [])
    del failure
    gc.collect()

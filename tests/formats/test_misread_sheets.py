"""Sheets that could be misread without a word. Each is read rightly, or asked about."""

import io
import mmap
import subprocess
import sys
import zipfile
from datetime import date

import pytest

from scorekeeper.formats.result_sheets import workbook_process
from tests.formats.sheets import HEADER, asked, read, results, workbook

COLUMNS = HEADER.split(",")


@pytest.mark.parametrize("name", ["Max", "Min", "Guest", "Victor", "May", "Nil", "A"])
def test_a_player_whose_name_is_a_word_of_headings_is_a_player_or_is_asked_about(name):
    content = f"Date,Ann,Bob,{name}\n2024-03-08,40,30,52\n2024-03-15,40,30,35"
    if name == "Nil":
        assert '"Nil"' in asked(content)["columns"]
    else:
        assert results(content, game="nines")[0][1:] == (("Ann", "Bob", name), (40, 30, 52), 2)


def test_a_max_that_is_always_the_highest_total_is_asked_about():
    assert '"Max"' in asked("Ann,Bob,Max\n40,30,40\n10,35,35")["columns"]


@pytest.mark.parametrize("header", ["blue_goals,red_goals", "Blue goals,Red goals"])
def test_headings_do_not_become_players(header):
    assert "columns" in asked(f"{header}\n5,3")


def test_a_winner_column_of_noughts_and_ones_is_asked_about():
    content = f"{HEADER},Winner\n2024-03-08,Ann,Bob,3,5,1\n2024-03-09,Ann,Bob,5,3,0"
    assert "holds a 0" in asked(content)["columns"]
    assert [row[3] for row in results(content, "date,side1,side2,total1,total2")] == [1, 0]


@pytest.mark.parametrize(("said", "why"), [("1", "goes against the totals"), ("Eve", "not one of its sides")])
def test_a_winner_that_is_not_plain_does_not_overrule_the_totals(said, why):
    (unusable,) = read(f"{HEADER},Winner\n2024-03-08,Ann,Bob,3,5,{said}").unusable
    assert why in str(unusable.why)


def test_a_match_with_a_row_for_each_player_is_not_counted_four_times():
    rows = [
        "Ann,Cat,Bob,Dan,512,340",
        "Cat,Ann,Bob,Dan,512,340",
        "Bob,Dan,Ann,Cat,340,512",
        "Dan,Bob,Ann,Cat,340,512",
    ]
    content = "\n".join(["Player,Partner,Opponent,Opponent,For,Against", *rows])
    columns = "side1,side1,side2,side2,total1,total2"
    assert "Row 3 has the same match as row 2." in asked(content, columns=columns)["repeats"]
    assert [len(results(content, columns, repeats=each)) for each in ("once", "each")] == [1, 4]


def test_a_game_column_is_read():
    reading = read("Game,Ann,Bob\nNines,5,3\nspades,500,3\nHearts,5,3\n,7,1", game="nines")
    assert [match.rules.game for _, match in reading.rows] == ["nines", "spades", "nines"]
    assert list(map(str, reading.unusable)) == ['Row 4: "Hearts" is not Spades or Nines.']


def test_a_row_that_names_no_game_among_those_that_do_is_asked_about():
    content = "Date,Game,Ann,Bob\n2024-03-08,Nines,5,3\n,,7,1"
    assert asked(content) == {"game": "Row 3 names no game, though other rows do."}
    assert [match.rules.game for _, match in read(content, undated="above").rows] == ["nines"] * 2


def test_figures_under_the_sums_are_not_matches():
    reading = read("Week,Ann,Bob\n1,50,41\n2,20,30\nTotal,70,71\nBest,50,41\nPosition,2,1")
    assert [each.line.number for each in reading.unusable] == [4, 5, 6]


def on_days(*days):
    return "\n".join([HEADER, *(f"2024-03-0{day},Ann,Bob,{row},0" for row, day in enumerate(days, 1))])


@pytest.mark.parametrize(
    ("days", "answer", "rows"),
    [
        ((2, 2, 1), "", [3, 2, 1]),
        ((1, 2, 2), "", [1, 2, 3]),
        ((1, 2, 2), "newest", [1, 2, 3]),
        ((1, 1), "newest", [2, 1]),
    ],
)
def test_rows_come_in_the_order_of_play(days, answer, rows):
    assert [totals[0] for _, _, totals, _ in results(on_days(*days), order=answer)] == rows


def test_dates_that_mostly_run_backwards_are_asked_about():
    assert list(asked(on_days(4, 3, 3, 1, 2))) == ["order"]


def test_a_date_that_is_written_once_for_an_evening_can_be_carried_down():
    content = f"{HEADER}\n2024-03-08,Ann,Bob,5,3\n,Ann,Bob,6,3"
    assert "There is no date in row 3." in str(read(content).remarks[0])
    assert [row[0] for row in results(content, undated="above")] == ["2024-03-08"] * 2


def test_merged_dates_and_totals_are_kept():
    rows = [["Date", "Ann", "Cat", "Bob", "Dan"], [date(2024, 3, 8), 512, None, 340], [None, 100, None, 500]]
    book = workbook({"All": rows}, ["A2:A3", "B2:C2", "D2:E2", "B3:C3", "D3:E3"])
    sides = ("Ann & Cat", "Bob & Dan")
    assert results(book) == [("2024-03-08", sides, (512, 340), 0), ("2024-03-08", sides, (100, 500), 1)]


def test_merged_cells_are_kept_in_ods_too():
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, more=""):
        return (
            f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'
        )

    rows = row(*map(cell, COLUMNS))
    rows += row(cell("2024-03-08", 'table:number-rows-spanned="2"'), *map(cell, ["Ann", "Bob", 5, 3]))
    rows += row("<table:covered-table-cell/>", *map(cell, ["Ann", "Bob", 1, 3]))
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="All">{rows}</table:table>'
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{table}</office:document-content>"
        )
    assert [each[0] for each in results(file.getvalue())] == ["2024-03-08"] * 2


def test_an_error_cell_does_not_mean_that_someone_sat_out():
    (unusable,) = read(workbook({"All": [["Ann", "Bob", "Cat"], [5, 3, 1], [5, 3, "#REF!"]]})).unusable
    assert str(unusable) == 'Row 3: The formula in column C gives an error, "#REF!".'


def year(number):
    return [COLUMNS, [date(number, 3, 8), "Ann", "Bob", 5, 3]]


def test_every_years_worksheet_is_read_and_one_that_is_not_is_named():
    book = workbook({"Notes": [["Fridays"]], "2023": year(2023), "2024": [["Second year"], *year(2024)]})
    assert [row[0] for row in results(book)] == ["2023-03-08", "2024-03-08"]
    assert list(map(str, read(book).remarks)) == ['Worksheets that are left out: "Notes".']
    assert len(results(book, worksheet="2024")) == 1


def test_worksheets_with_other_headers_or_the_same_matches_are_asked_about():
    assert list(asked(workbook({"2023": year(2023), "2024": [["Winner", "Loser"], ["Ann", "Bob"]]}))) == [
        "worksheet"
    ]
    assert list(asked(workbook({"2023": year(2023), "All": year(2023)}))) == ["repeats"]


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Zoë", "cp1252"), ("Иван", "cp1251")])
def test_text_that_is_not_unicode_is_asked_about(name, encoding):
    content = f"Winner,Loser\n{name},Bob".encode(encoding)
    assert list(asked(content)) == ["encoding"]
    assert results(content, encoding=encoding)[0][1] == (name, "Bob")


def test_no_role_is_offered_that_nothing_supports():
    assert set(read("no,w,l,t\n1,Ann,Bob,7\n2,Bob,Ann,9").layout.roles) == {"-"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the process's memory.")
def test_a_large_mapped_file_does_not_count_against_a_workbook(tmp_path):
    with (tmp_path / "locale-archive").open("wb") as file:
        file.truncate(4 * workbook_process.MOST_MEMORY)
    script = (
        "import mmap, runpy, sys; file = open(sys.argv.pop(), 'rb');"
        f"mapped = mmap.mmap(file.fileno(), 0, access={mmap.ACCESS_READ});"
        "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    )
    command = [sys.executable, "-c", script, '""', workbook_process.__file__, file.name]
    book = workbook({"All": year(2024) * 2000})
    assert b"2024-03-08" in subprocess.run(command, input=book, capture_output=True, check=True).stdout

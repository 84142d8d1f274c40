"""Reading spreadsheets of results, as people keep them."""

import io
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import read_match
from scorekeeper.formats.result_sheets import spellings
from scorekeeper.formats.result_sheets.roles import ROLES
from scorekeeper.formats.text import sheet_text
from scorekeeper.rules.replay import replay
from tests.formats.sheets import HEADER, asked, read, results, workbook
from tests.tables.scorers import MADE, match_of

FIXTURES = Path(__file__).parents[1] / "fixtures/sheets"
PLAIN = f'{HEADER}\n2024-03-08,Hélène & Cat,Bob & Dan,"1,010",-40\n'
AS_READ = [("2024-03-08", ("Hélène & Cat", "Bob & Dan"), (1010, -40), 0)]


def with_dates(*dates):
    return "\n".join([HEADER, *(f'"{each}",Ann,Bob,5,3' for each in dates)])


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        PLAIN.replace("-40", "−40"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace('"1,010",-40', '1.010E+03,"-4,00e+01"'),
        "Fridays;;\n;;\nDate;Team A;Score A;Team B;Score B\n\n8 Mar 2024;Hélène and Cat;1.010;Bob / Dan;(40)",
        "\tdate\tteam1_score\tteam2_score\tteam1\tteam2\n\t45359\t1010\t-40\tHélène+Cat\tBob, Dan",
        "Date,Us,,Them,,Our score,Their score,Notes\n2024/3/8,Hélène ,Cat,Bob,Dan,1010.0,-40,close",
        "Played,Winners,Losers,Score\nFriday 8th March 2024,Hélène & Cat,Bob & Dan,1010 to -40",
        "Date,Hélène,Bob,Eve,Cat,Dan\n2024-03-08,1010,-40,x,1010,-40",
        workbook({"All": [HEADER.split(","), [date(2024, 3, 8), "Hélène & Cat", "Bob & Dan", 1010, -40]]}),
        *(path.read_bytes() for path in sorted(FIXTURES.iterdir())),
    ],
    ids=lambda content: "",
)
def test_one_result_in_many_forms(content):
    assert results(content) == AS_READ


def test_a_column_for_each_player_leaves_out_those_who_did_not_play():
    content = "Date\tAnn\tBob\tCat\n1 May 2024\t52\t41\t\n8 May 2024\t\t51\t51"
    assert results(content, game="nines") == [
        ("2024-05-01", ("Ann", "Bob"), (52, 41), 0),
        ("2024-05-08", ("Bob", "Cat"), (51, 51), None),
    ]


def test_a_players_column_is_not_passed_over_for_its_slips():
    reading = read("Ann,Bob,Cat\n5o,4,1\nx,4,1\nx,2,1")
    assert [str(each)[:28] for each in reading.unusable] == ['Row 2: "5o" is not a total. ']


@pytest.mark.parametrize("header", ["", "WF,WB,LF,LB\n", "Spring\n\nWF,WB,LF,LB\n"])
def test_given_columns_need_no_header_and_pass_over_one(header):
    rows = results(f"{header}ann,bo,cy,di\nann,bo,cy,di", "winners,winners,losers,losers")
    assert rows == [(None, ("ann & bo", "cy & di"), (), 0)] * 2


def test_a_winner_column_may_overrule_the_totals():
    content = "Team 1,Team 2,Score 1,Score 2,Winner\nAnn,Bob,5,3,Bob\nAnn,Bob,5,3,draw\nAnn,Bob,,,Team 1"
    assert [row[3] for row in results(content)] == [1, None, 0]


@pytest.mark.parametrize(
    ("dates", "chosen", "first"),
    [
        (["03/04/2024", "13/04/2024"], "", "2024-04-03"),
        (["03/04/2024", "04/13/2024"], "", "2024-03-04"),
        (["03/04/2024", "04/13/2024"], "dmy", "2024-03-04"),
        (["3.4.24"], "dmy", "2024-04-03"),
        (["2024-03-04"], "dmy", "2024-03-04"),
        (["24-03-04"], "ymd", "2024-03-04"),
        (["Thurs 7 Mar 2024"], "", "2024-03-07"),
        (["March 4, 1975"], "dmy", "1975-03-04"),
    ],
)
def test_the_order_of_a_date_is_settled_once_for_the_column(dates, chosen, first):
    assert results(with_dates(*dates), dates=chosen)[0][0] == first


@pytest.mark.parametrize(
    ("dates", "question"),
    [
        (["01/01/2024", "03/04/2024"], "Row 3: 03/04/2024 could have the day or the month first."),
        (["13/04/2024", "04/13/2024"], "Row 2 has the day first, 13/04/2024, but row 3 has the month first"),
        (["24-03-08", "24-03-15"], "could begin with the day or with the year"),
    ],
)
def test_an_order_is_never_guessed(dates, question):
    assert (question in asked(with_dates(*dates))["dates"], read(with_dates(*dates)).rows) == (True, [])


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("2024-02-30,Ann,Bob,5,3", '"2024-02-30" is not a date'),
        ("8 March,Ann,Bob,5,3", "has no year"),
        ("2204-03-08,Ann,Bob,5,3", "in the year 2204"),
        ("2024-03-08,Ann,Bob,5.5,3", '"5.5" is not a total'),
        ("2024-03-08,Ann,Bob,1.01E+03,3", '"1.01E+03" is not a total'),
        ("2024-03-08,Ann,Bob,5.55E+01,3", '"5.55E+01" is not a total'),
        ("2024-03-08,Ann,Bob,,3", "There is no total for Ann."),
        ("2024-03-08,Ann,Bob,1,010,3", "more cells than the other rows"),
        ("2024-03-08,Ann,Bob,999999,3", "must be from -100000 to 100000"),
        ("2024-03-08,Ann & Cat,Bob,5,3", "all be one player or all be pairs"),
        ("2024-03-08,Ann & Cat,Bob & ANN,5,3", "ANN is in it twice."),
        ("2024-03-08,,Bob,5,3", "Column B names nobody."),
        (f"2024-03-08,{'n' * 41},Bob,5,3", "at most 40 characters"),
        ("Total,,,10,6", "row of sums"),
        (HEADER, "repeats the header"),
        ("2024-03-08,Ann,Bob,0,0", "has not been played"),
        ("2024-03-08,Ann,Bob,#REF!,3", "column D gives an error"),
        (f"{datetime.now(UTC) + timedelta(2):%Y-%m-%d},Ann,Bob,5,3", "has not come yet"),
    ],
)
def test_a_row_that_cannot_be_used_is_named_as_the_spreadsheet_numbers_it(row, why):
    good = "2024-03-08,Ann,Bob,5,3"
    reading = read("\n".join([HEADER, good, "", row, good]))
    ((line, said),) = reading.unusable
    assert (line.number, why in str(said), len(reading.rows)) == (4, True, 2)


def test_a_slip_in_the_first_row_does_not_make_it_a_title():
    reading = read("x,y,z,w\nAnn,Bob,five,3\nAnn,Bob,5,3", "side1,side2,total1,total2")
    assert [each.line.number for each in reading.unusable] == [2]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Round,Ann,Bob\n1,10,0\n2,20,3", "a row for each hand, or round"),
        ("Date,Player,Score\n2024-03-08,Ann,5", "a row for each player"),
        ("P1,P2,P3,P4,Score 1,Score 2\nAnn,Bob,Cat,Dan,5,3", "which players were partners"),
        ("WF,WB,LF,LB\nann,bo,cy,di", "No header makes it plain"),
    ],
)
def test_a_header_that_is_not_plain_raises_a_doubt(content, said):
    assert said in asked(content)["columns"]


def far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "stray"
    book.save(file)
    return file.getvalue()


def swollen():
    file = io.BytesIO(workbook({"All": [HEADER.split(",")]}))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(51_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: "Hand,We bid,We took\n1,4,5", "a row for each hand"),
        (lambda: HEADER, "no results under it"),
        (lambda: " \n", "nothing in it"),
        (lambda: "%PDF-1.4,a,b", "This is not a match file"),
        (
            lambda: f'{HEADER}\n2024-03-08,"Ann,Bob,5,3\n2024-03-08,Ann,Bob,5,3',
            "Row 2 opens a quotation mark",
        ),
        (lambda: HEADER + "\n,Ann,Bob,5,3" * 10_001, "at most 10,000 rows"),
        (lambda: "a," * 101 + "b", "at most 100 columns"),
        (lambda: workbook({"All": [["a", "b"]]})[:-30], "cannot be opened"),
        (far_corner, "One stray cell"),
        (lambda: sheet_text(replay(read_match(match_of(MADE, ended="called"))), None), "own text"),
        (lambda: sheet_text(replay(read_match(match_of())), None), "own text"),
        (swollen, "unpacks to 51 MB, and the limit is 50 MB"),
    ],
)
def test_what_is_refused(make, said):
    with pytest.raises(FormatError, match=said):
        read(make())


def test_the_worksheet_with_results_is_found_behind_a_cover():
    rows = [HEADER.split(","), [date(2024, 3, 8), "Ann", "Bob", 5, 3]]
    assert len(results(workbook({"Cover": [["Fridays"]], "Results": rows}))) == 1


CELLS = st.sampled_from(
    [*HEADER.split(","), "Ann", "Bob & Cat", "Winner", "", "5", "-3", "5-3", "3/4/24", "x", '"']
)


@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.lists(CELLS | st.text(max_size=4), min_size=2, max_size=6), max_size=5),
    st.lists(st.sampled_from(list(ROLES)[:13]), max_size=6),
)
def test_any_sheet_is_read_or_refused_in_words(rows, roles):
    with suppress(FormatError):
        for _, match in read("\n".join(map(",".join, rows)), ",".join(roles), dates="dmy").rows:
            assert replay(match).outcome.is_over


@pytest.mark.parametrize(
    ("one", "other", "is_offered"),
    [
        *(("Ann", "Anne", True), ("Zoë", "Zoe", True), ("Christopher", "Chris", True)),
        *(("Ann", "Dan", False), ("Player 1", "Player 2", False), ("Bob", "Bobs", False)),
    ],
)
def test_near_names_are_offered_unless_they_have_met(one, other, is_offered):
    rows = read(f"Winner,Loser\n{one},Eve\n{other},Eve\nBob,Bobs").rows
    people = spellings.people_in([match for _, match in rows], [one])
    assert (one in people[other.lower()].near) == is_offered

import csv
import io
import json
import re
from datetime import datetime

import openpyxl
import pytest

from scorekeeper.tables.models import Table
from tests.play.phones import content_of, created
from tests.tables.scorers import MADE

SET = "5 3 3 3 / 4 3 3 3"


@pytest.fixture
def match():
    match = created(SET, "4 . . .", players=["Zoë", "=1+1", "Cat", "Dan"], started_at="2024-03-01T23:30:00Z")
    Table.objects.update(time_zone="Asia/Tokyo")
    return match


def rows_of(page):
    return list(csv.DictReader(io.StringIO(content_of(page.response).decode("utf-8-sig"))))


def test_csv_has_a_row_for_each_player_in_each_counted_hand(match, phone):
    rows = rows_of(phone.get(f"{match.path}export/").follow("CSV"))
    expected = [("Zoë", "-80"), ("'=1+1", "60"), ("Cat", "-80"), ("Dan", "60")]
    assert [(row["player"], row["points"]) for row in rows] == expected
    assert rows[0]["date"] == "2024-03-02 08:30:00"


def test_the_workbook_has_real_numbers_and_dates(match, phone):
    book = openpyxl.load_workbook(io.BytesIO(content_of(phone.get(f"{match.path}export.xlsx").response)))
    header, first, second, *_ = book["Hands"].values
    assert (book.sheetnames, book["Hands"]["E3"].data_type) == (["Matches", "Hands", "Players"], "s")
    assert (first[header.index("points")], second[header.index("player")]) == (-80, "=1+1")
    assert first[header.index("date")] == datetime.fromisoformat("2024-03-02 08:30")


def test_json_is_what_the_api_gives(match, phone):
    file, read = json.loads(content_of(phone.get(f"{match.path}export.json").response)), match.read()
    del read["score"]["version"]
    assert (file["format"], file["matches"], file["table"]["time_zone"]) == (1, [read], "Asia/Tokyo")


def test_text_and_the_printed_sheet_are_dated_at_the_table(match, phone):
    page = phone.get(f"{match.path}export/")
    assert content_of(page.follow("Text").response).decode().startswith("Spades to 500 · 2 Mar 2024\n")
    assert "Saturday 2 March 2024" in page.follow("Score sheet").text


def test_a_history_is_exported_with_its_filters_and_without_deleted_matches(match, phone):
    match.another(MADE)
    match.another("3 3 3 / 3 3 3", game="nines", players=["Zoë", "Ann", "Bob"])
    match.scorer().send(f"{match.another(MADE).path}delete/")
    zoe = match.table.players.get(name="Zoë").pk
    for query, games in (
        ("", ["spades", "spades", "nines"]),
        ("game=spades&page=2", ["spades", "spades"]),
        (f"player={zoe}", ["spades", "nines"]),
        (f"game=nines&player={zoe}", ["nines"]),
    ):
        page = phone.get(f"{match.table_path}?{query}")
        assert [
            each["game"] for each in json.loads(content_of(page.follow("JSON").response))["matches"]
        ] == games
        assert [row["game"] for row in rows_of(page.follow("CSV")) if row["seat"] == "0"] == games


@pytest.mark.parametrize(
    "title", ['../..\\"x";\r\nSet-Cookie: a=b', "CON", "?" * 80, "ليلة الجمعة", "界" * 80]
)
def test_file_names_are_safe_for_any_title(phone, title):
    response = phone.get(f"{created(title=title).path}export.txt").response
    assert re.fullmatch(r"scorekeeper-[\d-]{11}spades[\w-]*\.txt", response.filename)
    assert re.fullmatch(r"""attachment; filename\*?=[\w"'%.-]+""", response["Content-Disposition"], re.ASCII)
    assert len(response.filename.encode()) < 255

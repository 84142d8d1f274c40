from datetime import UTC
from io import BytesIO

import pytest

from scorekeeper.formats import spreadsheets
from scorekeeper.formats.decoding import FormatError, decode
from tests.formats.samples import sheets_of, spades_match
from tests.formats.sheets import read_any_file


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00\xff\xffholiday.jpg",
        b"PK\x03\x04\x14\x00word/document.xml",
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n",
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
        b"\xff\xd8\xff\xe0\x00\x10JFIF\x00,;,;",
        b"\x00\x00\x00\x18ftypheic\xff\xfe",
        b"<!DOCTYPE html>",
    ],
)
def test_a_file_of_another_kind_is_refused(data):
    with pytest.raises(FormatError, match=r"^This is not a match file"):
        read_any_file(data)


@pytest.mark.parametrize("write", [spreadsheets.write_csv, spreadsheets.write_workbook])
def test_an_exported_spreadsheet_is_refused_for_the_json_export(write):
    write(sheets_of(spades_match()), UTC, file := BytesIO())
    with pytest.raises(FormatError, match="Use the JSON export"):
        read_any_file(file.getvalue())


@pytest.mark.parametrize("reader", [read_any_file, decode])
def test_an_empty_file_or_body_is_called_empty(reader):
    with pytest.raises(FormatError, match="nothing in it"):
        reader(b" \n")

"""docs/reference/match-file.md says what the reader and the writers do."""

import json
import re

import pytest

from scorekeeper.formats import grids
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import HAND_KEYS, MATCH_KEYS, read_file
from scorekeeper.formats.text import sheet_text
from scorekeeper.formats.writer import scored_json
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.replay import replay
from tests.formats.sheets import read_any_file
from tests.rules.pages import page, quoted, table

MANUAL = page("docs/reference/match-file.md")
FILE, HAND_SCORE, MATCH_SCORE = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)


def names(first_heading):
    return [name for row in table(MANUAL, first_heading) for name in quoted(row[0])]


def test_the_example_prints_and_scores_as_shown():
    sheet = replay(*read_file(FILE.encode()).matches)
    assert f"```text\n{sheet_text(sheet)}```" in MANUAL
    assert scored_json(sheet)["hands"][1]["score"] == json.loads(HAND_SCORE)
    assert scored_json(sheet)["score"] == json.loads(MATCH_SCORE)


def test_every_field_and_column_is_listed():
    assert (set(names("In a match")), set(names("In a hand"))) == (MATCH_KEYS, HAND_KEYS)
    assert tuple(names("Column")) == grids.HAND_COLUMNS
    matches, _, players = (tuple(quoted(row[2])) for row in table(MANUAL, "Worksheet"))
    assert (matches, players) == (grids.MATCH_COLUMNS, grids.PLAYER_COLUMNS)


def test_the_formula_points_at_the_right_columns():
    letters = re.findall(r"([A-Z]):\1", re.search(r"=SUMIFS\(.*\)", MANUAL)[0])
    assert [grids.HAND_COLUMNS[ord(letter) - ord("A")] for letter in letters] == [
        "points",
        "side",
        "first_of_side",
    ]


def test_the_refusals_read_as_shown():
    bad_files = [
        FILE.replace('"adjustments"', '"reneg"').encode(),
        FILE.replace("[7, 6,", "[6, 6,").encode(),
        FILE.replace("300", '300, "target": 400').encode(),
        FILE.replace('"spades",', '"spades"').encode(),
        FILE.replace("Ann", "Zoë").encode("latin-1"),
        FILE.replace('"format": 1', '"format": 2').encode(),
        ",".join(grids.HAND_COLUMNS).encode(),
        b"[" * 33 + b"]" * 33,
        b"[" + b"{}," * 400_000,
        b"%PDF-1.7",
    ]
    for data, (_, example) in zip(bad_files, table(MANUAL, "Refused"), strict=True):
        with pytest.raises((FormatError, RuleError), match=re.escape(example.strip("`"))):
            read_any_file(data)

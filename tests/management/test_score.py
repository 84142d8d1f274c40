"""`scorekeeper score`, in a process of its own, as people run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.samples import file_of, nines_match, spades_match

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture
def score(tmp_path):
    """Every place that the command might write to is inside tmp_path."""
    folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "TMPDIR"], str(tmp_path))
    environment = {**os.environ, **folders, "SCOREKEEPER_DATA_DIR": str(tmp_path / "data")}
    environment.pop("DJANGO_SETTINGS_MODULE", None)

    def run(*arguments, stdin=b"", **variables):
        command = [sys.executable, MANAGE, "score", *arguments]
        return subprocess.run(
            command, input=stdin, capture_output=True, cwd=tmp_path, env=environment | variables
        )

    return run


def test_it_prints_every_sheet_and_writes_nothing(score, tmp_path):
    (tmp_path / "night.json").write_bytes(file_of(spades_match(), nines_match()))
    done = score("night.json", PYTHONIOENCODING="utf-8", DATABASE_URL="not a database")
    assert (done.returncode, done.stderr) == (0, b"")
    assert {"Zoë & Cat 202, Bob & Dan −8", "Ann 35, Cat 5, Bob 0"} <= set(done.stdout.decode().splitlines())
    assert [path.name for path in tmp_path.iterdir()] == ["night.json"]


def test_json_is_the_file_with_its_scores_in_utf_8_on_any_terminal(score):
    data = file_of(spades_match(), table={"name": "Café"})
    written = json.loads(score("-", "--json", stdin=data, PYTHONIOENCODING="ascii").stdout.decode())
    assert (written["table"], written["matches"][0]["score"]["totals"]) == ({"name": "Café"}, [202, -8])


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_no_locale_loses_a_letter_or_a_minus_sign(score, encoding):
    done = score("-", stdin=file_of(spades_match()), PYTHONIOENCODING=encoding)
    assert "Zoë & Cat 202, Bob & Dan −8" in done.stdout.decode().splitlines()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("-", "Match 2: Hand 1: Bob cannot bid 12 with 9 cards dealt."),
        ("absent.json", "Cannot read absent.json"),
    ],
)
def test_a_bad_file_gets_one_line_and_no_scores(score, file, message):
    done = score(file, stdin=file_of(spades_match(), nines_match(hands=[{"bids": [1, 12, 1]}])))
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (1, b"")
    assert message in line


def test_a_spreadsheet_becomes_a_match_file(score):
    rows = b"n,w,l,when\n1,Ann,Bob,03/04/2024\n2,Bob,Ann,"
    options = ["--game", "nines", "--columns", "-,winners,losers,date", "--dates", "dmy"]
    first, second = json.loads(score("-", "--json", *options, stdin=rows).stdout)["matches"]
    assert (first["game"], first["started_at"][:10], first["result"]) == (
        "nines",
        "2024-04-03",
        {"winner": 0},
    )
    assert (second["players"], "started_at" in second) == (["Bob", "Ann"], False)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b"w,l\nAnn,Bob", "Give a role for each of its 2 columns with --columns."),
        (b"No,w,l\n1,Ann,Bob\n2,Bob,Ann", "Give a role for each of its 3 columns"),
        (
            b"P1,P2,P3,P4,Score 1,Score 2\nAnn,Bob,Cat,Dan,5,3",
            "--columns side1,side1,side2,side2,total1,total2",
        ),
        (b"Date,Ann,Bob\n2024-03-08,0,0", "has not been played"),
        (b"Date,Winner,Loser\n03/04/2024,Ann,Bob", "Row 2: 03/04/2024 could have the day or the month first"),
        (b"Winner,Loser\nAnn,Bob\nAnn,Ann", "Row 3: Ann is in it twice."),
    ],
)
def test_a_spreadsheet_is_not_guessed_at(score, rows, message):
    done = score("-", stdin=rows)
    assert (done.returncode, done.stdout, message in done.stderr.decode()) == (1, b"", True)


def test_a_tables_seasons_pass_through(score):
    season = {
        "name": "Spring",
        "first_day": "2026-03-01",
        "last_day": None,
        "fewest_matches": 3,
        "ranked_by": "won",
    }
    file = {"table": {"seasons": [season]}, "matches": []}
    assert json.loads(score("-", "--json", stdin=json.dumps(file).encode()).stdout)["table"] == file["table"]

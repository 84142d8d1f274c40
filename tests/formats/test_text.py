import json
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.formats.text import sheet_text, verdict, verdict_facts, verdict_of
from scorekeeper.rules.match import Substitute
from scorekeeper.rules.replay import replay
from tests.formats.samples import nines_match, sheets_of, spades_match
from tests.rules.sheets import nines, spades

EVEN = "4 3 3 3 / 4 3 3 3"


def test_a_finished_match():
    assert sheet_text(*sheets_of(spades_match())).splitlines() == [
        "Friday · Spades to 200 · 6 Mar 2026",
        "Zoë & Cat win by 210. Zoë & Cat reached 200.",
        "Zoë & Cat 202, Bob & Dan −8",
        "",
        "Hand 1",
        "  Zoë & Cat: bid 6, took 8, +62 → 62",
        "  Bob & Dan: bid 7, took 5, set, −70 → −70",
        "Hand 2",
        "  Zoë & Cat: bid 4, took 4, nil, +140 → 202",
        "  Bob & Dan: bid 7, took 9, misdeal (−10), +62 → −8",
    ]


def test_a_match_in_play_that_began_on_paper():
    assert sheet_text(*sheets_of(nines_match())).splitlines()[1:] == [
        "In play after 3 hands.",
        "Ann 35, Cat 5, Bob 0",
        "",
        "From paper: Ann 20, Cat 5, Bob 0",
        "Hand 3",
        "  Ann: bid 5, took 5, +15 → 35",
        "  Bob: out, +0 → 0",
        "  Cat: bid 3, took 4, +0 → 5",
        "Hand 4: not finished",
    ]


def test_the_date_is_the_tables():
    assert "7 Mar 2026" in sheet_text(*sheets_of(spades_match()), ZoneInfo("Europe/London"))


def test_warnings_and_uncounted_hands_are_shown():
    assert sheet_text(spades(EVEN, EVEN, target=70, min_bid=7)).splitlines()[-2:] == [
        "  ⚠ Bob & Dan bid 6; the minimum bid is 7.",
        "Hand 2: after the end, not counted",
    ]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (nines("4 3 1 / 4 3 2", target=14), "Ann wins by 1"),
        (spades("4 3 4 3 / 4 3 3 3", totals=(400, 0), sets_to_lose=1), "Bob & Dan win"),
        (spades(ended="called"), "A draw"),
        (spades(EVEN, ended="abandoned"), "Abandoned"),
    ],
)
def test_the_verdict(sheet, words):
    assert verdict(sheet) == words


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "In play after 1 hand"),
        ({"ended": "called"}, "ANN & CAT win by 10"),
        ({"forfeited": (0, 2)}, "BOB & DAN win by forfeit"),
        ({"forfeited": (0, 1, 2, 3)}, "All lose by forfeit"),
        ({"forfeited": (0, 1), "substitutes": (Substitute(3, "Eve", 2),)}, "CAT and EVE win by forfeit"),
    ],
)
def test_a_stored_verdict_takes_whatever_names_the_players_have_now(changes, words):
    match = replace(spades(EVEN).match, **changes)
    facts, renamed = json.loads(json.dumps(verdict_facts(replay(match)))), match.renamed(str.upper)
    assert verdict_of(facts, renamed.names_of_sides, renamed.people) == words

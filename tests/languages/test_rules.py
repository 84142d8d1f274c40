"""One replay serves readers of every language."""

import re

import pytest
from django.utils import translation
from hypothesis import given

from scorekeeper.formats.text import sheet_text
from scorekeeper.formats.writer import match_json
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import GAMES, headline, summary
from scorekeeper.rules.playing_on import ways_to_play_on
from scorekeeper.rules.replay import replay
from scorekeeper.rules.seating import with_latecomer
from scorekeeper.rules.stakes import stakes
from scorekeeper.server import languages
from tests.formats.samples import sheets_of, spades_match
from tests.rules.sheets import nines, spades, worded
from tests.strategies import matches, seeded

ENGLISH = re.compile(r"\b(bids?|took|tricks?|hands?|the|and|set|wins?|bags?|blind|after)\b", re.IGNORECASE)


def in_spanish(words):
    with translation.override("es"):
        return worded(words)


def test_the_text_export():
    (sheet,) = sheets_of(spades_match())
    with translation.override("es"):
        lines = sheet_text(sheet).splitlines()
    assert lines[:2] == [
        "Friday · Picas a 200 · 6 mar 2026",
        "Zoë & Cat ganan por 210. Zoë & Cat llegaron a 200.",
    ]
    assert lines[4:7] == [
        "Mano 1",
        "  Zoë & Cat: pidió 6, hizo 8, +62 → 62",
        "  Bob & Dan: pidió 7, hizo 5, caída, −70 → −70",
    ]
    assert "Zoë & Cat win by 210" in sheet_text(sheet)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (nines("4 3 1 / 4 3 2", target=14), "Ann llegó a 14."),
        (spades("4 3 4 3 / 4 3 3 3", sets_in_all=1), "Ann & Cat cayeron una vez."),
        (spades("7 5 / 6 7", sets_in_all=1), "Ann cayó una vez."),
        (spades("7 5 / 6 7", ended="conceded", conceded_by=0), "Ann se rindió tras 1 mano."),
        (spades(ended="conceded", conceded_by=1), "Bob & Dan se rindieron tras 0 manos."),
    ],
)
def test_a_verb_agrees_with_a_pair_even_where_the_english_does_not_show_it(sheet, reason):
    assert in_spanish(sheet.outcome.reason) == reason


@seeded(80)
@given(matches())
def test_no_sheet_has_english_left_in_it(match):
    sheet = replay(match)
    parts = [part.words for row in sheet.rows for score in row.scores for part in score.parts]
    ways = [way.words for way in ways_to_play_on(match)]
    with translation.override("es"):
        said = [sheet_text(sheet), *map(str, [*parts, *ways, *stakes(sheet), match.rules.deck_note() or ""])]
    assert [words for words in said if ENGLISH.search(words)] == []


@pytest.mark.parametrize("game", GAMES.values())
def test_no_rule_or_preset_has_english_left_in_it(game):
    for preset in game.presets:
        rules = game.of(preset.usual_players, preset.rules(preset.usual_players))
        lines = [line for line in summary(rules) if line.name != "trick_word"]  # It chooses an English word.
        said = [headline(rules), preset.about, *(words for line in lines for words in line[:4])]
        assert [words for words in in_spanish(said) if ENGLISH.search(words)] == []


def test_an_error_is_worded_when_it_is_read():
    with pytest.raises(RuleError) as raised:
        spades("7 5 & & / 7 5 & &")
    with translation.override("es"):
        assert str(raised.value) == "Mano 1: Eso suma 12 bazas; se jugaron 13."
    assert str(raised.value) == "Hand 1: That makes 12 tricks; 13 were played."


def test_books_leave_spanish_alone():
    (line,) = stakes(spades(first_hand_min=4, trick_word="books"))
    with languages.saying("books"):
        assert str(line) == "Fewer than 4 books in this hand loses"
    with translation.override("es"), languages.saying("books"):
        assert str(line) == "Con menos de 4 bazas en esta mano se pierde"


def test_a_latecomers_note_is_stored_one_way_and_shown_in_each_language():
    with translation.override("es"):
        match = with_latecomer(nines("4 3 1 / 4 3 2"), "Dan", 3, 10)
        assert "llegó tarde (+10)" in sheet_text(replay(match))
    assert match_json(match)["hands"][1]["adjustments"][0]["note"] == "joined late"


def test_a_way_to_play_on_has_one_code():
    way, _ = ways_to_play_on(nines("4 3 1 / 4 3 2", target=14, hand_limit=1).match)
    assert (way.code, in_spanish(way.words)) == ("target=20,hand_limit=2", "Seguir hasta 20 y 1 mano más")

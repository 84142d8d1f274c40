import json

from hypothesis import given

from scorekeeper.formats.reader import MatchFile, read_file, read_match
from scorekeeper.formats.writer import file_text, match_json, scored_json
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from tests.formats.samples import nines_match, sheets_of, spades_match
from tests.strategies import named_matches, seeded


@seeded()
@given(named_matches())
def test_writing_and_reading_changes_nothing(match):
    written = "".join(file_text([replay(match)], "Our group", "Asia/Tokyo"))
    read = read_file(written.encode())
    assert read == MatchFile((match,), "Our group", "Asia/Tokyo")
    assert "".join(file_text(map(replay, read.matches), read.table_name, read.time_zone)) == written
    assert read_match(match_json(match)) == match


def test_a_file_of_no_matches_is_still_a_file():
    assert json.loads("".join(file_text([]))) == {"format": 1, "matches": []}


def test_an_export_spells_out_every_rule_and_says_nil():
    written = scored_json(*sheets_of(spades_match(hands=[{"bids": [0, 3, 4, 4]}])))
    assert written["rules"].keys() == Spades.options().keys()
    assert written["hands"][0]["bids"] == ["nil", 3, 4, 4]


def test_the_scores_of_a_match_and_its_hands():
    written = scored_json(*sheets_of(spades_match()))
    assert written["score"] == {
        **{"totals": [202, -8], "bags": [2, 2], "sandbags": [0, 0]},
        **{"winner": 0, "status": "won", "places": [1, 2]},
    }
    assert written["hands"][1]["score"] == {
        **{"points": [140, 62], "totals": [202, -8], "bags": [2, 2], "sandbags": [0, 0]},
        **{"dealer": 2, "cards": 13, "warnings": []},
    }


def test_open_and_uncounted_hands_have_no_score():
    for sheet in sheets_of(nines_match(), spades_match(rules={"target": 60})):
        assert [hand["score"] is None for hand in scored_json(sheet)["hands"]] == [False, True]

import json

import pytest

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import read_file, read_hand
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.spades.game import Spades
from tests.formats.samples import file_of, nines_match, spades_match
from tests.rules.sheets import NAMES, hand

PLAIN = file_of(spades_match(), nines_match(), table={"name": "Café", "time_zone": "Europe/Paris"}).decode()


def edited(old, new):
    assert old in PLAIN
    return PLAIN.replace(old, new, 1).encode()


def test_only_the_game_and_players_are_required():
    read = read_file(file_of({"game": "nines", "players": ["Ann", "Bob"]}))
    assert read.matches == (Match(Nines.of(2), ("Ann", "Bob")),)


def test_the_table_is_read():
    read = read_file(PLAIN.encode())
    assert (read.table_name, read.time_zone) == ("Café", "Europe/Paris")


def test_one_bare_match_is_a_file():
    assert read_file(json.dumps(spades_match()).encode()) == read_file(file_of(spades_match()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_ending_reads_the_same(encoding, newline):
    assert read_file(PLAIN.replace("\n", newline).encode(encoding)) == read_file(PLAIN.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"first_dealer"', '" First Dealer "'),
        ('"spades"', '"SPADES "'),
        ('"helps"', '"Helps"'),
        ('"partner"', '" Partner"'),
        ('"nil"', '"NIL"'),
        ('"nil"', "0"),
        ("8,", '" 8 ",'),
        ("8,", "8.0,"),
        ("-10", '"−10"'),
        ("false", '"False"'),
        ('"floor": null', '"floor": "null"'),
        ("Europe/Paris", "europe/paris"),
        ("Zoë", " Zoe\u0308\u200e "),
        ("2026-03-06T23:30:00-05:00", "2026-03-07t04:30:00z"),
        ('"title"', '"score": {"winner": 7}, "title"'),
        ('"trump"', '"X_Mood": [NaN, 123456789012345678901234567890], "trump"'),
    ],
)
def test_another_spelling_reads_the_same(old, new):
    assert read_file(edited(old, new)) == read_file(PLAIN.encode())


def test_blind_bids_may_be_spelled_with_spaces_or_hyphens():
    read = read_hand({"bids": ["Blind Nil", "blind-07", 3, "partner"]}, Spades.of(4), NAMES[:4])
    assert read == hand("blind_nil blind_7 3 &")


def test_a_field_left_out_of_a_hand_keeps_its_value():
    base = hand("1 2 3 / 3 3 3", trump="clubs", dealer=2)
    read = read_hand({"tricks": None, "trump": None}, Nines.of(3), NAMES[:3], base)
    assert read == hand("1 2 3", dealer=2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2, "novel": 1', "format 2, and this reads format 1. It needs a newer"),
        ('"target"', '"taget"', 'Match 1: "taget" is not a known rule of Spades; the nearest is "target".'),
        ('"helps"', '"help"', '"help" is not a known value of "failed_nil"; the nearest is "helps".'),
        ('"nines"', '"nine"', 'Match 2: "nine" is not a known game; the nearest is "nines".'),
        ('"trump"', '"trumps"', 'Match 2: Hand 1: "trumps" is not a known key; the nearest is "trump".'),
        ('"nil"', '"nill"', 'Hand 2: Zoë, in "bids": "nill" is not a known bid; the nearest is "nil".'),
        ('"name"', '"nmae"', '"nmae" is not a known key of "table"; the nearest is "name".'),
        ("Europe/Paris", "Europe/Pariss", 'the nearest is "Europe/Paris"'),
        ("8,", "8.5,", 'Match 1: Hand 1: Zoë, in "tricks": This must be a whole number, not 8.5.'),
        ("8,", "true,", "must be a whole number, not true."),
        ("8,", "NaN,", 'Match 1: Hand 1: Zoë, in "tricks": This must be a whole number, not NaN.'),
        ("8,", "8" * 5000 + ",", 'Match 1: Hand 1: Zoë, in "tricks": This is too large a number.'),
        ("200", '"lots"', 'The rule "target" must be a whole number, not "lots".'),
        ('"trump"', '"out": [], "trump"', 'Match 2: Hand 1: "out" is given twice.'),
        ('"trump"', '"OUT": [], "trump"', 'Match 2: Hand 1: "out" is given twice.'),
        ('"game": "spades",', "", 'Match 1: "game" is missing.'),
        ('"side": 1,', "", 'Hand 2: An adjustment\'s "side" must be a whole number, not null.'),
        ("Bob", "B" * 41, "at most 40 characters"),
        ("23:30:00-05:00", "23:30:00", '"started_at" must be a date and time with an offset'),
        ("2026-03-06", "0001-01-01", '"started_at" must be a date and time with an offset'),
        ('"format": 1,', '"format": 1', "Line 3, column 2: this is not valid JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unreadable_is_named_with_its_place(old, new, message):
    with pytest.raises(FormatError) as caught:
        read_file(edited(old, new))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"[]", "must be an object"),
        (b'{"format": 1}', 'no "matches"'),
        (b'{"table": [], "matches": []}', '"table" must be an object'),
        (PLAIN.encode("cp1252"), "Line 4 is not Unicode text"),
        (b"[" * 40 + b"]" * 40, "nested more than 32"),
        (b"[" * 100_000, "nested more than 32"),
        (file_of(*[{}] * 50_001), "at most 50,000 matches"),
        (file_of(nines_match(hands=[{"key": "a"}, {"key": "a"}])), "Hand 2: Another hand already has"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_match_file_is_refused(data, message):
    with pytest.raises(FormatError, match=message):
        read_file(data)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": ["Ann", "Bob", " ANN"]}, "Two players are called ANN"),
        ({"players": ["Ann", " ", "Cat"]}, "Player 2 has no name"),
        ({"hands": [{"bids": [1, 2]}]}, 'Hand 1: There are 3 players, but "bids" lists 2'),
        ({"hands": [{"bids": [1, 12, 1]}]}, "Hand 1: Bob cannot bid 12"),
        ({"side_names": ["Us", "Them"]}, 'There are 3 sides, but "side_names" lists 2'),
    ],
)
def test_what_is_against_the_rules_is_named_with_its_place(changes, message):
    with pytest.raises(RuleError, match=f"^Match 2: {message}"):
        read_file(file_of(spades_match(), nines_match(**changes)))


JUNK = [[]] * 501


@pytest.mark.parametrize(
    "changes",
    [
        {"hands": JUNK},
        {"players": JUNK},
        {"side_names": JUNK},
        {"start": {"totals": JUNK}},
        {"hands": [{"out": JUNK}]},
        {"hands": [{"adjustments": JUNK}]},
    ],
)
def test_a_list_that_is_too_long_is_refused_unread(changes):
    with pytest.raises(RuleError, match="at most"):
        read_file(file_of(nines_match(**changes)))

"""Decoding a file piece by piece gives what decoding it whole does."""

import io
import json
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats import long_json, reader
from scorekeeper.formats.decoding import FormatError, decode
from tests.formats.samples import file_of, nines_match
from tests.formats.sheets import read_any_file

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=4),
    max_leaves=12,
)


def in_pieces(data):
    top = long_json.decode_long(io.BytesIO(data), "matches", 50_000, lambda items, _: items)
    return {
        key: list(value) if isinstance(value, long_json.LongList) else value for key, value in top.items()
    }


def outcome(decoder, data):
    try:
        return decoder(data)
    except FormatError as error:
        return str(error).partition(" (")[0]


@settings(max_examples=200, deadline=None)
@given(VALUES, st.lists(VALUES, max_size=4), st.sampled_from([None, 1]), st.integers(4, 50), st.data())
def test_values_and_the_places_of_faults_are_the_same_wherever_it_is_cut(other, items, indent, piece, data):
    text = json.dumps({"a": other, "matches": items, "z": other}, indent=indent, ensure_ascii=False)
    at = data.draw(st.integers(1, len(text)))
    text = text[:at] + data.draw(st.sampled_from(["", "", "?", '"', "}"])) + text[at:]
    encoded = text.encode(data.draw(st.sampled_from(["utf-8", "utf-16"])))
    with patch.object(long_json, "SAMPLE_BYTES", piece):
        assert outcome(in_pieces, encoded) == outcome(decode, encoded)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (b"", "Extra data"),
        (b"[", "too large"),
        (b'{"matches":[', "at most 50,000 matches"),
        (b'{"matches":[{"hands":[', "Line 1, column 13: what begins here is too large"),
    ],
)
def test_junk_is_refused_before_most_of_it_is_read(start, message):
    file = io.BytesIO(start + b"{}," * 6_600_000)
    with pytest.raises(FormatError, match=message):
        reader.read_file(file)
    assert file.tell() < 1_000_000


def test_junk_cannot_be_spread_over_many_keys():
    with pytest.raises(FormatError, match="too large"):
        reader.read_file(json.dumps({f"x_{key}": [0] * 100_000 for key in range(4)}).encode())


def test_the_longest_match_is_not_too_large():
    fines = [{"side": 0, "points": 1, "note": "界, " * 66}] * 20
    hand = {"bids": [0] * 10, "tricks": [5] + [0] * 9, "cards": 5, "adjustments": fines}
    match = nines_match(players=list("ABCDEFGHIJ"), hands=[hand] * 500, rules={})
    data = json.dumps({"matches": [match] * 2}, indent=2, ensure_ascii=False).encode()
    assert len(in_pieces(data)["matches"]) == 2


def test_a_file_has_a_limit_of_hands(monkeypatch):
    monkeypatch.setattr(reader, "MOST_HANDS_IN_A_FILE", 3)
    with pytest.raises(FormatError, match="at most 3 hands"):
        reader.read_file(file_of(*[nines_match()] * 4))


@pytest.mark.parametrize("fence", ["```", "\n```json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_copied_with_a_chats_fence_reads_the_same(fence, encoding):
    plain = file_of(nines_match())
    fenced = f"{fence}\r\n{plain.decode()}\r\n```\r\n"
    assert read_any_file(fenced.encode(encoding)) == reader.read_file(plain)

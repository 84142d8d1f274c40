"""A JSON file too long to decode at once: in memory, 20 MB of `{},` take 600 MB.

Only the outer object and its long list are walked here. Each value within them goes to `json`.
ijson would not do: it drops duplicate keys, and gives no line for an error.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from scorekeeper.formats import decoding
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.values import normal
from scorekeeper.words import counted, grouped, phrase

# Of one value, and of all those outside the long list. The longest match has a third as many.
MOST_MARKS = 300_000
MOST_VALUE_BYTES = 21_000_000  # Its text, in memory.
SAMPLE_BYTES = 65_536
MARGIN = 32  # So near the end of what has been read, a fault may only be where the reading stopped.
# Is handed the items of a long loop, and their number if that is known. It may report on them, or stop them.
Pace = Callable[[Iterable[Any], int], Iterable[Any]]
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_FENCE = re.compile(r"\A(\s*)```\w*")  # Comes with JSON that is copied from a chat.
_SPACE = re.compile(r"[ \t\r\n]*")


class _Text:
    """What has been read of the file and not yet used."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._file, start = file, file.read(SAMPLE_BYTES)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(start))("surrogatepass")
        self._text, self._at, self._is_all_read = "", 0, False
        self._line, self._column = 1, 1  # Of `_text[0]`.
        self._text = _FENCE.sub(r"\1", self._decoded(start).lstrip("\ufeff"))
        self._marks_kept = 0

    def next_mark(self) -> str:
        """Empty at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or self._is_all_read:
                return self._text[self._at : self._at + 1]
            self._read_on(SAMPLE_BYTES)

    def skips(self, mark: str) -> bool:
        is_there = self.next_mark() == mark
        self._at += is_there
        return is_there

    def expect(self, mark: str, fault: str) -> None:
        if not self.skips(mark):
            raise self.invalid(fault)

    def value(self, *, is_kept: bool = False) -> Any:
        self.next_mark()
        while True:
            try:
                value, end = decoding.value_at(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos + MARGIN > len(self._text) or error.msg.startswith("Unterminated")
                if self._is_all_read or not is_cut:
                    self._at = error.pos
                    raise self.invalid(error.msg) from None
            else:
                if self._is_all_read or end + MARGIN <= len(self._text):
                    break
            self._read_on(min(max(SAMPLE_BYTES, len(self._text) - self._at), MOST_VALUE_BYTES // 20))
        if is_kept:
            self._marks_kept += 1 + _marks(self._text[self._at : end])
            if self._marks_kept > MOST_MARKS:
                raise self._too_large()
        self._at = end
        return value

    def invalid(self, fault: str) -> FormatError:
        return decoding.invalid_json(*self._place(), fault)

    def _read_on(self, size: int) -> None:
        more = self._decoded(self._file.read(size))
        self._line, self._column = self._place()
        rest = self._text[self._at :]
        self._text, self._at = "", 0
        width = 1 if rest.isascii() and more.isascii() else 4
        if width * (len(rest) + len(more)) > MOST_VALUE_BYTES:
            raise self._too_large()
        self._text = rest + more
        if len(self._text) > MOST_MARKS and _marks(self._text) > MOST_MARKS:
            raise self._too_large()

    def _decoded(self, data: bytes) -> str:
        self._is_all_read = not data
        try:
            return self._decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            line = self._line + self._text.count("\n") + error.object[: error.start].count(b"\n")
            raise decoding.not_unicode(line) from None

    def _place(self) -> tuple[int, int]:
        lines = self._text.count("\n", 0, self._at)
        column = self._at - self._text.rfind("\n", 0, self._at) if lines else self._column + self._at
        return self._line + lines, column

    def _too_large(self) -> FormatError:
        line, column = self._place()
        return FormatError(
            phrase(
                "Line %(line)s, column %(column)s: what begins here is too large to be part of a match file.",
                line=line,
                column=column,
            )
        )


def _marks(text: str) -> int:
    """Each stands for an object in memory."""
    return sum(map(_STRING.sub("", text).count, "{[,:"))


@dataclass(frozen=True)
class LongList:
    """It stays in the file, and is read an item at a time."""

    file: IO[bytes]
    key: str
    length: int

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        text = _Text(self.file)
        for key in _keys(text):
            if key == self.key:
                yield from _items(text)
                return
            text.value()


def decode_long(file: IO[bytes], long_key: str, most_items: int, pace: Pace) -> Any:
    """As `decode`, but the list under that key becomes a `LongList`. The whole file is checked first."""
    text = _Text(file)
    if text.next_mark() != "{":
        top = text.value()
        decoding.check_depth(top)
    else:
        pairs: list[tuple[str, Any]] = []
        for key in _keys(text):
            if normal(key[:100]) == long_key and text.next_mark() == "[":
                pairs.append((key, LongList(file, key, _length_of(pace(_items(text), 0), most_items))))
            else:
                pairs.append((key, text.value(is_kept=True)))
                decoding.check_depth(pairs[-1][1], within=1)
        top = decoding.object_of(pairs)
    while text.skips("`") or text.skips("\x1a"):  # The fence's end, and the mark with which DOS ends a file.
        pass
    if text.next_mark():
        raise text.invalid("Extra data")
    return top


def _length_of(matches: Iterable[Any], most: int) -> int:
    length = 0
    for length, item in enumerate(matches, 1):
        if length > most:
            raise FormatError(
                counted(
                    "A file holds at most %(most)s match; this one has more.",
                    "A file holds at most %(most)s matches; this one has more.",
                    most,
                    most=grouped(most),
                )
            )
        decoding.check_depth(item, within=2)
    return length


def _keys(text: _Text) -> Iterator[str]:
    """The caller reads each one's value."""
    for _ in _members(text, "{", "}"):
        if text.next_mark() != '"':
            raise text.invalid("Expecting property name enclosed in double quotes")
        key = text.value(is_kept=True)
        text.expect(":", "Expecting ':' delimiter")
        yield key


def _items(text: _Text) -> Iterator[Any]:
    return (text.value() for _ in _members(text, "[", "]"))


def _members(text: _Text, opening: str, closing: str) -> Iterator[None]:
    text.expect(opening, "Expecting value")
    if not text.skips(closing):
        yield
        while text.skips(","):
            yield
        text.expect(closing, "Expecting ',' delimiter")

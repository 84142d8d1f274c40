"""A pasted list's lines, less their numbers and whatever is a way to reach someone."""

import re
from typing import NamedTuple

from scorekeeper.formats.names import LONGEST_NAME, clean, shortened
from scorekeeper.words import Phrase, Words, phrase

LONGEST_LINE = 400

_WORD_JOINER = "\u2060"  # Chats put it around the numbers of a list.
_BULLET = re.compile(r"[-*•–·](?=\s)\s*")
_NUMBER = re.compile(r"#?(?P<number>[0-9]{1,3})(?:(?P<mark> ?(?:[.):,;\t]|[-–] ))(?![0-9])| )\s*")
_LABELS = r"tel|ph|phone|mob|mobile|cell|e-?mail|tel[eé]fono|tfno|tlf|m[oó]vil|celular|cel(?=[.:])|correo"
_LABEL = rf"(?:\b(?:{_LABELS})\b\.?:? ?)?"
_ADDRESS = r"[^\s@,;<>()]+@[^\s@,;<>()]+|(?:https?://|www\.)[^\s,;)]+"
_YEARS = r"(?:19|20)\d\d[-–/](?:19|20)\d\d\b(?![-–/ ]\d)"
_SIX_DIGITS = r"(?:\d[ ().\-\u2010-\u2013/]{0,3}){5,}\d"
_PHONE = rf"(?<!\d)(?!{_YEARS})@?(?:\(?\+|\()?{_SIX_DIGITS}(?: ?(?:x|ext\.?) ?\d+)?"
_CONTACT = re.compile(rf"{_LABEL}(?P<contact>{_ADDRESS}|{_PHONE})", re.IGNORECASE)
_LEFT_EMPTY = re.compile(r"[(<\[][\s,;/]*[)>\]]|(?:^|\s)[-–—:/|](?= *(?:[,;\t&]|$))")


class PastedLine(NamedTuple):
    place: int  # Counted from 1, with the empty ones.
    text: str  # With any number, and with the tabs that part its cells.
    contacts: tuple[str, ...] = ()

    @property
    def number(self) -> int | None:
        found = _NUMBER.match(self.text)
        return int(found["number"]) if found else None

    @property
    def has_bare_number(self) -> bool:
        """As in "1 Ann", and in "7 Up"."""
        found = _NUMBER.match(self.text)
        return bool(found and not found["mark"])

    @property
    def unnumbered(self) -> str:
        return _NUMBER.sub("", self.text, count=1) if self.number is not None else self.text

    @property
    def is_blank(self) -> bool:
        """A number alone is a place that nobody has taken yet."""
        return not clean(self.unnumbered).strip(" ,;:")

    def says(self, words: Words) -> Phrase:
        return phrase("Line %(number)s: %(message)s", number=self.place, message=words)


def quoted(text: str) -> Phrase:
    return phrase("“%(text)s”", text=shortened(clean(text), LONGEST_NAME))


def lines_of(pasted: str) -> list[tuple[int, str]]:
    lines = enumerate(pasted.replace(_WORD_JOINER, "").splitlines(), 1)
    return [(place, line) for place, line in lines if line.strip()]


def without_contacts(place: int, line: str) -> PastedLine:
    text = "\t".join(map(clean, line.split("\t")))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if contacts := tuple(found["contact"] for found in _CONTACT.finditer(text)):
        text = _LEFT_EMPTY.sub("", _CONTACT.sub("", text)).strip(" ").lstrip("-–—: ")
    return PastedLine(place, text, contacts)

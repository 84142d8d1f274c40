"""Users' text, made safe to store and to set beside other text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.rules.match import Match

LONGEST_NAME = 40
LONGEST_TITLE = 80
LONGEST_NOTE = 200
FEWEST_SHOWN = 3  # Letters of a name, in the narrowest column.

# Controls, lone surrogates, non-characters, and marks that would turn the text around them.
# The joiners U+200C and U+200D stay: Persian and emoji need them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Hangul's fillers, the empty Braille cell and the null notehead are letters or symbols that draw nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# Latin letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _UNPRINTABLE.sub("", " ".join(text.split()))
    return _composed(" ".join(visible.split()))


def folded(name: str) -> str:
    """What two spellings of one player's name have in common."""
    return _composed(name.casefold())


def is_visible(text: str) -> bool:
    """For new names only: one that is already stored must stay readable."""
    return any(unicodedata.category(each)[0] not in "MZ" and not _is_blank(each) for each in text)


def _is_blank(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf") or letter in _BLANK_LETTERS


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that puts Émile among the Es."""
    return unaccented(name), name


def unaccented(text: str) -> str:
    """In lower case, too."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    return "".join(each for each in letters if not unicodedata.combining(each))


def _composed(text: str) -> str:
    # Normalising a run of accents takes quadratic time, and text this long is over every limit anyway.
    return unicodedata.normalize("NFC", text) if len(text) <= 5 * LONGEST_NOTE else text


def repeated(names: Sequence[str]) -> int | None:
    """The place of the first name that has come before."""
    keys = [folded(name) for name in names]
    return next((place for place, key in enumerate(keys) if key in keys[:place]), None)


def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the words and numbers beside it."""
    if name.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    return f"\u2068{name}\u2069"


def shortened(name: str, longest: int) -> str:
    bare = name.strip("\u2068\u2069")
    return isolated(bare if len(bare) <= longest else f"{bare[: longest - 1].rstrip()}…")


class Parted(NamedTuple):
    """A name in three parts. Where it must be cut short, the middle one stays."""

    head: str
    mark: str = ""
    rest: str = ""

    def within(self, longest: int) -> str:
        whole = "".join(self)
        if len(whole) <= longest or len(self.head + self.mark) < longest:
            return shortened(whole, longest)
        ending = shortened(self.mark + self.rest, longest // 2)
        return f"{self.head[: longest - len(ending) - 1].rstrip()}…{ending}"


def parted(name: str, others: Sequence[str]) -> Parted:
    """Marks the place at which a name first differs from the one that is most like it."""
    shared = max((_letters_shared(name, other) for other in others if other != name), default=0)
    if not FEWEST_SHOWN <= shared < len(name) or not _is_latin(name[: shared + 3]):
        return Parted(name)  # Scripts whose letters join cannot be drawn in parts.
    return Parted(name[:shared], name[shared : shared + 2], name[shared + 2 :])


def _letters_shared(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))


def _is_latin(text: str) -> bool:
    """Or Greek or Cyrillic."""
    return all(letter < "\u0530" and not unicodedata.combining(letter) for letter in text)


def for_display(match: Match) -> Match:
    side_names = tuple(map(isolated, match.side_names))
    return replace(match.renamed(isolated), side_names=side_names, title=isolated(match.title))


def file_name(*words: str, suffix: str) -> str:
    """A name that every file system and mail program takes."""
    letters = ["-"]  # Each with its marks, which in many scripts are the vowels.
    for each in " ".join(words).lower().replace("\u200d", ""):
        if each.isalnum():
            letters.append(each)
        elif letters[-1] != "-" and unicodedata.category(each).startswith("M"):
            letters[-1] += each
        elif letters[-1] != "-":
            letters.append("-")
    stem = ""
    for letter in letters:
        if len((stem + letter).encode()) > 121:  # File systems count bytes.
            break
        stem += letter
    return f"scorekeeper{stem.rstrip('-')}.{suffix}"

"""What a match's log says, stored as a short code with its values, and worded only when somebody reads it.

An `Edit` takes a `Line("joined", name)`, and `str` words one by its code's entry in `log_sentences.py`.
A value is a number, a user's text, None, a dict of plain facts, or another line. Never anything worded.

A higher package adds codes of its own, in a module that its app imports when it is ready:

    log_lines.sign_up({"withdrew": lambda name: phrase("%(name)s withdrew", name=name)})
    ...
    Edit(sheet, Change.Kind.MATCH, Line("withdrew", name))

Sentences can be reworded. A code, and the order of its values, are stored for good.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.server import languages
from scorekeeper.tables.log_sentences import SENTENCES, Wording

# As in RFC 7464. Releases 1 and 2 stored English, which may begin with a name, but never with a control.
MARK = "\x1e"


@dataclass(frozen=True, slots=True, init=False)
class Line:
    code: str
    values: tuple[Any, ...]

    def __init__(self, code: str, *values: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", values)

    def __str__(self) -> str:
        return str(SENTENCES[self.code](*self.values))


def sign_up(sentences: Mapping[str, Wording]) -> None:
    if taken := SENTENCES.keys() & sentences.keys():
        raise ValueError(f"The log already has these codes: {sorted(taken)}")
    SENTENCES.update(sentences)


_encode = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=lambda line: [line.code, *line.values]
).encode


def in_english(line: Line | str) -> str:
    with languages.in_english():
        return str(line)


def packed(line: Line | None) -> str:
    return MARK + _encode(line) if line else ""


def unpacked(stored: str) -> Line | str:
    """An older release's English stays as it is."""
    return _line(json.loads(stored[1:])) if stored.startswith(MARK) else stored


def _line(items: list[Any]) -> Line:
    code, *values = items
    return Line(code, *(_line(each) if isinstance(each, list) else each for each in values))

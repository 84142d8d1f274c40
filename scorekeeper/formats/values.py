"""Reading single JSON values: forgiving about spelling, strict about meaning.

`what` names the value: a field's own name in quotes, or a phrase that can stand alone as a label. `kind` is
the sort of word that was wanted. Both are singular, and a translation lets nothing agree with their gender.
"""

import json
import math
import re
from collections.abc import Collection
from datetime import date, datetime
from difflib import get_close_matches
from typing import Any

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import clean
from scorekeeper.rules.errors import RuleError
from scorekeeper.words import Words, counted, phrase, phrase_in

_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(\.0+)?")
KEY = phrase_in("kind of word", "key")
# Spreadsheets know no dates before 1900, and a time zone must not push the year out of range.
MOMENT_YEARS = range(1901, 9999)


class located:
    """Put a place in front of any error raised within. A class, since each hand that is read enters one."""

    def __init__(self, where: Words) -> None:
        self.where = where

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and isinstance(error, FormatError | RuleError):
            raise type(error)(phrase("%(place)s: %(fault)s", place=self.where, fault=error)) from None


def shown(value: Any) -> str:
    text = clean(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= 50 else f"{text[:50]}…"


def normal(word: str) -> str:
    return "_".join(word.lower().replace("-", " ").split())


def unknown(kind: Words, word: Any, known: Collection[str]) -> FormatError:
    nearest = get_close_matches(normal(str(word)[:50]), known, n=1, cutoff=0)
    return FormatError(
        phrase(
            '%(word)s is not a known %(kind)s; the nearest is "%(nearest)s".',
            word=shown(word),
            kind=kind,
            nearest=nearest[0],
        )
    )


def missing(key: str) -> FormatError:
    return FormatError(phrase('"%(key)s" is missing.', key=key))


def key_of(key: str) -> Words:
    return phrase_in("kind of word", 'key of "%(key)s"', key=key)


def value_of(key: str) -> Words:
    return phrase_in("kind of word", 'value of "%(key)s"', key=key)


def fields(value: Any, what: Words, known: Collection[str], kind: Words = KEY) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FormatError(
            phrase("%(what)s must be an object in {braces}, not %(value)s.", what=what, value=shown(value))
        )
    found = {}
    for written, item in value.items():
        key = written if written in known else normal(written)
        if key == "score" or key.startswith("x_"):
            continue
        if key not in known:
            raise unknown(kind, written, known)
        if key in found:
            raise FormatError(phrase('"%(key)s" is given twice.', key=key))
        found[key] = item
    return found


def optional_fields(value: Any, what: Words, known: Collection[str], kind: Words = KEY) -> dict[str, Any]:
    return {} if value is None else fields(value, what, known, kind)


def items(value: Any, what: Words) -> list[Any]:
    if not isinstance(value, list | None):
        raise FormatError(
            phrase("%(what)s must be a list in [brackets], not %(value)s.", what=what, value=shown(value))
        )
    return value or []


def as_whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, float | str) and _WHOLE.fullmatch(digits := str(value).strip().replace("−", "-")):
        return int(digits.partition(".")[0])
    return None


def whole(value: Any, what: Words) -> int:
    if (number := as_whole(value)) is not None:
        return number
    if isinstance(value, float) and (value.is_integer() or math.isinf(value)):
        raise FormatError(phrase("%(what)s is too large a number.", what=what))
    raise FormatError(
        phrase("%(what)s must be a whole number, not %(value)s.", what=what, value=shown(value))
    )


def optional_whole(value: Any, what: Words) -> int | None:
    return None if value is None else whole(value, what)


def word(value: Any, kind: Words, known: Collection[str]) -> str:
    if isinstance(value, str) and normal(value) in known:
        return normal(value)
    raise unknown(kind, value, known)


def flag(value: Any, what: Words) -> bool:
    if value is None or (said := normal(str(value))) == "false":
        return False
    if said != "true":
        raise FormatError(
            phrase("%(what)s must be true or false, not %(value)s.", what=what, value=shown(value))
        )
    return True


def text(value: Any, what: Words, longest: int) -> str:
    if value is None:
        return ""
    if type(value) not in (str, int):
        raise FormatError(phrase("%(what)s must be text, not %(value)s.", what=what, value=shown(value)))
    if len(cleaned := clean(str(value))) > longest:
        raise FormatError(
            counted(
                "%(what)s can have at most %(count)s character; %(value)s has %(length)s.",
                "%(what)s can have at most %(count)s characters; %(value)s has %(length)s.",
                longest,
                what=what,
                value=shown(value),
                length=len(cleaned),
            )
        )
    return cleaned


def day(value: Any, what: Words) -> date:
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise FormatError(
            phrase("%(what)s must be a day, like 2026-03-06, not %(value)s.", what=what, value=shown(value))
        ) from None


def moment(value: Any, what: Words) -> datetime | None:
    if value is None:
        return None
    try:
        when = datetime.fromisoformat(str(value).strip().upper())
    except ValueError:
        when = None
    if when is None or when.tzinfo is None or when.year not in MOMENT_YEARS:
        raise FormatError(
            phrase(
                "%(what)s must be a date and time with an offset, like %(example)s, not %(value)s.",
                what=what,
                example="2026-03-06T20:15:00-05:00",
                value=shown(value),
            )
        )
    return when

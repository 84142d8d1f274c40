"""Reading single JSON values: forgiving about spelling, strict about meaning."""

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

_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(\.0+)?")


class located:
    """Put a place in front of any error raised within. A class, since each hand that is read enters one."""

    def __init__(self, where: str) -> None:
        self.where = where

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and isinstance(error, FormatError | RuleError):
            raise type(error)(f"{self.where}: {error}") from None


def shown(value: Any) -> str:
    text = clean(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= 50 else f"{text[:50]}…"


def normal(word: str) -> str:
    return "_".join(word.lower().replace("-", " ").split())


def unknown(kind: str, word: Any, known: Collection[str]) -> FormatError:
    nearest = get_close_matches(normal(str(word)[:50]), known, n=1, cutoff=0)
    return FormatError(f'{shown(word)} is not a known {kind}; the nearest is "{nearest[0]}".')


def fields(value: Any, what: str, known: Collection[str], kind: str = "key") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FormatError(f"{what} must be an object in {{braces}}, not {shown(value)}.")
    found = {}
    for written, item in value.items():
        key = written if written in known else normal(written)
        if key == "score" or key.startswith("x_"):
            continue
        if key not in known:
            raise unknown(kind, written, known)
        if key in found:
            raise FormatError(f'"{key}" is given twice.')
        found[key] = item
    return found


def optional_fields(value: Any, what: str, known: Collection[str], kind: str) -> dict[str, Any]:
    return {} if value is None else fields(value, what, known, kind)


def items(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise FormatError(f"{what} must be a list in [brackets], not {shown(value)}.")
    return value or []


def as_whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, float | str) and _WHOLE.fullmatch(digits := str(value).strip().replace("−", "-")):
        return int(digits.partition(".")[0])
    return None


def whole(value: Any, what: str) -> int:
    if (number := as_whole(value)) is not None:
        return number
    if isinstance(value, float) and (value.is_integer() or math.isinf(value)):
        raise FormatError(f"{what} is too large a number.")
    raise FormatError(f"{what} must be a whole number, not {shown(value)}.")


def optional_whole(value: Any, what: str) -> int | None:
    return None if value is None else whole(value, what)


def word(value: Any, kind: str, known: Collection[str]) -> str:
    if isinstance(value, str) and normal(value) in known:
        return normal(value)
    raise unknown(kind, value, known)


def flag(value: Any, what: str) -> bool:
    if value is None or (said := normal(str(value))) == "false":
        return False
    if said != "true":
        raise FormatError(f"{what} must be true or false, not {shown(value)}.")
    return True


def text(value: Any, what: str, longest: int) -> str:
    if value is None:
        return ""
    if type(value) not in (str, int):
        raise FormatError(f"{what} must be text, not {shown(value)}.")
    if len(cleaned := clean(str(value))) > longest:
        raise FormatError(f"{what} can have at most {longest} characters; {shown(value)} has {len(cleaned)}.")
    return cleaned


def day(value: Any, what: str) -> date:
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise FormatError(f"{what} must be a day, like 2026-03-06, not {shown(value)}.") from None


def moment(value: Any, what: str) -> datetime | None:
    if value is None:
        return None
    try:
        when = datetime.fromisoformat(str(value).strip().upper())
    except ValueError:
        when = None
    # Spreadsheets know no dates before 1900, and a time zone must not push the year out of range.
    if when is None or when.tzinfo is None or not 1900 < when.year < 9999:
        example = "2026-03-06T20:15:00-05:00"
        raise FormatError(
            f"{what} must be a date and time with an offset, like {example}, not {shown(value)}."
        )
    return when

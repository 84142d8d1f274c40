"""From bytes to JSON values, whatever an editor or a mail program has done to them."""

import json
from typing import Any

from scorekeeper.words import Words, counted, phrase

LONGEST_NUMBER = 18
DEEPEST_NESTING = 32
# What Python's own decoder says.
_FAULTS = {
    fault.code: fault
    for fault in (
        phrase("Expecting value"),
        phrase("Expecting ',' delimiter"),
        phrase("Expecting ':' delimiter"),
        phrase("Expecting property name enclosed in double quotes"),
        phrase("Extra data"),
        phrase("Illegal trailing comma before end of array"),
        phrase("Illegal trailing comma before end of object"),
        phrase("Invalid control character"),
        phrase("Invalid \\escape"),
        phrase("Invalid \\uXXXX escape"),
        phrase("Unterminated string starting"),
    )
}
EMPTY = phrase("There is nothing in it.")


class FormatError(ValueError):
    """The input cannot be read as what it should be. The message says where."""

    def __init__(self, message: Words) -> None:
        super().__init__(message)
        self.message = message


class _Decoder(json.JSONDecoder):
    def decode(self, s: str, *rest: Any) -> Any:
        # A second byte-order mark, and the mark that DOS puts at the end of a file.
        return super().decode(s.lstrip("\ufeff").rstrip("\x1a"))


def decode(data: bytes) -> Any:
    try:
        value = json.loads(data, cls=_Decoder, parse_int=_whole, object_pairs_hook=object_of)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise FormatError(EMPTY) from None
        raise invalid_json(error.lineno, error.colno, error.msg) from None
    except UnicodeDecodeError as error:
        raise not_unicode(data[: error.start].count(b"\n") + 1) from None
    except RecursionError:
        raise _too_deep() from None
    check_depth(value)
    return value


def value_at(text: str, start: int) -> tuple[Any, int]:
    """Also returns where it ends."""
    try:
        return json.JSONDecoder(parse_int=_whole, object_pairs_hook=object_of).raw_decode(text, start)
    except RecursionError:
        raise _too_deep() from None


def invalid_json(line: int, column: int, fault: str) -> FormatError:
    fault = fault.removesuffix(" at")
    return FormatError(
        phrase(
            "Line %(line)s, column %(column)s: this is not valid JSON (%(fault)s).",
            line=line,
            column=column,
            fault=_FAULTS.get(fault, fault),
        )
    )


def not_unicode(line: int) -> FormatError:
    # Guessing the code page would silently misspell names, and so split a player's history.
    return FormatError(phrase("Line %(line)s is not Unicode text. Save the file as UTF-8.", line=line))


def _whole(digits: str) -> int | float:
    # Like NaN, a huge number is left for the reader to refuse: it knows the place, and what is ignored.
    return int(digits) if len(digits) <= LONGEST_NUMBER else float(digits)


def object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        # Mark the repeat with a space. The reader then meets it twice, and knows in which hand.
        fields = {}
        for key, value in pairs:
            fields[f"{key} " if key in fields else key] = value
    return fields


def check_depth(value: Any, within: int = 0) -> None:
    level = [value]
    for _ in range(within, DEEPEST_NESTING + 1):
        level = [each for each in level if type(each) in (dict, list)]
        if not level:
            return
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep()


def _too_deep() -> FormatError:
    return FormatError(
        counted(
            "It is nested more than %(count)s level deep.",
            "It is nested more than %(count)s levels deep.",
            DEEPEST_NESTING,
        )
    )

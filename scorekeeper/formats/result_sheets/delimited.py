"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from statistics import median

import chardet

from scorekeeper.formats.decoding import EMPTY, FormatError
from scorekeeper.formats.result_sheets.answers import Question
from scorekeeper.formats.result_sheets.grid import USE_JSON, Grid, lines_of
from scorekeeper.words import Words, joined, phrase, phrase_in

ENCODINGS: dict[str, Words] = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32",
    "cp1252": phrase_in("alphabet", "Western"),
    "mac_roman": phrase_in("alphabet", "Old Mac"),
    "cp850": "DOS",
    "cp1250": phrase_in("alphabet", "Central European"),
    "cp1257": phrase_in("alphabet", "Baltic"),
    "cp1251": phrase_in("alphabet", "Cyrillic"),
    "cp1253": phrase_in("alphabet", "Greek"),
    "cp1254": phrase_in("alphabet", "Turkish"),
    "cp1255": phrase_in("alphabet", "Hebrew"),
    "cp1256": phrase_in("alphabet", "Arabic"),
    "cp874": phrase_in("alphabet", "Thai"),
    "cp932": phrase_in("alphabet", "Japanese"),
    "cp949": phrase_in("alphabet", "Korean"),
    "gb18030": phrase_in("alphabet", "Simplified Chinese"),
    "cp950": phrase_in("alphabet", "Traditional Chinese"),
}
WESTERN = "cp1252"
_TOLD_APART = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", WESTERN)
NOT_OURS = phrase(
    "This is not a match file. Choose the JSON file that Scorekeeper exports, "
    "or a spreadsheet of results: CSV, TSV, xlsx, xls or ods."
)
NOT_UNICODE = phrase("This file does not say which alphabet it uses.")
# In order of preference: a comma is the likeliest to be part of a cell.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
SAMPLE_CHARACTERS = 8_000
SAMPLE_LINES = 20
_NOT_A_TABLE = re.compile(r"\A\s*(%PDF|<[!?a-zA-Z]|\{\\rtf)|[\x00-\x08\x0e-\x19]")
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'[^\s,;|"&/]{1,40}')
# A heading, a verdict and the score: a text export begins so, with no cells in common between its lines.
_TEXT_EXPORT = re.compile(
    r"\s*[^\t\n]+\n[^\t\n]+\.\r?\n([^\t\n]+ −?\d+, [^\t\n]+ −?\d+|[^\t\n]+ v [^\t\n]+)\r?(\n\r?\n|\n?\Z)"
)
_FENCED_JSON = re.compile(r"\s*```\w*\s+\{")
_END = "\x00"


class EncodingError(FormatError):
    """Another encoding might do."""


def read_text(data: bytes, encoding: str, separator: str) -> Grid:
    """Text that is not Unicode is read as Western, with a question: no library can tell from a few names."""
    used = encoding or encoding_of(data)
    if (text := decoded(data, used)) is None:
        if _NOT_A_TABLE.search(data[:SAMPLE_CHARACTERS].decode("latin_1")):
            raise FormatError(NOT_OURS)
        raise EncodingError(phrase("This is not %(alphabet)s text.", alphabet=ENCODINGS[used]))
    _check_is_a_table(text[:SAMPLE_CHARACTERS])
    if not text.strip():
        raise FormatError(EMPTY)
    separator = separator or _separator_of(text)
    question = Question("encoding", NOT_UNICODE) if used == WESTERN and not encoding else None
    return Grid(lines_of(_rows(text, SEPARATORS[separator])), used, separator, question=question)


def encoding_of(data: bytes) -> str:
    """One of Unicode's, or else Western."""
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_TOLD_APART, compat_names=False)
    return (found["encoding"] or WESTERN).replace("ascii", "utf-8").removesuffix("-sig").replace("-", "_")


def decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        return None


def readings_of(data: bytes) -> dict[str, list[str]]:
    """What each old code page that could be meant makes of the first few words that are not plain."""
    sample = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), SAMPLE_LINES))
    old = (name for name in ENCODINGS if not name.startswith("utf"))
    return {name: accented(text) for name in old if (text := decoded(sample, name))}


def accented(text: str) -> list[str]:
    """The first few words by which to tell whether the encoding is right."""
    words = (found[0] for found in _WORD.finditer(text) if not found[0].isascii())
    return list(dict.fromkeys(islice(words, 50)))[:3]


def _check_is_a_table(sample: str) -> None:
    if _NOT_A_TABLE.search(sample):
        raise FormatError(NOT_OURS)
    if _TEXT_EXPORT.match(sample):
        raise FormatError(
            joined([phrase("This is Scorekeeper’s own text, which is for reading."), USE_JSON], " ")
        )
    if _FENCED_JSON.match(sample):
        raise FormatError(phrase("This match file is between two lines of ```. Delete those lines."))


def _separator_of(text: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS.values())
    try:
        found = sniffer.sniff(_sample(text), "".join(sniffer.preferred)).delimiter
    except csv.Error:
        raise FormatError(
            phrase("Its rows do not all use one separator between cells. Choose the separator.")
        ) from None
    return next(name for name, mark in SEPARATORS.items() if mark == found)


def _sample(text: str) -> str:
    """The marks that each full line uses. `csv` would be thrown by a title, or by rows of unequal length."""
    lines = _QUOTED.sub("", text.lstrip()[:SAMPLE_CHARACTERS]).splitlines()
    marks = [found for line in lines if (found := [each for each in line if each in SEPARATORS.values()])]
    if not marks:
        raise FormatError(NOT_OURS)
    usual = median(map(len, marks))
    return "\n".join("".join(set(found)) for found in marks if len(found) > usual / 2)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str], tuple[()]]]:
    """A quote that is never closed would silently swallow every later row. It swallows `_END` too."""
    lines = chain(io.StringIO(text.rstrip(f"\r\n{separator}"), newline=None), [_END])
    number = 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if row and row[-1].endswith(_END) and row != [_END]:
                raise FormatError(
                    phrase("Row %(row)s opens a quotation mark that is never closed.", row=number)
                )
            yield number, row, ()
    except csv.Error:
        raise FormatError(
            phrase("Row %(row)s has a huge cell. Is a quotation mark left open?", row=number + 1)
        ) from None

"""Which reader a file goes to. Its name is never consulted: mail programs and phones change those."""

import re
from enum import Enum, auto

START_BYTES = 65_536
# After any byte-order marks and a chat's fence.
# A sheet's title may begin with a bracket too, but a word follows that.
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s]*(?:```\w*\s*)?(\{|//|/\*|\[\s*([\[\]{"]|\d+\s*,|$))')
_CONTAINERS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Parts of an .xlsx, an .ods and an .xls. Other documents come in the same containers.
_WORKBOOK_PARTS = (
    *(b"xl/workbook", b"opendocument.spreadsheet"),
    *(name.encode("utf-16-le") for name in ("Workbook", "Book\0", "EncryptedPackage")),
)


class FileKind(Enum):
    MATCH_FILE = auto()  # Meant as JSON, though it may be broken. An event's file is one too.
    WORKBOOK = auto()
    TEXT = auto()  # Everything else. Its reader refuses what is not a table.


def kind_of_file(data: bytes) -> FileKind:
    """JSON is known by its start, in any of Unicode's encodings. A workbook must be given whole."""
    if _JSON_START.match(data[:START_BYTES].replace(b"\0", b"")):
        return FileKind.MATCH_FILE
    if data.startswith(_CONTAINERS) and any(part in data for part in _WORKBOOK_PARTS):
        return FileKind.WORKBOOK
    return FileKind.TEXT

import hashlib
import io
from typing import IO

from django import forms

from scorekeeper.formats.file_kinds import FileKind, kind_of_file
from scorekeeper.formats.names import LONGEST_TITLE, clean, shortened
from scorekeeper.formats.reader import MOST_MATCHES
from scorekeeper.formats.result_sheets import grid
from scorekeeper.formats.result_sheets.workbooks import MOST_UNPACKED_BYTES
from scorekeeper.play.forms.fields import Form
from scorekeeper.server import limits

TOO_LARGE = f"That file is too large. The limit is {limits.MOST_IMPORT_BYTES // 10**6} MB."
LIMITS = (
    f"A spreadsheet can have {grid.MOST_ROWS:,} rows, {grid.MOST_COLUMNS} columns "
    f"and {grid.MOST_BYTES // 10**6} MB, and a workbook {MOST_UNPACKED_BYTES // 10**6} MB once unpacked. "
    f"Pasted rows can have {limits.MOST_BODY_BYTES // 10**6} MB. "
    f"A match file can have {MOST_MATCHES:,} matches and {limits.MOST_IMPORT_BYTES // 10**6} MB."
)


class ImportForm(Form):
    file = forms.FileField(
        label="Spreadsheet or match file",
        required=False,
        help_text="CSV, TSV, xlsx, xls or ods, with one row for each match. Or Scorekeeper’s JSON export.",
        error_messages={"empty": "There is nothing in that file."},
    )
    pasted = forms.CharField(
        label="Rows copied from a spreadsheet",
        required=False,
        strip=False,
        help_text="Include the header. They are read when no file is chosen.",
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false", "autocapitalize": "off"}),
    )
    stated_limits = LIMITS
    # Once it is valid:
    source: str  # The field that has the content.
    content: IO[bytes]
    fingerprint: str
    kind: FileKind

    def clean(self) -> None:
        if self.errors:
            return
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if upload and upload.size > limits.MOST_IMPORT_BYTES:
            self.add_error("file", TOO_LARGE)
        elif upload:
            self._take("file", upload.file)
        elif pasted.strip():
            self._take("pasted", io.BytesIO(pasted.encode()))
        else:
            self.add_error("file", "Choose a file first, or paste some rows.")

    @property
    def file_name(self) -> str:
        upload = self.cleaned_data["file"]
        return clean(shortened(upload.name, LONGEST_TITLE)) if upload else ""

    def _take(self, source: str, content: IO[bytes]) -> None:
        self.source, self.content = source, content
        self.kind = kind_of_file(content.read(grid.MOST_BYTES))  # No workbook may be longer.
        content.seek(0)
        self.fingerprint = hashlib.file_digest(content, "sha256").hexdigest()  # type: ignore[call-overload]
        content.seek(0)

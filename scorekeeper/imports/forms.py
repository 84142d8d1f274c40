import hashlib
import io
from typing import IO

from django import forms
from django.utils.translation import gettext, gettext_lazy

from scorekeeper.formats.file_kinds import FileKind, kind_of_file
from scorekeeper.formats.names import LONGEST_TITLE, clean, shortened
from scorekeeper.formats.reader import MOST_MATCHES
from scorekeeper.formats.result_sheets import grid
from scorekeeper.formats.result_sheets.workbooks import MOST_UNPACKED_BYTES
from scorekeeper.play.forms.fields import Form
from scorekeeper.server import limits
from scorekeeper.words import grouped, phrase

TOO_LARGE = phrase(
    "That file is too large. The limit is %(most)s MB.", most=limits.MOST_IMPORT_BYTES // 10**6
)
LIMITS = phrase(
    "A spreadsheet can have %(rows)s rows, %(columns)s columns and %(sheet)s MB, "
    "and a workbook %(unpacked)s MB once unpacked. Pasted rows can have %(pasted)s MB. "
    "A match file can have %(matches)s matches and %(file)s MB.",
    rows=grouped(grid.MOST_ROWS),
    columns=grid.MOST_COLUMNS,
    sheet=grid.MOST_BYTES // 10**6,
    unpacked=MOST_UNPACKED_BYTES // 10**6,
    pasted=limits.MOST_BODY_BYTES // 10**6,
    matches=grouped(MOST_MATCHES),
    file=limits.MOST_IMPORT_BYTES // 10**6,
)


class ImportForm(Form):
    file = forms.FileField(
        label=gettext_lazy("Spreadsheet or match file"),
        required=False,
        help_text=gettext_lazy(
            "CSV, TSV, xlsx, xls or ods, with one row for each match. Or Scorekeeper’s JSON export."
        ),
        error_messages={"empty": gettext_lazy("There is nothing in that file.")},
    )
    pasted = forms.CharField(
        label=gettext_lazy("Rows copied from a spreadsheet"),
        required=False,
        strip=False,
        help_text=gettext_lazy("Include the header. They are read when no file is chosen."),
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
            self.add_error("file", str(TOO_LARGE))
        elif upload:
            self._take("file", upload.file)
        elif pasted.strip():
            self._take("pasted", io.BytesIO(pasted.encode()))
        else:
            self.add_error("file", gettext("Choose a file first, or paste some rows."))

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

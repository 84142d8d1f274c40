"""A file that is written for one request."""

from collections.abc import Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.http import FileResponse

from scorekeeper.server import jobs

CONTENT_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain; charset=utf-8",
}
BLOCK = 256 * 1024


class _Awaited(SpooledTemporaryFile[bytes]):
    """A workbook takes seconds to compress after its last match, and should stop then too."""

    def write(self, data: Any) -> int:
        jobs.stop_if_abandoned()
        return super().write(data)


def download(write: Callable[[IO[bytes]], None], name: str) -> FileResponse:
    """Written whole before it is sent, so a failure is an error and never a file cut short."""
    file = _Awaited(BLOCK)  # The response closes it.
    try:
        write(file)
        file.seek(0)
    except BaseException:
        with suppress(OSError):  # On a full disk, even closing it fails.
            file.close()
        raise
    response = FileResponse(
        file, as_attachment=True, filename=name, content_type=CONTENT_TYPES[name.rpartition(".")[2]]
    )
    response.block_size = BLOCK
    return response

"""Gzip for boards.

A compressor for each viewer would take more memory than the viewer does. So each event is deflated once, on
its own, and a viewer's stream is those pieces between a header and a trailer of its own.
"""

import re
import struct
import zlib

HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # No name and no time.
LAST_BLOCK = b"\x03\x00"
LONG_BYTES = 24_000
GZIP = re.compile(r"(?:^|,)\s*gzip\s*(?:;\s*q=(?:1[.0]*|0\.0*[1-9]\d*)\s*)?(?:,|$)", re.IGNORECASE)


def accepts_gzip(accept_encoding: str) -> bool:
    return bool(GZIP.search(accept_encoding))


def deflated(data: bytes) -> bytes:
    """A piece that can follow any other, and be read whole as soon as it arrives."""
    compressor = zlib.compressobj(_level(data), wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _level(data: bytes) -> int:
    """At the usual level, a long match's board takes longer to compress than to make."""
    return 1 if len(data) > LONG_BYTES else 6


class Plain:
    """One viewer's stream, for a client that does not take gzip."""

    headers: list[tuple[bytes, bytes]] = []

    def piece(self, data: bytes, ready: bytes) -> list[bytes]:
        """What to send for `data`. `ready` is `deflated(data)`. Neither is copied."""
        return [data]

    def end(self) -> bytes:
        return b""


class Gzip(Plain):
    headers = [(b"content-encoding", b"gzip")]

    def __init__(self) -> None:
        self._checksum = self._length = 0

    def piece(self, data: bytes, ready: bytes) -> list[bytes]:
        sent = [ready] if self._length else [HEADER, ready]
        self._checksum, self._length = zlib.crc32(data, self._checksum), self._length + len(data)
        return sent

    def end(self) -> bytes:
        trailer = struct.pack("<II", self._checksum, self._length % 2**32)
        return (b"" if self._length else HEADER) + LAST_BLOCK + trailer

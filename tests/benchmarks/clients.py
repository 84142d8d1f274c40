"""The lightest possible clients, so that the server is what gets measured. They reach only loopback."""

import asyncio
import re
import time
import zlib
from functools import lru_cache

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 60
EVENT_ID = re.compile(rb"^id: (\d+)\n", re.MULTILINE)


def request_bytes(method, path, headers=(), body=b""):
    lines = [f"{method} {path} HTTP/1.1", f"Host: {LOOPBACK}", "Accept-Encoding: gzip", *headers]
    if body:
        lines.append(f"Content-Length: {len(body)}")
    return "\r\n".join([*lines, "", ""]).encode() + body


class Connection:
    """Opened on first use and kept for as long as the server allows, as a browser's is."""

    def __init__(self, server):
        self.port, self.reader = server.port, None

    async def ask(self, request):
        """Returns the seconds that it took. Anything but a success ends the benchmark."""
        began = time.perf_counter()
        if not self.reader or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection(LOOPBACK, self.port)
        self.writer.write(request)
        async with asyncio.timeout(PATIENCE_SECONDS):
            head = await self.reader.readuntil(b"\r\n\r\n")
            body = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 20"), (head, body[:200])
        return time.perf_counter() - began


class Audience:
    """Viewers of one stream, and the moment at which each of them had each version whole."""

    def __init__(self):
        self.transports, self.arrivals, self.everyone = [], {}, {}
        self.bytes_received = 0

    async def grow(self, server, path, by):
        loop = asyncio.get_running_loop()
        for first in range(0, by, 200):
            batch = [Viewer(self, path) for _ in range(min(200, by - first))]
            for viewer in batch:
                transport, _ = await loop.create_connection(
                    lambda viewer=viewer: viewer, LOOPBACK, server.port
                )
                self.transports.append(transport)
            await asyncio.wait_for(asyncio.gather(*(viewer.greeted for viewer in batch)), PATIENCE_SECONDS)
        return self

    def arrived(self, version):
        times = self.arrivals.setdefault(version, [])
        times.append(time.perf_counter())
        if len(times) == len(self.transports):
            self.everyone.setdefault(version, asyncio.Event()).set()

    async def all_have(self, version):
        await asyncio.wait_for(self.everyone.setdefault(version, asyncio.Event()).wait(), PATIENCE_SECONDS)
        return self.arrivals[version]

    def leave(self):
        for transport in self.transports:
            transport.close()


class Viewer(asyncio.Protocol):
    def __init__(self, audience, path):
        self.audience, self.path, self.unread = audience, path, b""
        self.is_gzip = None  # Until the reply's head is in.
        self.greeted = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        transport.write(request_bytes("GET", self.path))

    def data_received(self, data):
        self.audience.bytes_received += len(data)
        self.unread += data
        if self.is_gzip is None and b"\r\n\r\n" in self.unread:
            head, self.unread = self.unread.split(b"\r\n\r\n", 1)
            self.is_gzip = b"content-encoding: gzip" in head
        while self.is_gzip is not None and (chunk := self.next_chunk()):
            if not self.greeted.done():
                self.greeted.set_result(None)
            elif found := EVENT_ID.search(inflated(chunk) if self.is_gzip else chunk):
                self.audience.arrived(int(found[1]))

    def next_chunk(self):
        """If it has arrived whole. Each holds whole events, and the first the board that was current."""
        size, _, rest = self.unread.partition(b"\r\n")
        if not rest or len(rest) < (size := int(size, 16)) + 2:
            return None
        self.unread = rest[size + 2 :]
        return rest[:size]


@lru_cache(maxsize=64)
def inflated(chunk):
    """Once for all the viewers, who would each have a phone of their own to do it."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(chunk)

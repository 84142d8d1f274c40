"""Server-sent events, served beside Django so that a viewer holds no thread and no database connection."""

import asyncio
import signal
import sys
import threading
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from types import FrameType
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error as DatabaseError
from django.http.request import split_domain_port, validate_host

from scorekeeper.live.compression import Gzip, Plain, accepts_gzip, deflated
from scorekeeper.live.hub import Channel, Hub
from scorekeeper.live.listener import Listener
from scorekeeper.live.sources import Address, address_asked
from scorekeeper.server import limits
from scorekeeper.server.asgi_types import App, Receive, Scope, Send, header, refuse

HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"vary", b"accept-encoding"),
    (b"x-accel-buffering", b"no"),  # Or nginx holds the events back.
    (b"x-content-type-options", b"nosniff"),
    (b"x-robots-tag", b"noindex"),
]
# An event rather than a comment, which a page's script could not see.
HEARTBEAT = b"event: heartbeat\ndata:\n\n"
DEFLATED_HEARTBEAT = deflated(HEARTBEAT)
SLICE_BYTES = 64 * 1024
# The last is Windows', and is how workers are stopped there.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


class Streams:
    """Serves the live routes, and passes every other request to `app`."""

    def __init__(self, app: App, hub: Hub, at_shutdown: Callable[[], Awaitable[None]]) -> None:
        self.app, self.hub, self.at_shutdown = app, hub, at_shutdown
        self.most_streams = make_room(settings.MOST_STREAMS)
        self.open_streams = 0
        self.by_address: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run(receive, send)
        elif scope.get("method") == "GET" and (address := address_asked(scope)):
            await self._admit(address, scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _run(self, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()
        listener = Listener(self.hub, loop)
        self.hub.start()
        listener.start()
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                self._close_streams_on(number, loop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        listener.stop()
        self.hub.close()
        await self.at_shutdown()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams_on(self, number: int, loop: asyncio.AbstractEventLoop) -> None:
        """The server waits for replies to finish before it announces its shutdown, and streams never do."""
        servers_handler = signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.hub.close)
            if callable(servers_handler):
                servers_handler(number, frame)

        signal.signal(number, handler)

    async def _admit(self, address: Address, scope: Scope, receive: Receive, send: Send) -> None:
        client = limits.network_of((scope.get("client") or [""])[0])
        domain, _ = split_domain_port(header(scope, b"host"))
        if not (domain and validate_host(domain, settings.ALLOWED_HOSTS)):
            return await refuse(send, 400, "This server does not answer to that name.")
        if self.open_streams >= self.most_streams:
            return await refuse(send, 503, "Too many people are watching just now.")
        if settings.RATE_LIMITS and self.by_address[client] >= limits.STREAMS_PER_ADDRESS:
            return await refuse(send, 429, "Too many scoreboards are open on this network.")
        viewer = asyncio.Event()
        channel = self.hub.join(address, viewer)
        self.open_streams += 1
        self.by_address[client] += 1
        try:
            return await self._serve(channel, viewer, client, scope, receive, send)
        finally:
            self.hub.leave(channel, viewer)
            self.open_streams -= 1
            self.by_address[client] -= 1
            if not self.by_address[client]:
                del self.by_address[client]

    async def _serve(
        self, channel: Channel, viewer: asyncio.Event, client: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        try:
            await self.hub.refresh(channel)
        except DatabaseError:
            return await refuse(send, 503, "The database is not answering.")
        if channel.reading is None:
            try:
                limits.GUESSING.spend(client, channel.address.link)
            except limits.TooMany as error:
                return await refuse(send, 429, str(error))
            return await refuse(send, 404, "This link opens nothing.")
        # A page says which board it shows, which spares it the same one again each time that it wakes.
        asked = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        sent = channel.reading.board if asked.get("seen") == channel.reading.board.stamp else None
        told = asked.get("news")  # Only a page that shows more than its board asks for this.
        coding = Gzip() if accepts_gzip(header(scope, b"accept-encoding")) else Plain()
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS + coding.headers})
        departure = asyncio.create_task(_until_gone(receive, viewer))
        try:
            # A slow viewer stalls only this loop, and then skips to the latest board.
            while channel.reading and not (departure.done() or self.hub.is_closed):
                viewer.clear()
                if (board := channel.reading.board) == sent:
                    parts = coding.piece(HEARTBEAT, DEFLATED_HEARTBEAT)
                else:
                    parts, sent = coding.piece(board.message, board.deflated_message), board
                if told is not None and told != (told := str(channel.reading.news)):
                    parts += coding.piece(*_news(told))
                await send_in_slices(send, parts)
                await viewer.wait()
            return await send({"type": "http.response.body", "body": coding.end()})
        finally:
            departure.cancel()


async def send_in_slices(send: Send, parts: list[bytes]) -> None:
    """The server copies what it is given. A stalled viewer so holds a slice, and shares the rest."""
    if sum(map(len, parts)) <= SLICE_BYTES:
        parts = [b"".join(parts)]  # One packet.
    for part in parts:
        for start in range(0, len(part), SLICE_BYTES):
            body = part[start : start + SLICE_BYTES]
            await send({"type": "http.response.body", "body": body, "more_body": True})


@lru_cache(maxsize=64)
def _news(count: str) -> tuple[bytes, bytes]:
    event = f"event: news\ndata: {count}\n\n".encode()
    return event, deflated(event)


async def _until_gone(receive: Receive, viewer: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    viewer.set()


def make_room(streams: int) -> int:
    """Raise the limit on open files. Returns how many streams fit, with a quarter left for pages."""
    if sys.platform == "win32":
        return streams
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return streams
    wanted = 2 * streams if hard == resource.RLIM_INFINITY else min(2 * streams, hard)
    if wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return min(streams, soft * 3 // 4)

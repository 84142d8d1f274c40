"""Stands between the network and Django's few threads, so that a slow phone never holds one."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.utils import translation

from scorekeeper.server import jobs, languages, limits, stopping
from scorekeeper.server.asgi_types import Message, Receive, Scope, Send, environ_of, header, refuse
from scorekeeper.server.threads import Threads
from scorekeeper.words import Phrase, phrase

UPLOAD_PAUSE_SECONDS = 20
UPLOAD_SECONDS = 300
MOST_DISCARDED_BYTES = 2 * limits.MOST_UPLOAD_BYTES
CHUNK = 256 * 1024
LARGE_BYTES = 100_000  # Merely reading a request above this is a long job.

log = logging.getLogger(__name__)


class Gateway:
    """Takes in the whole request before Django sees it, and the whole reply before the client does.

    So a request crosses to a thread once, where an adapter like a2wsgi would cross for each part of it.
    """

    def __init__(self, app: WSGIApplication, threads: Threads) -> None:
        self.app, self.threads = app, threads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with _spool() as request, _spool() as reply:
            try:
                needs = jobs.needs_of(scope["method"], scope["path"])
                size = await _take_in(scope, receive, request, needs.most_bytes)
                work = partial(self._ask, environ_of(scope, request, size), reply)
                if LARGE_BYTES < size <= needs.most_bytes:
                    needs = needs._replace(is_long=True)
                start = await self.threads.run(scope, receive, work, needs)
            except asyncio.CancelledError:  # Only a server that is stopping cancels a request.
                stopping.out_of_time.set()
                await _refuse(scope, send, 503, stopping.SENTENCE)
                await self.threads.finish()  # The thread still has the request's files.
                raise
            except TimeoutError:
                await _refuse(scope, send, 408, phrase("The upload stalled. Try again."))
            except (ConnectionError, jobs.Abandoned):
                pass  # Nobody is left to answer.
            except OSError as error:
                log.error("No room for a request or its reply: %s", error)
                await _refuse(scope, send, 503, phrase("The server has no room for that just now."))
            else:
                await send(start)
                await _hand_out(reply, send)

    def _ask(self, environ: WSGIEnvironment, reply: IO[bytes]) -> Message:
        start: Message = {"type": "http.response.start"}

        def start_response(
            status: str, headers: list[tuple[str, str]], *error: object
        ) -> Callable[[bytes], int]:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]
            return reply.write

        environ["wsgi.input"].seek(0)
        response = self.app(environ, start_response)
        try:
            for chunk in response:
                if reply.write(chunk) and reply.tell() > CHUNK:  # Compressing a long one takes seconds.
                    jobs.stop_if_abandoned()
        finally:
            if hasattr(response, "close"):
                response.close()
        reply.seek(0)
        return start


async def _refuse(scope: Scope, send: Send, status: int, why: Phrase) -> None:
    with translation.override(languages.language_of(scope)):
        sentence = str(why)
    await refuse(send, status, sentence)


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(CHUNK)  # noqa: SIM115 - on a full disk, even closing it fails.
    try:
        yield file
    finally:
        with suppress(OSError):
            file.close()


async def _hand_out(reply: IO[bytes], send: Send) -> None:
    more = True
    while more:
        chunk = reply.read(CHUNK)
        more = len(chunk) == CHUNK
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
        if more:
            await asyncio.sleep(0)  # To a reader that keeps up, sending never lets anything else run.


async def _take_in(scope: Scope, receive: Receive, body: IO[bytes], most: int) -> int:
    """Returns the size. It stops reading once that is too large, and Django then words the refusal."""
    declared = header(scope, b"content-length")
    if declared.isdecimal() and int(declared) > most:
        # Closing on a sender, as nginx asks, would reset the connection before it had read the refusal.
        if header(scope, b"connection").lower() == "close":
            await _read(receive, lambda piece: None, MOST_DISCARDED_BYTES)
        return int(declared)
    if not (declared or header(scope, b"transfer-encoding")):
        return 0
    return await _read(receive, body.write, most)


async def _read(receive: Receive, keep: Callable[[bytes], object], most: int) -> int:
    size = 0
    async with asyncio.timeout(UPLOAD_SECONDS):
        while size <= most:
            async with asyncio.timeout(UPLOAD_PAUSE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            keep(piece := message.get("body", b""))
            size += len(piece)
            if not message.get("more_body"):
                break
    return size

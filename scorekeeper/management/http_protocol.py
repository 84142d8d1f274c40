"""uvicorn's HTTP, with a deadline for each request's headers. Its own timer runs only between requests."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from scorekeeper.server import gateway

HEADER_SECONDS = 20


class ImpatientProtocol(HttpToolsProtocol):
    _timer: asyncio.TimerHandle | None = None
    _is_in_headers = False
    _upload_ends = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)  # Any byte, even a blank line, ends the keep-alive timer.
        self._start_timer()

    def on_message_begin(self) -> None:
        self._is_in_headers = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._is_in_headers, self._upload_ends = False, self.loop.time() + gateway.UPLOAD_SECONDS
        self._stop_timer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        # A browser reads a refusal only when it has sent everything, so a refused upload may go on.
        if self.loop.time() < self._upload_ends:
            self._stop_timer()
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._is_in_headers:
            self._start_timer()

    def _start_timer(self) -> None:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        if not (self._timer or is_answering or self.transport.is_closing()):
            self._timer = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

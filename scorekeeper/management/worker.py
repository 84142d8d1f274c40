"""A process that serves: how uvicorn runs it, and what ends it."""

import multiprocessing
import signal
import sys
import threading
from multiprocessing.process import BaseProcess

import uvicorn

from scorekeeper.management.http_protocol import ImpatientProtocol
from scorekeeper.server.asgi_types import App

BACKLOG = 2048
GRACE_SECONDS = 2
# Whatever is in front should be the one to close an idle connection, or its next request may meet a closed
# one. Routers commonly wait 90 s, and Caddy 120.
KEEP_ALIVE_SECONDS = 130


def config(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        f"{__name__}:start",
        factory=True,
        workers=workers,
        # On Windows, one of asyncio's loops stops listening when a phone resets a connection that is being
        # accepted, and the other fails beyond 512 sockets.
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        http=ImpatientProtocol,
        backlog=BACKLOG,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,  # Paths hold links.
        proxy_headers=False,  # The application trusts only the configured proxy.
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=30,  # At the usual 5, a small busy machine kills healthy workers.
    )


def start() -> App:
    """uvicorn calls this in each worker, once it is handling signals."""
    from scorekeeper.asgi import application  # Sets Django up.

    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], name="parent", daemon=True).start()
    # The terminal has closed. Under nohup this is ignored, and stays so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda number, frame: signal.raise_signal(signal.SIGTERM))
    return application


def _stop_after(parent: BaseProcess) -> None:
    """A parent that is killed cannot tell its workers, which would hold the port for ever."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)

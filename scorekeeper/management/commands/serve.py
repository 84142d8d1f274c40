import io
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connections
from uvicorn.supervisors import Multiprocess

from scorekeeper.management import daily_backups, startup, worker
from scorekeeper.management.command import HostCommand
from scorekeeper.server import addresses, assets, disk, environment, occupancy

EVERY_INTERFACE = "0.0.0.0"
SILENT_PEER_SECONDS = 60


class Command(HostCommand):
    help = "Keep score: prints the address to open on a phone. After an upgrade, it backs up first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=EVERY_INTERFACE,
            help="the address to listen on; default: every one, for the phones",
        )
        parser.add_argument("--port", type=int, help="default: the PORT environment variable, or 8000")
        parser.add_argument("--workers", type=int, default=1, help="processes; default: 1")

    def handle(self, *args: Any, host: str, port: int | None, workers: int, **options: Any) -> None:
        if port is None:
            port = environment.port("PORT", default=8000)
        if workers < 1 or not 0 <= port <= 65535:
            raise CommandError("--workers must be 1 or more, and --port from 0 to 65535.")
        disk.refuse_a_throwaway_one()
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            occupancy.occupy()
            startup.prepare_database(is_server=True)
            startup.clear_drafts()
            daily_backups.make_if_due()
            connections.close_all()
            assets.collect()
            self._announce(*listener.getsockname()[:2])
            _run(listener, workers)

    def _announce(self, host: str, port: int) -> None:
        addresses.remember_listening(host, port)
        url = f"{addresses.last_served_origin()}/"
        self.stdout.write(f"Scorekeeper is at {url}")
        if addresses.is_in_container() and not settings.PUBLIC_URL:
            self.stdout.write("On a phone, put this computer's address on the Wi-Fi in place of localhost.")
        elif ip_address(host).is_loopback and not settings.PUBLIC_URL:
            self.stdout.write(
                f"Only this computer can open it. Leave out --host to let phones in.\n{_qr_code(url)}"
            )
        else:
            self.stdout.write(f"Open that on a phone, or scan this:\n{_qr_code(url)}")
        self.stdout.write(f"The data folder is {settings.DATA_DIR}. Ctrl-C stops the server.")
        self.stdout.flush()


def _qr_code(url: str) -> str:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    # The blocks are the light squares, so a terminal with dark text would show the negative.
    paint = "\033[97;40m{}\033[0m" if supports_color() else "{}"
    return "\n".join(map(paint.format, code.getvalue().splitlines()))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with_ipv4 = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=worker.BACKLOG, dualstack_ipv6=with_ipv4
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None
    # Connections inherit both. Without the first, a reply's second packet waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Let go of a phone that has walked out of range, or stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_PEER_SECONDS * 1000)
    return listener


def _run(listener: socket.socket, workers: int) -> None:
    config = worker.config(workers)
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, sockets=[listener]).run()

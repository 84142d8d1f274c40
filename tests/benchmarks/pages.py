"""Pages and entries, one request at a time or a few at once."""

import asyncio
import time
from statistics import mean, median

from tests.benchmarks.clients import Connection, request_bytes
from tests.benchmarks.rig import Figure, Measured, Release2, Scorer, ratio

ROUNDS = 5
REQUESTS = 1200
AT_ONCE = 4
MATCHES = 20


async def hammer(server, requests, at_once):
    """Returns requests a second, and the server's milliseconds of CPU for each."""
    waiting = iter(requests)

    async def client():
        connection = Connection(server)
        for request in waiting:
            await connection.ask(request)

    began, cpu = time.perf_counter(), server.cpu_ms()
    await asyncio.gather(*(client() for _ in range(at_once)))
    return len(requests) / (time.perf_counter() - began), (server.cpu_ms() - cpu) / len(requests)


def entries_in_hand(server, number, token=None):
    return [entry for _ in range(MATCHES) for entry in Scorer(server, number - 1, token).one_hand()]


async def entry(folder):
    with Measured(folder / "today") as today, Release2(folder / "release-2") as release_2:
        turns = ((today, 15), (release_2, 15), (today, 150))
        rounds = [
            [(await hammer(server, entries_in_hand(server, hand), 1))[1] for server, hand in turns]
            for _ in range(ROUNDS)
        ]
    cpu, former_cpu, late_cpu = map(median, zip(*rounds, strict=True))
    return [
        ratio(
            "CPU to save an entry, with the new board, against release 2", cpu, former_cpu, "ms", at_most=1.25
        ),
        ratio("The same in hand 150, against hand 15", late_cpu, cpu, "ms", at_most=1.5),
    ]


async def milliseconds(server, requests):
    connection = Connection(server)
    return 1000 * mean([await connection.ask(request) for request in requests])


async def long_history(folder):
    with Measured(folder / "small") as small, Measured(folder / "large") as large:
        hundred, thousand, ten_thousand = (
            small.table_with(100),
            small.table_with(1_000),
            large.table_with(10_000),
        )
        rounds = [
            (
                await milliseconds(small, [request_bytes("GET", thousand.table_path)] * 100),
                await milliseconds(small, [request_bytes("GET", hundred.table_path)] * 100),
            )
            for _ in range(ROUNDS)
        ]
        figures = [
            ratio(
                "A table's page with 1,000 matches, against 100",
                *map(median, zip(*rounds, strict=True)),
                "ms",
                at_most=2,
            )
        ]
        rounds = [
            (
                await milliseconds(large, entries_in_hand(large, 15, ten_thousand.token)),
                await milliseconds(small, entries_in_hand(small, 15, thousand.token)),
            )
            for _ in range(ROUNDS)
        ]
        name = "Saving an entry with 10,000 matches stored, against 1,000"
        figures.append(ratio(name, *map(median, zip(*rounds, strict=True)), "ms", at_most=1.2))
        return [*figures, export_memory(large, ten_thousand)]


def export_memory(server, match):
    server.kill()
    server.start()  # Afresh, since the import has left its mark on the peak.
    before = server.status("VmRSS")
    for suffix in ("json", "csv", "xlsx", "txt"):
        with server.http.stream("GET", f"{match.table_path}export.{suffix}") as response:
            assert response.status_code == 200
            assert sum(map(len, response.iter_raw())) > 0
    added = (server.status("VmHWM") - before) / 1000
    name = "Memory to export 10,000 matches, in all four formats"
    return Figure(
        name,
        f"{added:.0f} MB more",
        f"{before / 1000:.0f} MB at rest",
        f"{added:.0f} MB",
        "under 100 MB",
        added < 100,
    )

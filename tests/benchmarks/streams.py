"""Many viewers."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

from tests.benchmarks.clients import Audience, Connection, request_bytes
from tests.benchmarks.rig import A_HAND_IN_TAPS, Baseline, Figure, Measured, Scorer, ratio

PUSHES = 30
CROWD = 10_000
EVENING_SECONDS = 120
SECONDS_BETWEEN_ENTRIES = 10


async def delays(connection, audience, request, version):
    """Milliseconds from the write until each viewer has the board."""
    began = time.perf_counter()
    await connection.ask(request)
    return [1000 * (arrival - began) for arrival in await audience.all_have(version)]


async def tap(scorer, audience):
    return await delays(scorer.connection, audience, next(scorer.entries), scorer.version)


async def watched(server, viewers, hands_played=14):
    scorer = Scorer(server, hands_played)
    return scorer, await Audience().grow(server, f"{scorer.match.path}live", viewers)


async def push(folder):
    with Measured(folder) as product, Baseline(folder) as baseline:
        scorer, audience = await watched(product, 1000)
        plain_audience = await Audience().grow(baseline, "/live", 1000)
        pusher, ours, plain = Connection(baseline), [], []
        for version in range(1, PUSHES + 1):
            ours.append(max(await tap(scorer, audience)))
            plain.append(max(await delays(pusher, plain_audience, request_bytes("POST", "/push"), version)))
        audience.leave()
        plain_audience.leave()
    return [ratio("From a write until 1,000 viewers have it", median(ours), median(plain), "ms", at_most=3)]


async def traffic(folder):
    with Measured(folder) as server:
        sent, plain = [], []
        for _ in range(10):
            scorer, audience = await watched(server, 1)
            for _ in A_HAND_IN_TAPS:
                before = audience.bytes_received
                await tap(scorer, audience)
                sent.append((audience.bytes_received - before) / 1000)
                plain.append(len(server.http.get(f"{scorer.match.path}board").content) / 1000)
            audience.leave()
    name, most = "Bytes to each viewer for an entry in hand 15", max(sent)
    against = f"{max(plain):.1f} KB without gzip"
    return [Figure(name, f"{most:.2f} KB", against, f"{most:.2f} KB", "at most 2.5 KB", most <= 2.5)]


async def memory(folder):
    with Measured(folder, SCOREKEEPER_MAX_STREAMS=str(2 * CROWD)) as server:
        # The pools of threads fill on demand, so a burst of other viewers and entries fills them first.
        others = await asyncio.gather(*(watched(server, 1) for _ in range(16)))
        for _ in range(3):
            await asyncio.gather(*(tap(*other) for other in others))
        scorer, audience = await watched(server, 100)
        await tap(scorer, audience)
        before = server.status("VmRSS"), server.status("Threads"), server.database_connections()
        await audience.grow(server, f"{scorer.match.path}live", CROWD - 100)
        await tap(scorer, audience)
        after = server.status("VmRSS"), server.status("Threads"), server.database_connections()
        for _, each in [(scorer, audience), *others]:
            each.leave()
    each = (after[0] - before[0]) * 1.024 / (CROWD - 100)
    held = [f"{threads} threads, {connections} connections" for _, threads, connections in (after, before)]
    return [
        Figure(
            f"Memory for each viewer, with {CROWD:,}",
            f"{after[0] // 1000} MB",
            f"{before[0] // 1000} MB with 100",
            f"{each:.1f} KB",
            "under 20 KB",
            each < 20,
        ),
        Figure(
            f"Held for {CROWD:,} viewers, against 100",
            *held,
            "same" if held[0] == held[1] else "differs",
            "the same",
            held[0] == held[1],
        ),
    ]


async def database_work(folder):
    with Measured(folder, DJANGO_SETTINGS_MODULE="tests.benchmarks.counting_settings") as server:
        tally, queries = server.data_dir / "queries", {}
        for viewers in (1, 1000):
            scorer, audience = await watched(server, viewers)
            counts = []
            for _ in range(11):
                before = tally.stat().st_size
                await tap(scorer, audience)
                await asyncio.sleep(0.3)  # Includes the look that follows any commit.
                counts.append(tally.stat().st_size - before)
            queries[viewers] = median(counts)
            audience.leave()
    return [
        ratio(
            "Database work for a change with 1,000 viewers, against 1",
            queries[1000],
            queries[1],
            "queries",
            at_most=1,
        )
    ]


async def busy_evening(folder, matches=500):
    random = Random(1)
    with Measured(folder) as server:
        scorer, audience = await watched(server, 4, 5)
        idle = []
        for _ in range(100):
            idle += await tap(scorer, audience)
            await asyncio.sleep(0.2)
        tables = [await watched(server, 4, random.randint(5, 20)) for _ in range(matches)]
        for (
            table
        ) in tables:  # Or every table would finish its hand, the dearest tap, in the same ten seconds.
            for _ in range(random.randrange(len(A_HAND_IN_TAPS))):
                await tap(*table)
        began, cpu, busy = time.perf_counter(), server.cpu_ms(), []

        async def play(scorer, audience, offset):
            for due in range(0, EVENING_SECONDS, SECONDS_BETWEEN_ENTRIES):
                await asyncio.sleep(began + offset + due - time.perf_counter())
                busy.extend(await tap(scorer, audience))

        played = (play(*table, random.uniform(0, SECONDS_BETWEEN_ENTRIES)) for table in tables)
        failures = [error for error in await asyncio.gather(*played, return_exceptions=True) if error]
        load = (server.cpu_ms() - cpu) / 1000 / (time.perf_counter() - began)
        resident = server.status("VmRSS") // 1000
        for _, each in [(scorer, audience), *tables]:
            each.leave()
    due = 4 * matches * EVENING_SECONDS // SECONDS_BETWEEN_ENTRIES
    outcome = f"{len(failures)} errors, {due - len(busy)} missed"
    return [
        ratio(
            f"{matches} matches at once: p95 from entry to viewer, against idle",
            *(quantiles(each, n=20)[-1] for each in (busy, idle)),
            "ms",
            at_most=3,
        ),
        Figure(
            f"{matches} matches at once: boards delivered",
            f"{len(busy):,}, on {load:.0%} of a core and {resident} MB",
            f"{due:,} due",
            outcome,
            "none",
            not failures and len(busy) == due,
        ),
    ]

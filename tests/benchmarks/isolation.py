"""What another table meets while one table's big job runs."""

import asyncio
import json
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from operator import call
from statistics import median

from tests.benchmarks.clients import LOOPBACK, Connection, request_bytes
from tests.benchmarks.imports import workbook_of
from tests.benchmarks.rig import ENDLESS, Figure, Measured, Scorer, sample_hands
from tests.postgres import Cluster
from tests.servers import MANAGE, PLAYERS, ApiEvent

MATCHES = 10_000
MOST_TIMES = 30
PAUSE_SECONDS = 0.05
IDLE_SECONDS = 5
WAITERS = 12


class Neighbours:
    """Other tables, which take turns to send an entry, to open their page and to draw a round."""

    def __init__(self, server):
        self.scorers = cycle([Scorer(server, 14) for _ in range(20)])
        self.connection = Connection(server)
        event = ApiEvent(server, 18, {"format": "swiss", "rounds": 3})
        rounds, headers = f"/api/events/{event.id}/rounds", [f"Authorization: Bearer {event.token}"]
        self.draw, self.take_back = (
            request_bytes("POST", rounds, headers),
            request_bytes("DELETE", f"{rounds}/1", headers),
        )

    async def times_during(self, job):
        """In milliseconds: those of the entries, of the pages and of the draws."""
        running, entries, pages, draws = asyncio.create_task(asyncio.to_thread(job)), [], [], []
        while not running.done():
            scorer = next(self.scorers)
            for times, request in (
                (entries, next(scorer.entries)),
                (pages, request_bytes("GET", scorer.match.path)),
                (draws, self.draw),
                ([], self.take_back),
            ):
                times.append(1000 * await self.connection.ask(request))
                await asyncio.sleep(PAUSE_SECONDS)
        await running
        return entries, pages, draws


async def during(server, name, job):
    neighbours = Neighbours(server)
    idle = [median(times) for times in await neighbours.times_during(partial(time.sleep, IDLE_SECONDS))]
    began = time.perf_counter()
    worst = [max(times) for times in await neighbours.times_during(job)]
    ratios = [slowest / usual for slowest, usual in zip(worst, idle, strict=True)]
    return Figure(
        f"{name} ({time.perf_counter() - began:.0f} s): another table's worst entry, page and draw",
        "{:.0f}, {:.0f} and {:.0f} ms".format(*worst),
        "{:.1f}, {:.1f} and {:.1f} ms".format(*idle),
        "{:.0f}×, {:.0f}× and {:.0f}×".format(*ratios),
        f"at most {MOST_TIMES}×",
        max(ratios) <= MOST_TIMES,
    )


class BigTable:
    """Its methods are the jobs."""

    def __init__(self, server):
        self.server, self.match = server, server.new_match(players=["Annie", *PLAYERS[1:]])
        self.path = self.match.table_path
        server.post_form(self.match.owner_path)
        past = {"game": "spades", "players": PLAYERS, "rules": {"hand_limit": 15, **ENDLESS}}
        hands = cycle([sample_hands(15) for _ in range(1_000)])  # More than the replay remembers.
        matches = [{**past, "key": str(key), "hands": next(hands)} for key in range(MATCHES)]
        self.file = json.dumps({"matches": matches}, separators=(",", ":")).encode()

    def import_(self):
        self.server.post_form(f"{self.path}import/", {"file": ("matches", self.file)}, confirm="yes")

    def read(self, page):
        with self.server.http.stream("GET", self.path + page) as response:
            assert response.status_code == 200
            assert sum(map(len, response.iter_raw())) > 0

    def read_at_once(self, *pages):
        at_once(*(partial(self.read, page) for page in pages))

    def player_id(self, name):
        links = re.findall(
            rf'players/(\d+)/edit/"><b>{name}<', self.server.http.get(f"{self.path}settings/").text
        )
        return links[0]

    def edit_player(self, player_id, **fields):
        self.server.post_form(f"{self.path}players/{player_id}/edit/", **fields)

    def command(self, *arguments):
        subprocess.run([*MANAGE, *arguments], env=self.server.env, check=True, stdout=subprocess.DEVNULL)

    def delete(self):
        self.server.post_form(f"{self.path}delete/")

    def hold_while_entries_wait(self, matches):
        import psycopg

        with ThreadPoolExecutor(len(matches)) as threads:
            with psycopg.connect(self.server.env["DATABASE_URL"]) as holder:
                holder.execute(
                    "UPDATE tables_table SET name = name WHERE scorer_token = %s", [self.match.token]
                )
                replies = [threads.submit(each.put, 1, {"bids": [4, None, None, None]}) for each in matches]
                time.sleep(IDLE_SECONDS)
            assert {reply.result().status_code for reply in replies} == {200}


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(call, jobs))


async def cancelled_exports(table, database):
    server = table.server
    for _ in range(4):
        with socket.create_connection((LOOPBACK, server.port)) as connection:
            connection.sendall(request_bytes("GET", f"{table.path}export.xlsx"))
            await asyncio.sleep(0.3)
    before = server.cpu_ms()
    await asyncio.sleep(IDLE_SECONDS)
    spent = server.cpu_ms() - before
    name = f"{database}: CPU in the {IDLE_SECONDS} s after four workbooks are cancelled"
    return Figure(
        name,
        f"{spent:.0f} ms",
        f"{1000 * IDLE_SECONDS:,} ms if they ran on",
        f"{spent:.0f} ms",
        "under 250 ms",
        spent < 250,
    )


async def every_job(folder, database, **settings):
    with Measured(folder, **settings) as server:
        table, other = BigTable(server), BigTable(server)
        spreadsheet = partial(
            server.post_form, "/import/", {"file": ("rows", workbook_of(10_000))}, confirm="yes"
        )

        def measure(name, job, /, *arguments, **fields):
            return during(server, f"{database}: {name}", partial(job, *arguments, **fields))

        figures = [
            await measure("no job", time.sleep, 4 * IDLE_SECONDS),
            await measure("two tables importing", at_once, table.import_, other.import_),
            await measure("importing a workbook of 10,000 rows", spreadsheet),
            await measure("the first statistics, four at once", table.read_at_once, *["statistics/"] * 4),
            await measure(
                "a workbook, while another table exports CSV, JSON and text",
                at_once,
                partial(table.read, "export.xlsx"),
                partial(other.read_at_once, "export.csv", "export.json", "export.txt"),
            ),
            await cancelled_exports(table, database),
            await measure("renaming", table.edit_player, ann := table.player_id("Ann"), name="Anne"),
            await measure("merging", table.edit_player, ann, into=table.player_id("Annie")),
            await measure("`backup`", table.command, "backup", folder / "backup"),
            await measure("`rescore`", table.command, "rescore"),
        ]
        if settings:
            waiting = [server.new_match(table.match.token) for _ in range(WAITERS)]
            name = f"{WAITERS} entries waiting for a held table"
            figures.append(await measure(name, table.hold_while_entries_wait, waiting))
        return [*figures, await measure("deleting the table", table.delete)]


async def isolation(folder):
    return await every_job(folder, "SQLite")


async def isolation_on_postgresql(folder):
    with Cluster(fsync="on") as cluster:
        return await every_job(folder, "PostgreSQL", **cluster.new_database())

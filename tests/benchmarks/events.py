"""A full hall, in rounds or in open play: its tables, their viewers, the event's page and a projector."""

import asyncio
import re
import time
from math import inf
from random import Random
from statistics import mean, quantiles

from tests.benchmarks.clients import (
    LOOPBACK,
    PATIENCE_SECONDS,
    Audience,
    Connection,
    Viewer,
    inflated,
    request_bytes,
)
from tests.benchmarks.entries import cpu_for_each
from tests.benchmarks.rig import A_HAND_IN_TAPS, ENDLESS, Figure, Measured, Scorer, ratio, sample_hands
from tests.benchmarks.streams import EVENING_SECONDS, SECONDS_BETWEEN_ENTRIES, tap
from tests.servers import ApiEvent, ApiMatch

TABLES, VIEWERS, AT_EACH_TABLE = 64, 300, 3
HANDS_PLAYED = 3
PROJECTOR_SECONDS = 2
CPU_ROUNDS = 7
PROJECTED = re.compile(rb"Table</span> (\d+)</b>(?:(?!</li>).)*>after (\d+) hand")
CALLED = re.compile(rb"Table (\d+): (.*?)(?= \xc2\xb7 |</span>)")
PAIRS, OPEN_TABLES, TURNING_TABLES, RESULTS_SO_FAR = 128, 32, 8, 200
SECONDS_BETWEEN_RESULTS, SECONDS_BETWEEN_POLLS = 4, 3


class CardScorer(Scorer):
    """A phone of its own, which has scanned one table's card and has no other right."""

    def __init__(self, server, match, card):
        for number, hand in enumerate(sample_hands(HANDS_PLAYED), 1):
            match.put(number, hand).raise_for_status()
        server.http.cookies.clear()
        server.post_form(card)
        self.sit_at(server, match, HANDS_PLAYED)
        self.version = int(re.search(r'"version": ?(\d+)', server.http.get(f"{match.path}board").text)[1])
        self.taps = HANDS_PLAYED * len(A_HAND_IN_TAPS)


class Projector(Viewer):
    """Notes when each table's card first said "after so many hands", and when a match was first called."""

    def __init__(self, path):
        super().__init__(Audience(), path)
        self.shown_at, self.called_at = {}, {}

    def next_chunk(self):
        if (chunk := super().next_chunk()) and self.greeted.done():
            for table, hands in PROJECTED.findall(board := inflated(chunk)):
                self.shown_at.setdefault((int(table), int(hands)), time.perf_counter())
            for table, sides in CALLED.findall(board):
                self.called_at.setdefault((int(table), sides), time.perf_counter())
        return chunk


def full_hall(server):
    event = ApiEvent(server, 2 * TABLES, {"format": "swiss", "rounds": 3}, rules={**ENDLESS, "minutes": 60})
    matches = event.draw()
    server.post_form(event.organiser_path)
    cards = dict.fromkeys(re.findall(r"/card/\w+", server.http.get(f"{event.path}desk/cards/").text))
    return event, [CardScorer(server, *each) for each in zip(matches, cards, strict=True)]


async def event_entry(folder):
    """The same hand of as many matches, in turns, so that both meet the same machine."""
    with Measured(folder) as server:
        _, inside = full_hall(server)
        outside = [Scorer(server, HANDS_PLAYED) for _ in inside]
        turns = []
        for _ in range(CPU_ROUNDS):
            hands = ((server, [each.one_hand() for each in scorers]) for scorers in (inside, outside))
            turns.append(await cpu_for_each(*hands))
    name = "CPU to save an entry at an event, against outside one"
    return [ratio(name, *map(mean, zip(*turns, strict=True)), "ms", at_most=1.3)]


class OpenPlay:
    """Well under way. Most tables tap, the last few finish in turn, and the queue watches its phones."""

    def __init__(self, server):
        self.server, self.finished_at = server, []
        self.event = ApiEvent(
            server, PAIRS, {"format": "open_play", "minutes": 600}, tables=OPEN_TABLES, rules=ENDLESS
        )
        self.event.draw()
        for played in range(RESULTS_SO_FAR):
            path = f"/api/matches/{self.at_table(self.read(), played % OPEN_TABLES + 1).id}/result"
            server.http.put(path, json={"winner": played % 2}, headers=self.event.headers).raise_for_status()
        told = self.read()
        self.queue = [
            f"/entrant/{each['token']}" for each in told["entrants"] if each["name"] in told["queue"]
        ]
        cards = told["cards"][:-TURNING_TABLES]
        self.scorers = [
            CardScorer(server, self.at_table(told, each["table"]), f"/card/{each['token']}") for each in cards
        ]

    def read(self):
        return self.server.http.get(f"/api/events/{self.event.id}", headers=self.event.headers).json()

    def at_table(self, told, table):
        *_, last = (each for each in told["rounds"][0]["matches"] if each["table"] == table)
        return ApiMatch(self.server, last | {"token": self.event.token, "table_url": "", "scorer_url": ""})

    def meanwhile(self, began):
        return [
            self.finish_in_turn(began),
            *(
                self.poll(path, began + at * SECONDS_BETWEEN_POLLS / len(self.queue))
                for at, path in enumerate(self.queue)
            ),
        ]

    async def finish_in_turn(self, began):
        connection, headers = Connection(self.server), [f"Authorization: Bearer {self.event.token}"]
        for turn, due in enumerate(range(1, EVENING_SECONDS, SECONDS_BETWEEN_RESULTS)):
            table = OPEN_TABLES - turn % TURNING_TABLES
            match = self.at_table(await asyncio.to_thread(self.read), table)
            await asyncio.sleep(began + due - time.perf_counter())
            self.finished_at.append((table, time.perf_counter()))
            await connection.ask(
                request_bytes("PUT", f"/api/matches/{match.id}/result", headers, b'{"winner": 0}')
            )

    async def poll(self, path, began):
        """Each asks as if its page were out of date, which is the dearer case."""
        connection = Connection(self.server)
        for due in range(0, EVENING_SECONDS, SECONDS_BETWEEN_POLLS):
            await asyncio.sleep(began + due - time.perf_counter())
            await connection.ask(request_bytes("GET", path, ["HX-Request: true"]))

    def slowest_seating(self, projector):
        def called_after(table, at):
            return min(
                (when for (own, _), when in projector.called_at.items() if own == table and when > at),
                default=inf,
            )

        return max(called_after(table, at) - at for table, at in self.finished_at)


async def event_evening(folder):
    with Measured(folder) as server:
        figures, _ = await evening(server, f"{TABLES} tables of an event", *full_hall(server))
    return figures


async def open_play_evening(folder):
    name = f"Open play, {PAIRS} pairs on {OPEN_TABLES} tables"
    with Measured(folder) as server:
        hall = OpenPlay(server)
        figures, projector = await evening(server, name, hall.event, hall.scorers, hall.meanwhile)
    seconds = hall.slowest_seating(projector)
    measured = f"{len(hall.finished_at)} results", f"after {RESULTS_SO_FAR}"
    return [
        *figures,
        on_the_projector(
            f"{name}: the slowest from a result to the next match on the projector", *measured, seconds
        ),
    ]


def on_the_projector(name, measured, against, seconds):
    return Figure(
        name,
        measured,
        against,
        f"{seconds:.2f} s",
        f"at most {PROJECTOR_SECONDS} s",
        seconds <= PROJECTOR_SECONDS,
    )


async def evening(server, name, event, scorers, meanwhile=lambda began: ()):
    random, busy, scored_at = Random(1), [], {}

    async def enter(number, scorer, audience):
        scorer.taps += 1
        hands, rest = divmod(scorer.taps, len(A_HAND_IN_TAPS))
        if not rest:
            scored_at[number, hands] = time.perf_counter()
        return await tap(scorer, audience)

    async def play(table, offset):
        for due in range(0, EVENING_SECONDS, SECONDS_BETWEEN_ENTRIES):
            await asyncio.sleep(began + offset + due - time.perf_counter())
            busy.extend(await enter(*table))

    tables, idle = [], []
    for number, scorer in enumerate(scorers, 1):
        audience = await Audience().grow(server, f"{scorer.match.path}live", AT_EACH_TABLE)
        tables.append((number, scorer, audience))
        # Idle is one table with its own viewers. The others are then put at different points of a hand.
        for _ in range(100 if number == 1 else 0):
            idle += await enter(*tables[-1])
            await asyncio.sleep(0.2)
        for _ in range(random.randrange(len(A_HAND_IN_TAPS))):
            await enter(*tables[-1])
    on_the_page = VIEWERS - len(tables) * AT_EACH_TABLE
    onlookers = await Audience().grow(server, f"{event.path}live", on_the_page)
    projector = Projector(f"{event.path}projector/live")
    cable, _ = await asyncio.get_running_loop().create_connection(lambda: projector, LOOPBACK, server.port)
    await asyncio.wait_for(projector.greeted, PATIENCE_SECONDS)
    scored_at.clear()
    began, cpu = time.perf_counter(), server.cpu_ms()
    await asyncio.gather(
        *(play(each, random.uniform(0, SECONDS_BETWEEN_ENTRIES)) for each in tables), *meanwhile(began)
    )
    load = (server.cpu_ms() - cpu) / 1000 / (time.perf_counter() - began)
    await asyncio.sleep(2 * PROJECTOR_SECONDS)
    cable.close()
    onlookers.leave()
    for *_, audience in tables:
        audience.leave()
    slowest = max(projector.shown_at.get(hand, inf) - at for hand, at in scored_at.items())
    sent = onlookers.bytes_received / on_the_page / EVENING_SECONDS / 1000
    p95 = (quantiles(each, n=20)[-1] for each in (busy, idle))
    figures = [
        ratio(f"{name}: p95 from entry to a table's viewer, against idle", *p95, "ms", at_most=3),
        on_the_projector(
            f"{name}: the slowest hand to reach the projector",
            f"{len(scored_at)} hands, on {load:.0%} of a core",
            f"{sent:.1f} KB a second to each of {on_the_page} on the event's page",
            slowest,
        ),
    ]
    return figures, projector

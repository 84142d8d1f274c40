"""A full hall: 64 card tables, their viewers, the event's page and a projector."""

import asyncio
import re
import time
from random import Random
from statistics import mean, quantiles

from tests.benchmarks.clients import LOOPBACK, PATIENCE_SECONDS, Audience, Viewer, inflated
from tests.benchmarks.entries import cpu_for_each
from tests.benchmarks.rig import A_HAND_IN_TAPS, ENDLESS, Figure, Measured, Scorer, ratio, sample_hands
from tests.benchmarks.streams import EVENING_SECONDS, SECONDS_BETWEEN_ENTRIES, tap
from tests.servers import ApiEvent

TABLES, VIEWERS, AT_EACH_TABLE = 64, 300, 3
HANDS_PLAYED = 3
PROJECTOR_SECONDS = 2
CPU_ROUNDS = 7
PROJECTED = re.compile(rb"Table</span> (\d+)</b>.*?>after (\d+) hand")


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
    """Notes when each table's card first said "after so many hands"."""

    def __init__(self, path):
        super().__init__(Audience(), path)
        self.shown_at = {}

    def next_chunk(self):
        if (chunk := super().next_chunk()) and self.greeted.done():
            for table, hands in PROJECTED.findall(inflated(chunk)):
                self.shown_at.setdefault((int(table), int(hands)), time.perf_counter())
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


async def event_evening(folder):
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

    with Measured(folder) as server:
        event, scorers = full_hall(server)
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
        on_the_page = VIEWERS - TABLES * AT_EACH_TABLE
        onlookers = await Audience().grow(server, f"{event.path}live", on_the_page)
        projector = Projector(f"{event.path}projector/live")
        cable, _ = await asyncio.get_running_loop().create_connection(
            lambda: projector, LOOPBACK, server.port
        )
        await asyncio.wait_for(projector.greeted, PATIENCE_SECONDS)
        scored_at.clear()
        began, cpu = time.perf_counter(), server.cpu_ms()
        await asyncio.gather(*(play(each, random.uniform(0, SECONDS_BETWEEN_ENTRIES)) for each in tables))
        load = (server.cpu_ms() - cpu) / 1000 / (time.perf_counter() - began)
        await asyncio.sleep(2 * PROJECTOR_SECONDS)
        cable.close()
        onlookers.leave()
        for *_, audience in tables:
            audience.leave()
    slowest = max(projector.shown_at.get(hand, float("inf")) - at for hand, at in scored_at.items())
    sent = onlookers.bytes_received / on_the_page / EVENING_SECONDS / 1000
    return [
        ratio(
            f"{TABLES} tables of an event: p95 from entry to a table's viewer, against idle",
            *(quantiles(each, n=20)[-1] for each in (busy, idle)),
            "ms",
            at_most=3,
        ),
        Figure(
            f"{TABLES} tables of an event: the slowest hand to reach the projector",
            f"{len(scored_at)} hands, on {load:.0%} of a core",
            f"{sent:.1f} KB a second to each of {on_the_page} on the event's page",
            f"{slowest:.2f} s",
            f"at most {PROJECTOR_SECONDS} s",
            slowest <= PROJECTOR_SECONDS,
        ),
    ]

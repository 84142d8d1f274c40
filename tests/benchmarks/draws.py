"""Draws and standings at their limits, in CPU time."""

import time
from random import Random

from scorekeeper import draws
from scorekeeper.draws import MAX_ENTRANTS, Outcome
from scorekeeper.draws.values import MAX_MATCHES
from tests.benchmarks.rig import Figure
from tests.draws.evenings import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, Evening, mixer, swiss, top

DRAW_SECONDS = 2
READ_MS = {"an evening of 64": 10, "the limit": 100}
LARGEST_ROUND_ROBIN = 141  # One more would pass the limit of matches.


def longest_events():
    """Each has as many rounds as the limit of matches allows. An odd field makes the matching harder."""
    for size in (MAX_ENTRANTS, MAX_ENTRANTS - 1):
        yield "Swiss", Evening(size, swiss(MAX_MATCHES // (size // 2)))
        yield "Spades mixer", Evening(size, mixer(MAX_MATCHES // (size // 4)))
    yield "Nines mixer", Evening(MAX_ENTRANTS, mixer(MAX_MATCHES // (MAX_ENTRANTS // 4)), partners=False)
    yield "round robin", Evening(LARGEST_ROUND_ROBIN, ROUND_ROBIN)
    yield "knockout", Evening(MAX_ENTRANTS, KNOCKOUT)
    yield "double knockout", Evening(MAX_ENTRANTS, DOUBLE_KNOCKOUT)
    yield "Swiss, then all to a knockout", Evening(MAX_ENTRANTS, swiss(76), top(MAX_ENTRANTS, KNOCKOUT))


def evenings_of_64():
    yield Evening(64, swiss(6), top(16, KNOCKOUT))
    yield Evening(64, mixer(8))
    yield Evening(64, mixer(8), top(6, mixer(1)), partners=False)
    yield Evening(64, DOUBLE_KNOCKOUT)


def cpu_seconds(call, *arguments):
    began = time.process_time()
    call(*arguments)
    return time.process_time() - began


def slowest_draw(evening):
    """Plays the event to its end, with totals at random."""
    lots, times = Random(1), []

    def outcome_of(fixture):
        totals = tuple(lots.sample(range(500), len(fixture.sides)))
        return Outcome((totals.index(max(totals)),), totals)

    draws.check_plan(evening.t, starting=True)
    while not draws.is_over(evening.t):
        times.append(cpu_seconds(evening.draw))
        evening.finish_round(outcome_of)
    return max(times), len(times)


def draw_figure(name, evening):
    seconds, rounds = slowest_draw(evening)
    title = f"Slowest draw: {name}, {len(evening.t.entrants)} entrants, {rounds} rounds"
    return Figure(title, f"{seconds:.2f} s", "", "", f"under {DRAW_SECONDS} s", seconds < DRAW_SECONDS)


def read_figures(size, events):
    """The best of five tries, for whichever event costs most."""
    reads = {
        "standings": lambda t: [draws.standings(t, stage) for stage in range(len(t.stages))],
        "placings": draws.placings,
        "bracket": lambda t: draws.bracket(t, len(t.stages) - 1),
        "is_over": draws.is_over,
    }
    for name, read in reads.items():
        ms = 1000 * max(min(cpu_seconds(read, each.t) for _ in range(5)) for each in events)
        yield Figure(
            f"`{name}` at {size}", f"{ms:.1f} ms", "", "", f"under {READ_MS[size]} ms", ms < READ_MS[size]
        )


async def tournament_draws(folder):
    return _figures()


def _figures():
    longest, usual = list(longest_events()), list(evenings_of_64())
    for name, evening in longest:
        yield draw_figure(name, evening)
    for evening in usual:
        slowest_draw(evening)
    yield from read_figures("an evening of 64", usual)
    yield from read_figures("the limit", [evening for _, evening in longest])

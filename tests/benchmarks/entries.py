"""What an entry costs."""

from statistics import mean

from tests.benchmarks.clients import Connection
from tests.benchmarks.rig import Measured, Release2, Scorer, ratio

ROUNDS = 9
MATCHES = 20


async def cpu_for_each(*turns):
    """Each turn is a server and its hands of requests. Returns the CPU for one request, in milliseconds.

    They alternate hand by hand, since a shared machine's speed can halve from one second to the next.
    """
    spent = [0.0] * len(turns)
    connections = [Connection(server) for server, _ in turns]
    for hands in zip(*(hands for _, hands in turns), strict=True):
        for at, ((server, _), hand) in enumerate(zip(turns, hands, strict=True)):
            before = server.cpu_ms()
            for request in hand:
                await connections[at].ask(request)
            spent[at] += server.cpu_ms() - before
    return [ms / sum(map(len, hands)) for ms, (_, hands) in zip(spent, turns, strict=True)]


def hands_numbered(server, number):
    return [Scorer(server, number - 1).one_hand() for _ in range(MATCHES)]


async def entry(folder):
    with Measured(folder / "today") as today, Release2(folder / "release-2") as release_2:
        turns = ((today, 15), (release_2, 15), (today, 150))
        rounds = [
            await cpu_for_each(*((server, hands_numbered(server, hand)) for server, hand in turns))
            for _ in range(ROUNDS)
        ]
    cpu, former_cpu, late_cpu = map(mean, zip(*rounds, strict=True))
    return [
        ratio(
            "CPU to save an entry, with the new board, against release 2", cpu, former_cpu, "ms", at_most=1.3
        ),
        ratio("The same in hand 150, against hand 15", late_cpu, cpu, "ms", at_most=1.5),
    ]


async def milliseconds(server, requests):
    connection = Connection(server)
    return 1000 * mean([await connection.ask(request) for request in requests])

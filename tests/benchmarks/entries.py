"""What an entry costs."""

from statistics import mean, median

from tests.benchmarks.clients import Connection
from tests.benchmarks.rig import Measured, Release2, Scorer, ratio

ROUNDS = 9
MATCHES = 20


async def cpu_for_each(server, requests):
    """The server's, in milliseconds."""
    before = server.cpu_ms()
    await milliseconds(server, requests)
    return (server.cpu_ms() - before) / len(requests)


def entries_in_hand(server, number):
    return [entry for _ in range(MATCHES) for entry in Scorer(server, number - 1).one_hand()]


async def entry(folder):
    with Measured(folder / "today") as today, Release2(folder / "release-2") as release_2:
        turns = ((today, 15), (release_2, 15), (today, 150))
        rounds = [
            [(await cpu_for_each(server, entries_in_hand(server, hand))) for server, hand in turns]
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

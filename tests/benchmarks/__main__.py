"""Runs the benchmarks and prints their table: python -m tests.benchmarks [NAME ...]. Needs Linux."""

import asyncio
import resource
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import draws, entries, events, first_load, imports, isolation, standings, streams

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        entries.entry,
        first_load.first_load,
        standings.statistics_pages,
        standings.many_players,
        draws.tournament_draws,
        imports.spreadsheet_import,
        imports.long_match_files,
        isolation.isolation,
        isolation.isolation_on_postgresql,
        events.event_entry,
        events.event_evening,
        events.open_play_evening,
        streams.push,
        streams.traffic,
        streams.memory,
        streams.database_work,
        streams.busy_evening,
    )
}


def main(names):
    if unknown := set(names) - BENCHMARKS.keys():
        return f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}."
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Figure | Measured | Against | Result | Target |\n|---|---|---|---|---|")
    missed = 0
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for *cells, is_met in asyncio.run(BENCHMARKS[name](Path(folder))):
                print(f"| {' | '.join(cells)}{'' if is_met else ' (**missed**)'} |", flush=True)
                missed += not is_met
    return 1 if missed else 0


sys.exit(main(sys.argv[1:]))

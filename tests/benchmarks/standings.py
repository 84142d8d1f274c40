"""The statistics page just after a new result, and the size of the pages of a crowded table."""

import json
import re
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

from tests.benchmarks.clients import request_bytes
from tests.benchmarks.entries import ROUNDS, milliseconds
from tests.benchmarks.rig import Figure, Measured, ratio, sample_hands

GROUP = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy")
YEARS = range(2016, 2026)
REQUESTS = 20
MOST_KB = 100


def table_of(server, line_ups):
    """Ten seasons of Spades. A tenth of the matches have hands, and the rest are results."""
    lots, began = Random(1), datetime(YEARS[0], 1, 1, tzinfo=UTC)
    step = timedelta(days=365 * len(YEARS)) / len(line_ups)
    matches = [
        {"game": "spades", "players": players, "started_at": (began + number * step).isoformat()}
        | (
            {"result": {"totals": lots.sample(range(600), 2)}}
            if number % 10
            else {"hands": sample_hands(8), "ended": "called"}
        )
        for number, players in enumerate(line_ups)
    ]
    match = server.new_match(hands=sample_hands(8), ended="called")
    server.post_form(match.scorer_path)
    file = {"file": ("matches.json", json.dumps({"matches": matches}))}
    server.post_form(f"{match.table_path}import/", file, confirm="yes")
    for year in YEARS:
        days = {"first_day": f"{year}-01-01", "last_day": f"{year}-12-31"}
        server.post_form(f"{match.table_path}seasons/new/", name=str(year), ranked_by="rating", **days)
    return match


async def statistics_pages(folder):
    lots = Random(1)
    with Measured(folder) as server:
        match = table_of(server, [lots.sample(GROUP, 4) for _ in range(1_000)])
        request = request_bytes("GET", f"{match.table_path}statistics/")
        await milliseconds(server, [request])
        rounds = []
        for _ in range(ROUNDS):
            server.new_match(match.token, players=lots.sample(GROUP, 4), result={"winner": 0})
            rounds.append([await milliseconds(server, [request] * times) for times in (1, REQUESTS)])
    name = "The statistics of 1,000 matches just after a new result, against a remembered view"
    return [ratio(name, *map(median, zip(*rounds, strict=True)), "ms", at_most=10)]


async def many_players(folder):
    with Measured(folder) as server:
        match = table_of(server, [[f"Guest {number}-{seat}" for seat in range(4)] for number in range(2_500)])
        table = match.table_path
        player = re.search(r'href="([^"?]*/players/\d+/)', server.http.get(f"{table}statistics/").text)[1]
        paths = [table + page for page in ("statistics/", f"statistics/?season={len(YEARS)}", "seasons/")]
        paths += [table + page for page in ("", "recap/", "settings/", "new/", "result/?game=spades")]
        paths += [player, f"{player}edit/", f"{match.path}ratings/", f"{match.path}substitute/"]
        pages = [server.http.get(path).raise_for_status() for path in paths]
    kb = max(len(page.content) for page in pages) / 1000
    name = "The largest page of a table with 10,000 players, uncompressed"
    return [Figure(name, f"{kb:.0f} KB", "", "", f"under {MOST_KB} KB", kb < MOST_KB)]

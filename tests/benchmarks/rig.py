"""Servers to measure, data to fill them with, and what Linux says of their processes."""

import json
import re
import subprocess
import sys
import time
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from scorekeeper.formats.writer import hand_json
from scorekeeper.management.sample_season import sample_hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from tests.benchmarks.clients import LOOPBACK, Connection, request_bytes
from tests.servers import PLAYERS, ROOT, Server

RANDOM = Random(1)
RELEASE_2 = "1cacc40"
ENDLESS = {"target": 100_000, "floor": None}
A_HAND_IN_TAPS = [
    *(("bids", {seat: bid}) for seat, bid in enumerate([4, 3, 3, 2])),
    ("tricks", {0: 8, 2: "partner"}),
    ("tricks", {1: 5, 3: "partner"}),
]


class Figure(NamedTuple):
    name: str
    measured: str
    baseline: str
    result: str
    target: str
    is_met: bool


def ratio(name, measured, baseline, unit, *, at_most):
    times = measured / baseline
    target, is_met = f"at most {at_most}×", times <= at_most
    return Figure(name, f"{measured:.1f} {unit}", f"{baseline:.1f} {unit}", f"{times:.2f}×", target, is_met)


class Measured(Server):
    def __init__(self, folder, **settings):
        super().__init__(folder, SCOREKEEPER_RATE_LIMITS="off", PYTHONPATH=str(ROOT), **settings)
        self.http.timeout = 600

    def cpu_ms(self):
        """From the process's own clock, as clock_getcpuclockid(3) names it. /proc counts only in ticks."""
        return 1000 * time.clock_gettime(~self.process.pid << 3 | 2)

    def status(self, field):
        return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])

    def database_connections(self):
        files = Path(f"/proc/{self.process.pid}/fd").iterdir()
        return sum(str(file.resolve()).endswith(".sqlite3") for file in files)

    def post_form(self, path, files=None, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.http.get(path).text)[1]
        response = self.http.post(path, data={"csrfmiddlewaretoken": token, **fields}, files=files)
        assert response.status_code == 302, response.text


class Release2(Measured):
    """From this repository's history, on today's libraries."""

    def __init__(self, folder):
        super().__init__(folder)
        self.source = self.env["PYTHONPATH"] = str(folder / "source")
        archive = subprocess.run(["git", "archive", RELEASE_2], cwd=ROOT, check=True, capture_output=True)
        Path(self.source).mkdir()
        subprocess.run(["tar", "-x", "-C", self.source], input=archive.stdout, check=True)

    def command(self):
        return [sys.executable, f"{self.source}/manage.py", *super().command()[2:]]


class Baseline(Measured):
    def command(self):
        options = [
            "--host",
            LOOPBACK,
            "--port",
            str(self.port),
            "--no-access-log",
            "--no-proxy-headers",
            "--lifespan=off",
        ]
        return [sys.executable, "-m", "uvicorn", "tests.benchmarks.baselines:application", *options]


def sample_hands(number):
    """Different each time, or one match would warm the caches for another."""
    rules = Spades.of(4)
    deal = replay(Match(rules, tuple(PLAYERS))).current
    return [hand_json(sample_hand(RANDOM, rules, deal)) for _ in range(number)]


class Scorer:
    """A match with some hands played, and the requests that a keypad would send to go on with it."""

    def __init__(self, server, hands_played):
        self.match = server.new_match(hands=sample_hands(hands_played), rules=ENDLESS)
        server.post_form(self.match.scorer_path)
        self.sit_at(server, self.match, hands_played)

    def sit_at(self, server, match, hands_played):
        self.match = match
        server.http.get(match.path)
        cookies = dict(server.http.cookies)
        self.headers = [
            f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}",
            f"X-CSRFToken: {cookies['scorekeeper_csrf']}",
            "Content-Type: application/json",
        ]
        self.connection, self.version = Connection(server), 1
        self.entries = self._entries(hands_played + 1)

    def _entries(self, first):
        for serial in count(first):
            was = {"key": f"h{serial}", "bids": [None] * 4, "tricks": [None] * 4}
            for field, cells in A_HAND_IN_TAPS:
                hand = {**was, field: [cells.get(seat, cell) for seat, cell in enumerate(was[field])]}
                self.version += 1
                body = json.dumps({"id": f"tap-{self.version}", "was": was, "hand": hand}).encode()
                yield request_bytes("POST", f"{self.match.path}entries", self.headers, body)
                was = hand

    def one_hand(self):
        return list(islice(self.entries, len(A_HAND_IN_TAPS)))

"""What an import and an export cost their server."""

import io
import json
import os
import re
from datetime import date, timedelta
from pathlib import Path

import openpyxl

from tests.benchmarks.rig import ENDLESS, RANDOM, Figure, Measured, sample_hands
from tests.servers import PLAYERS

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Hélène", "Gus", "Ivy", "Zoë"]
HEADER = ["Date", "Team 1", "Team 2", "Score 1", "Score 2"]


class Importing(Measured):
    def cpu_ms(self):
        """With that of the processes that have opened workbooks for it."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return super().cpu_ms() + (int(fields[13]) + int(fields[14])) * 1000 / os.sysconf("SC_CLK_TCK")

    def send(self, file, path="/", **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.http.get(f"{path}import/").text)[
            1
        ]
        data = {"csrfmiddlewaretoken": token, **fields}
        return self.http.post(f"{path}import/", data=data, files={"file": ("file", file)})

    def preview(self, file, matches, path="/"):
        assert f"{matches} new match" in self.send(file, path).text

    def confirm(self, file, path="/"):
        """Returns the table's path."""
        return self.send(file, path, confirm="").headers["Location"]

    def cost(self, name, work, *, most_mb, most_seconds=None):
        """On a fresh start, so that the peak is its own."""
        self.kill()
        self.start()
        before = self.cpu_ms()
        work()
        seconds, megabytes = (self.cpu_ms() - before) / 1000, self.status("VmHWM") / 1000
        target = f"{most_seconds} s and {most_mb} MB" if most_seconds else f"{most_mb} MB"
        is_met = megabytes <= most_mb and seconds <= (most_seconds or seconds)
        return Figure(name, f"{seconds:.1f} s of CPU", "", f"{megabytes:.0f} MB at its peak", target, is_met)


def rows(number):
    for row in range(number):
        a, b, c, d = RANDOM.sample(NAMES, 4)
        day = date(2000, 1, 7) + timedelta(row // 2)
        yield [day, f"{a} & {b}", f"{c} & {d}", RANDOM.randint(-200, 600), RANDOM.randint(-200, 600)]


def csv_of(number):
    lines = (f"{day:%d/%m/%Y},{','.join(map(str, rest))}" for day, *rest in rows(number))
    return "\n".join([",".join(HEADER), *lines]).encode()


def workbook_of(number):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [HEADER, *rows(number)]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def match_file(matches, hands):
    """With no keys, scores or spaces, so it has the most work for its size."""
    played = sample_hands(3000)
    match = {"game": "spades", "players": PLAYERS, "rules": {"hand_limit": hands, **ENDLESS}}
    listed = [{**match, "hands": RANDOM.sample(played, hands)} for _ in range(matches)]
    return json.dumps({"matches": listed}, separators=(",", ":")).encode()


async def spreadsheet_import(folder):
    with Importing(folder) as server:
        return [
            server.cost(
                f"Preview and import of 10,000 rows, {kind}",
                lambda file=file: (server.preview(file, 10_000), server.confirm(file)),
                most_seconds=10,
                most_mb=200,
            )
            for kind, file in (("CSV", csv_of(10_000)), ("xlsx", workbook_of(10_000)))
        ]


async def long_match_files(folder):
    with Importing(folder) as server:

        def refused(junk):
            assert server.send(junk).status_code == 422

        def refused_anywhere():
            for start in (b"", b"[", b'{"matches":[', b'{"matches":[{"hands":[', b'{"x_notes":['):
                refused(start + b"{}," * 6_600_000)

        dense = match_file(4_000, 100)
        table = server.confirm(match_file(10_000, 15))
        export = server.http.get(f"{table}export.json").content

        def exported():
            for suffix in ("json", "csv", "xlsx", "txt"):
                server.http.get(f"{table}export.{suffix}").raise_for_status()

        return [
            server.cost("Refusing 19.8 MB of `{},`, in each of five places", refused_anywhere, most_mb=150),
            server.cost(
                f"Preview of {len(dense) / 1e6:.0f} MB with 400,000 hands",
                lambda: server.preview(dense, 4_000),
                most_mb=200,
            ),
            server.cost(
                f"Preview of an export of 10,000 matches, {len(export) / 1e6:.0f} MB",
                lambda: server.preview(export, 10_000),
                most_mb=200,
            ),
            server.cost("Import of that export", lambda: server.confirm(export), most_mb=200),
            server.cost("Export of those matches, in all four formats", exported, most_mb=150),
        ]

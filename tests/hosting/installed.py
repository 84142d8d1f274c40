"""`python -m tests.hosting.installed PROGRAM` checks a `scorekeeper` that was installed elsewhere."""

import sys
from contextlib import chdir
from importlib.metadata import version
from tempfile import TemporaryDirectory

from tests.hosting.pages import check_pages_and_their_files
from tests.live.clients import Device
from tests.servers import MANAGE, Server

WINNING_HAND = {"bids": [5, 1, 5, 1], "tricks": [5, 1, 5, 2]}


class Installed(Server):
    def command(self):
        return [sys.argv[1], *super().command()[len(MANAGE) :]]


def play_a_match(server):
    match = server.new_match(rules={"target": 100})
    with Device(server.url) as phone:
        phone.take_up(match.scorer_path)
        match.put(1, WINNING_HAND)
        assert "win by 79" in phone.get(match.path).text
        assert "ganan por 79" in server.http.get(match.path, headers={"Accept-Language": "es"}).text
        assert phone.get(f"{match.table_path}export.xlsx").content.startswith(b"PK")


def run_an_event(server):
    plan = {
        "game": "spades",
        "rules": {"target": 100},
        "entrants": list("ABCD"),
        "stages": [{"format": "swiss", "rounds": 2}],
    }
    made = server.http.post("/api/events", json=plan).json()
    page, bearer = f"/e/{made['id']}/", {"Authorization": f"Bearer {made['token']}"}
    with Device(server.url) as organiser:
        organiser.take_up(f"/organise/{made['token']}")
        for rounds in range(2):
            organiser.submit(f"{page}desk/next-round/", after=rounds)
            for match in server.http.get(f"/api/events/{made['id']}").json()["rounds"][rounds]["matches"]:
                server.http.put(
                    f"/api/matches/{match['id']}/hands/1", json={"hand": WINNING_HAND}, headers=bearer
                )
        for tail in ("", "desk/", "projector/", "results/"):
            assert "Won by" in organiser.get(page + tail).text, tail
    assert server.http.get("/api/openapi.json").json()["info"]["version"] == version("scorekeeper")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder), Installed(folder, "--workers", "2") as server:
        check_pages_and_their_files(server)
        play_a_match(server)
        run_an_event(server)
        assert server.interrupt() == 0
        assert server.logged == []
    print("The installed copy serves its pages and files, plays a match in two languages and runs an event.")

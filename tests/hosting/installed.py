"""`python -m tests.hosting.installed PROGRAM` checks a `scorekeeper` that was installed elsewhere."""

import sys
import tomllib
from contextlib import chdir
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import FLAGS, HOST, SMALL_PHONE, Phone, find_chromium
from tests.hosting.pages import check_pages_and_their_files
from tests.live.clients import Device
from tests.servers import MANAGE, ROOT, Server

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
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
        assert phone.get(f"{match.table_path}export.xlsx").content.startswith(b"PK")


def play_a_match_in_spanish(server):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_page(viewport=SMALL_PHONE, locale="es-ES")
        phone = Phone(page, f"http://{HOST}:{server.port}").open("/")
        phone.keypad = page.locator(".keys")
        for seat, name in enumerate(["Ana", "Íñigo", "Eva", "Óscar"]):
            page.locator(f"#id_name_{seat}").fill(name)
        page.get_by_label("Reparte primero").select_option("3")
        page.get_by_label("Meta", exact=True).fill("120")
        phone.press("Empezar la partida")
        expect(phone.question).to_have_text("Ana pide")
        phone.keys(4, 3, 3, 2, 8, 5)
        phone.reckons(71, 50)
        phone.keys(1, 2, 3, 4, 4, 9)
        expect(page.locator(".result h2")).to_have_text("Ana & Eva ganan por 44")
        expect(phone.status).to_have_text("Guardado")
        assert server.http.get(f"/api/matches/{phone.match_id}").json()["score"]["totals"] == [134, 90]
        assert phone.errors == []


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
    assert server.http.get("/api/openapi.json").json()["info"]["version"] == VERSION


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        Installed(folder, "--workers", "2", PYTHONPATH="") as server,
    ):
        check_pages_and_their_files(server)
        play_a_match(server)
        play_a_match_in_spanish(server)
        run_an_event(server)
        assert server.interrupt() == 0
        assert server.logged == []
    print("The installed copy serves its pages and files, plays in English and Spanish, and runs an event.")

"""`python -m tests.make_fixtures` plays at a real server, and keeps what it stored as this release's folder.

Run it once, just before a release, after adding whatever is new in that one. It needs Chromium.
"""

import json
import re
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from html import unescape

from playwright.sync_api import expect, sync_playwright

from scorekeeper.rules.nines_presets import PRESETS
from scorekeeper.server.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from tests.browser.phones import A_HAND, FLAGS, SMALL_PHONE, Phone, find_chromium
from tests.live.clients import Device
from tests.releases import Release, imported, in_the_api, rows
from tests.servers import ROOT, ApiEvent, Server, eventually

SHEET = "Date,Side 1,Side 2,Score 1,Score 2\n2026-03-06,Ann & Cat,Bob & Gus,512,340\n"
EVENTS = ("league", "cup", "open-play")
TEAMS = ["Sharks", "Owls", "Jets", "Bears"]


def submit(device, path, **fields):
    """With the hidden fields of the form at that address, if it has one."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', device.get(path).text)
    response = device.submit(path, **{name: unescape(value) for name, value in hidden} | fields)
    assert response.is_redirect, (path, response.status_code, response.text[-2000:])


class Installation:
    """One group, with something of everything that is stored."""

    def __init__(self, server):
        self.server = server
        first = server.new_match(rules={"target": 100, "trick_word": "books"})
        self.table, self.token, self.corrected = first.table_path, first.token, first
        self.owner = Device(server.url).take_up(first.owner_path)
        self.known = {"table": self.table, "scorer": first.scorer_path, "owner": first.owner_path}
        self.known |= {"corrected": first.path, "owner_device": self.owner.cookies["scorekeeper_device"]}

    def id_of(self, table, name):
        ((found,),) = rows(self.server, f"SELECT max(id) FROM {table} WHERE name = '{name}'")
        return found

    def call(self, event, method, path, body=None):
        path, headers = in_the_api(event.path) + path, event.headers
        return self.server.http.request(method, path, json=body, headers=headers).raise_for_status().json()

    def play(self):
        match, fine = self.corrected, [{"side": 1, "points": -20, "note": "table talk"}]
        submit(self.owner, f"{self.table}settings/", name="Fridays", time_zone="Europe/Madrid")
        match.put(1, A_HAND | {"adjustments": fine}).raise_for_status()
        match.put(1, {"bids": [4, 2, 3, 2]}, was={"bids": A_HAND["bids"]}).raise_for_status()
        match.put(2, {"bids": [4, "nil", 3, 5], "tricks": [4, 0, 3, 6]}).raise_for_status()
        submit(self.owner, f"{match.path}settings/", title="The opener", date="2026-03-13T23:30")
        submit(self.owner, f"{match.path}rules/keep/", name="Short")
        for slug in ("wizard", "pocha"):
            rules = next(each for each in PRESETS if each.slug == slug).as_chosen(4)
            hands = [{"bids": [1, 1, 0, 0], "tricks": [1, 0, 0, 0]}]
            players = ["Ann", "Bob", "Cat", "Zoe"]
            self.server.new_match(
                self.token, game="nines", players=players, rules=rules, hands=hands, ended="called"
            )
        submit(self.owner, f"{self.server.new_match(self.token, hands=[A_HAND]).path}delete/")

    def keep_the_group(self):
        season = {"name": "Spring", "first_day": "2026-03-01", "last_day": "2026-05-31", "ranked_by": "won"}
        submit(self.owner, f"{self.table}seasons/new/", fewest_matches=1, **season)
        submit(self.owner, f"{self.table}players/{self.id_of('tables_player', 'Zoe')}/edit/", name="Zoë")
        submit(self.owner, f"{self.table}players/{self.id_of('tables_player', 'Dan')}/hide/")
        submit(self.owner, f"{self.table}devices/1/", label="Kitchen tablet")

    def bring_in(self):
        """A sheet that adds a result, and a file that changes a match."""
        imported(self.owner, ("results.csv", SHEET.encode()), self.table)
        file = self.server.http.get(f"{self.corrected.path}export.json").json()
        file["matches"][0]["title"] = "From the file"
        imported(self.owner, ("copy.json", json.dumps(file).encode()), self.table, keep_rest="file")

    def event(self, name, *stages, **plan):
        event = ApiEvent(self.server, 4, *stages, names=TEAMS, token=self.token, title=name, **plan)
        self.known |= {name: event.path, f"{name}_token": event.token}
        return event

    def run_a_league(self):
        league = self.event(
            "league", {"format": "league", "dates": ["2026-09-01", "2026-09-08", "2026-09-15"]}
        )
        self.call(league, "PATCH", "/entrants/Owls", {"here": True, "paid": True, "note": "Owes 5"})
        played, moved = league.draw()
        league.settle([played])
        self.call(league, "PATCH", f"/matches/{moved.id}", {"date": "2026-09-17"})
        self.known["entrant"] = f"/entrant/{self.call(league, 'GET', '')['entrants'][0]['token']}"

    def run_a_cup(self):
        """Pools, and then a swapped knockout with one series in play and the other forfeited."""
        knockout = {"format": "knockout", "entrants": 4, "best_of": 3}
        cup = self.event("cup", {"format": "round_robin", "groups": 2}, knockout)
        cup.settle(cup.draw())
        cup.draw()
        with Device(self.server.url) as organiser:
            organiser.take_up(cup.organiser_path)
            one, other = (self.id_of("events_entrant", name) for name in ("Jets", "Bears"))
            submit(organiser, f"{cup.path}desk/swap/", one=one, other=other)
            self.known["organiser_device"] = organiser.cookies["scorekeeper_device"]
        self.call(cup, "DELETE", "/entrants/Bears")
        self.settle(cup, winner=0)
        table = self.in_play(cup)["table"]
        (card,) = (each for each in self.call(cup, "GET", "")["cards"] if each["table"] == table)
        self.known |= {"card": f"/card/{card['token']}", "series": f"/m/{self.in_play(cup)['id']}/"}
        with Device(self.server.url) as player:
            submit(player, self.known["card"])
            self.known["player_device"] = player.cookies["scorekeeper_device"]

    def in_play(self, event):
        matches = self.call(event, "GET", "")["rounds"][-1]["matches"]
        return next(each for each in matches if each["status"] == "playing")

    def settle(self, event, winner):
        path = f"/api/matches/{self.in_play(event)['id']}/result"
        self.server.http.put(path, json={"winner": winner}, headers=event.headers).raise_for_status()

    def run_open_play(self):
        """It is closed, or it would read differently once its time was up."""
        evening = self.event("open-play", {"format": "open_play", "minutes": 60}, tables=1)
        first = evening.draw()
        self.call(evening, "POST", "/entrants", {"name": "Late", "players": ["Eve", "Fay"]})
        evening.settle(first)
        self.call(evening, "PATCH", "/entrants/Owls", {"paused": True})
        self.settle(evening, winner=1)
        self.call(evening, "POST", "/close")

    def watch(self):
        with Device(self.server.url, headers={"Accept": "text/html"}) as watcher:
            watcher.get(self.table)
            watcher.open_form(f"{self.table}me/")
            submit(watcher, f"{self.table}me/", name="Zoë")
            submit(watcher, "/language/", language="es")
            names = ("scorekeeper_remembered", "scorekeeper_language")
            self.known["watcher_cookies"] = {name: watcher.cookies[name] for name in names}

    def join(self, phone):
        match = self.server.new_match(self.token, first_dealer=3, rules={"target": 70})
        phone.open("/")
        eventually(lambda: phone.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        phone.join(match.scorer_path).open(match.path).with_prices().with_offline_copy()
        cookies = {each["name"]: each["value"] for each in phone.page.context.cookies()}
        self.known |= {"in_play": match.path, "phone_device": cookies["scorekeeper_device"]}

    def answers(self):
        events = [self.known[name] for name in EVENTS]
        standings = (f"{self.table}standings.json?{each}" for each in ("game=spades&season=1", "game=wizard"))
        paths = [*map(in_the_api, [self.corrected.path, *events]), *standings]
        return {path: self.server.http.get(path).raise_for_status().json() for path in paths}


def play_with_no_server(phone):
    """Returns what then waits in its storage."""
    phone.keys(4, 3, 3, 2, 8, 5)
    phone.ready().press("Rematch")
    phone.reckons(0, 0)
    phone.keys(4, 3, 3, 2, 7, 7)
    expect(phone.question).to_have_text("One too many: whose?")
    page = phone.open("/").page
    page.get_by_label("Game").select_option("Wizard")
    page.get_by_label("Players").select_option("3")
    for seat, name in enumerate(["Ann", "Bob", "Zoë"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.press("Start the match")
    phone.keys(1, 1, 0, 1, 0, 0)
    phone.reckons(20, 30, -10)
    return dict(sorted(page.evaluate("({ ...localStorage })").items()))


def stored_by(server, phone):
    """Each file's bytes, by its name."""
    made = Installation(server)
    made.play()
    made.keep_the_group()
    made.bring_in()
    made.run_a_league()
    made.run_a_cup()
    made.run_open_play()
    made.watch()
    made.join(phone)
    pages = {"history": made.table} | {name: made.known[name] for name in EVENTS}
    files = {f"{name}.json": server.http.get(f"{page}export.json").content for name, page in pages.items()}
    values = {"answers": made.answers()}
    server.interrupt()
    values["phone"] = play_with_no_server(phone)
    values["links"] = made.known | {"secret_key": (server.data_dir / SECRET_KEY_FILE).read_text().strip()}
    for name, value in values.items():
        files[f"{name}.json"] = f"{json.dumps(value, ensure_ascii=False, indent=1)}\n".encode()
    server.run("backup", backup := server.data_dir.with_name("installation.backup")).check_returncode()
    with closing(sqlite3.connect(server.data_dir / DATABASE_FILE)) as database:
        dump = "".join(f"{line}\n" for line in database.iterdump())
    return files | {"database.sql": dump.encode(), backup.name: backup.read_bytes()}


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    if (folder := Release(version.split(".")[0]).folder).exists():
        raise SystemExit(f"{folder.name} is there already. If it has not been released, remove it first.")
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        files = stored_by(server, Phone(browser.new_context(viewport=SMALL_PHONE).new_page(), server.url))
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)

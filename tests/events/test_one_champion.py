"""Random evenings of two stages. After each mishap, every screen and file must tell the same story."""

import csv
import io
import json
from collections import Counter
from random import Random

import pytest
from openpyxl import load_workbook

from scorekeeper.server import limits
from tests.events.halls import Hall, lone, pairs
from tests.play.phones import Phone, Played, call, content_of

SPADES = {"rules": {"target": 100}}
NINES = {"game": "nines", "rules": {"hand_limit": 2}}
PLANS = {
    "swiss and knockout": (
        {"format": "swiss", "rounds": 2},
        {"format": "knockout", "entrants": 4},
        pairs(7),
        SPADES,
    ),
    "round robin and double knockout": (
        {"format": "round_robin"},
        {"format": "double_knockout", "entrants": 3},
        pairs(4),
        SPADES,
    ),
    "swiss and round robin": (
        {"format": "swiss", "rounds": 1},
        {"format": "round_robin", "entrants": 3},
        pairs(6),
        SPADES,
    ),
    "pools on few tables, and series": (
        {"format": "round_robin", "groups": 2},
        {"format": "knockout", "entrants": 4, "best_of": 3, "third_place": True},
        pairs(7),
        {**SPADES, "tables": 2},
    ),
    "open play and a knockout": (
        {"format": "open_play", "minutes": 60},
        {"format": "knockout", "entrants": 3},
        pairs(7),
        {**SPADES, "tables": 2},
    ),
    "a league and its play-offs": (
        {"format": "league"},
        {"format": "knockout", "entrants": 3},
        pairs(5),
        SPADES,
    ),
    "spades mixers": (
        {"format": "mixer", "rounds": 2},
        {"format": "mixer", "rounds": 1, "entrants": 4},
        lone(9),
        SPADES,
    ),
    "nines and its final": (
        {"format": "mixer", "rounds": 2},
        {"format": "mixer", "rounds": 1, "entrants": 3},
        lone(8),
        NINES,
    ),
}
SEEDS, STEPS = range(2), 30


class Night:
    def __init__(self, plan, seed):
        *stages, entrants, fields = PLANS[plan]
        self.hall, self.lots = Hall(*stages, entrants=entrants, **fields).draw(), Random(f"{plan} {seed}")
        self.organiser, self.event = self.hall.organiser(), self.hall.read()

    def step(self):
        moves = {self.go_on: 5, self.play: 3, self.correct: 3, self.rule: 2, self.withdraw: 3}
        moves |= {self.bring_back: 3, self.take_back: 1, self.swap: 1}
        if self.event["status"] == "finished":
            moves[self.unwind] = 30
        has_matches = self.event["rounds"] and all(each["matches"] for each in self.event["rounds"])
        (move,) = self.lots.choices(list(moves), moves.values()) if has_matches else [self.go_on]
        move()
        self.event = self.hall.read()

    def any_match(self, rounds=0):
        number = self.lots.choice(range(1, len(self.event["rounds"]) + 1)[-rounds:])
        return number, self.lots.choice(self.event["rounds"][number - 1]["matches"])

    def settle(self, drawn):
        totals = self.lots.sample(range(10, 99), len(drawn["sides"]))
        return call("PUT", f"/api/matches/{drawn['id']}/result", {"totals": totals}, self.hall.token)

    def go_on(self):
        waiting = [
            drawn
            for each in self.event["rounds"]
            for drawn in each["matches"]
            if drawn["status"] == "playing"
        ]
        for drawn in waiting:
            assert self.settle(drawn).status_code in (200, 409)
        if self.event["stages"][0]["format"] == "open_play" and self.lots.random() < 0.3:
            self.hall.call("POST", "/close")
        if not waiting or self.lots.random() < 0.6:
            self.hall.call("POST", "/rounds")

    def unwind(self):
        for drawn in reversed(self.event["rounds"][-1]["matches"]):
            self.hall.rule("clear", drawn["id"])

    def play(self):
        match = Played(self.any_match(1)[1]["id"])
        hands, seats = (read := match.read())["hands"], len(read["players"])
        out = hands[-1].get("out", []) if hands else []
        taker = self.lots.choice([seat for seat in range(seats) if seat not in out])
        cells = [None if seat in out else read["rules"]["cards"] * (seat == taker) for seat in range(seats)]
        number = len(hands) + (not hands or bool(hands[-1]["score"]))
        match.put(
            number,
            {"bids": [each if each != 0 else 1 for each in cells], "tricks": cells, "out": out or None},
            token=self.hall.token,
        )

    def correct(self):
        assert self.settle(self.any_match()[1]).status_code in (200, 409)

    def rule(self):
        number, drawn = self.any_match()
        self.hall.rule(self.lots.choice(["call", "abandon", "reopen", "clear"]), drawn["id"], number)

    def withdraw(self):
        seated = names_in(self.any_match(self.lots.choice([0, 1, 1]))[1])
        for name in self.lots.sample(seated, self.lots.choice([1, 1, 2])):
            was_here = {"name": name, "withdrawn": False}.items()
            is_new = any(was_here <= each.items() for each in self.event["entrants"])
            answer = self.hall.withdraw(name)
            assert answer.status_code in (200, 409)
            for drawn in (drawn for each in answer.json().get("rounds", ()) for drawn in each["matches"]):
                is_open = is_new and drawn["status"] == "playing" and name in names_in(drawn)
                assert name in drawn["forfeited"] or not is_open

    def bring_back(self):
        for each in self.event["entrants"]:
            if each["withdrawn"] and self.lots.random() < 0.7:
                self.hall.bring_back(each["name"])

    def take_back(self):
        assert self.hall.call("DELETE", f"/rounds/{len(self.event['rounds'])}").status_code in (200, 409)

    def swap(self):
        self.hall.swap(
            *self.lots.sample(
                [name for each in self.event["rounds"][-1]["matches"] for name in names_in(each)], 2
            )
        )

    def file(self, suffix):
        return content_of(Phone().client.get(f"{self.hall.path}export.{suffix}"))


def names_in(drawn):
    return [name for side in drawn["sides"] for name in side]


def results_of(drawn):
    if drawn["status"] == "playing":
        return {}
    results = [each or "lost" for side in drawn["results"] or () for each in side]
    return dict(zip(names_in(drawn), results or ["lost"] * len(names_in(drawn)), strict=True))


def starred(page, kind):
    """For each table on the page, the side that has the star."""
    tables = [each for each in page.root.all("ul") if kind in each.attrs.get("class", "")]
    lines = [
        [each for each in table.all("p", "span") if "has-won" in each.attrs.get("class", "")]
        for part in tables
        for table in part.all("li")
    ]
    return [each[0].all("span")[0].text if each else None for each in lines]


def check_the_matches(night, filed):
    event, players = night.event, {each["name"]: each["players"] for each in night.event["entrants"]}
    drawn = [match for each in event["rounds"] for match in each["matches"]]
    for match, written in zip(drawn, filed["matches"], strict=True):
        assert all(match[field] == written["score"][field] for field in ("status", "winner", "places"))
        leavers = {written["players"][seat] for seat in written.get("forfeited", ())}
        assert leavers == {player for name in match["forfeited"] for player in players[name]}
        assert all(results_of(match).get(name, "lost") == "lost" for name in match["forfeited"])
    for match in event["rounds"][-1]["matches"]:
        keypad = night.organiser.get(f"/m/{match['id']}/")
        cards = [each for each in keypad.root.all("li") if "side-" in each.attrs.get("class", "")]
        stars = [side for side, each in enumerate(cards) if "★" in each.text]
        assert stars == [match["winner"]] * (match["winner"] is not None)


def check_the_screens(night):
    event, path = night.event, night.hall.path
    last = event["rounds"][-1]["matches"]
    winners = [None if each["winner"] is None else " & ".join(each["sides"][each["winner"]]) for each in last]
    desk, page, projector = (night.organiser.get(path + each) for each in ("desk/", "", "projector/"))
    assert starred(desk, "tiles") == starred(page, "tiles")
    if "tables" in event or "date" in event["rounds"][-1]:  # They show what is on now, and not one round.
        assert all(
            desk.text.count(name)
            for each in last
            if each["table"] and each["status"] == "playing"
            for name in names_in(each)
        )
    else:
        assert starred(desk, "tiles") == winners
        assert event["status"] != "playing" or starred(projector, "tables") == winners
    won_by = f"Won by {event['winner']}" if event["winner"] else "Won by"
    assert (won_by in desk.text, won_by in page.text) == (bool(event["winner"]),) * 2
    champions = [each.text for each in projector.root.all("p") if each.attrs.get("class") == "who"]
    assert champions == [event["winner"]] * bool(event["winner"])


def check_the_standings(night):
    event, book = night.event, load_workbook(io.BytesIO(night.file("xlsx")))
    told = [(each["place"], each["name"], each["won"]) for each in event["standings"]]
    rows = csv.DictReader(io.StringIO(night.file("csv").decode("utf-8-sig")))
    assert told == [(int(each["place"]), each["name"], int(each["won"])) for each in rows]
    assert told == [(row[0], row[1], row[4]) for row in list(book["Standings"].values)[1:]]
    wins = Counter(
        name
        for each in event["rounds"]
        for match in each["matches"]
        for name, result in results_of(match).items()
        if result == "won"
    )
    first_players = {each["players"][0]: each["name"] for each in event["entrants"]}
    assert wins == Counter(
        first_players[row[3]]
        for row in book["Players"].values
        if row[-2] == "won" and row[3] in first_players
    )
    assert wins == Counter(
        name for row in book["Rounds"].values if row[5] == "won" for name in row[3].split(" & ")
    )
    history = (
        Phone().client.get(f"{night.hall.event.table.get_absolute_url()}standings.json").json()["players"]
    )
    assert wins == Counter(
        {first_players[each["name"]]: each["won"] for each in history if each["name"] in first_players}
    )
    if all(
        each["format"] not in ("round_robin", "league") for each in event["stages"]
    ):  # There a leaver's matches may not count.
        assert wins == Counter({name: won for _, name, won in told})
    assert event["winner"] in (None, told[0][1])


def check_the_draws(night, filed):
    event, left = night.event, {each["name"]: each.get("withdrew", 99) for each in filed["event"]["entrants"]}
    for number, each in enumerate(event["rounds"], 1):
        assert each["matches"] or event["stages"][each["stage"]]["format"] == "open_play"
        for match in each["matches"]:
            assert all(left[name] >= number for name in names_in(match))
    seated = [
        each for each in event["rounds"][-1]["matches"] if each["table"] and each["status"] == "playing"
    ]
    for taken in ([each["table"] for each in seated], [name for each in seated for name in names_in(each)]):
        assert len(set(taken)) == len(taken)
    first, second = ([each for each in event["rounds"] if each["stage"] == stage] for stage in (0, 1))
    if second and all(match["status"] != "playing" for each in first for match in each["matches"]):
        playing = {*second[0]["byes"], *(name for match in second[0]["matches"] for name in names_in(match))}
        best = [each["name"] for each in event["first_stage"] if left[each["name"]] > len(first)]
        is_flagged = "seeds no longer match" in night.organiser.get(night.hall.desk).text
        pool_of = {each["name"]: each.get("group") for each in event["first_stage"]}
        from_each = event["stages"][1]["entrants"] // event["stages"][0].get("groups", 1)
        due = {
            name
            for pool in pool_of.values()
            for name in [one for one in best if pool_of[one] == pool][:from_each]
        }
        assert is_flagged or playing == due
        assert not is_flagged or any(
            each["hands"] or "result" in each or "ended" in each
            for each in filed["matches"][-sum(len(each["matches"]) for each in second) :]
        )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("plan", PLANS)
def test_the_desk_the_keypad_the_projector_the_api_and_the_exports_agree(plan, seed, monkeypatch):
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *_: None)
    night = Night(plan, seed)
    for _ in range(STEPS):
        night.step()
        if night.event["rounds"]:
            filed = json.loads(night.file("json"))
            check_the_matches(night, filed)
            check_the_screens(night)
            check_the_standings(night)
            check_the_draws(night, filed)
    copy = call("POST", "/api/events", json.loads(night.file("json"))).json()["id"]
    assert call("GET", f"/api/events/{copy}").json()["standings"] == night.event["standings"]

"""Wizard, Pocha and the like count with the game whose rules score them, and can be read alone."""

import json

import pytest

from scorekeeper.rules.games import GAMES
from tests.statistics.figures import add, result

THREE = ("Ann", "Bob", "Cat")


def won(preset, winner, hour):
    rules = next(each for each in GAMES["nines"].presets if each.slug == preset).rules(3)
    written = GAMES["nines"].of(3, rules).written()
    return {**result(*THREE, game="nines", at=f"2024-03-01T{hour}:00Z", winner=winner), "rules": written}


def wins(phone, table, query):
    players = phone.get(f"/t/{table.link}/standings.json?{query}").response.json()["players"]
    return {each["name"]: each["won"] for each in players if each["won"]}


def tabs(page):
    (nav,) = page.root.all("nav", **{"class": "tabs"})
    return [each.text + "*" * ("aria-current" in each.attrs) for each in nav.all("a")]


@pytest.fixture
def table(match):
    add(match.table, won("nines", 0, 19), won("wizard", 1, 20), won("wizard", 1, 21), won("oh-hell", 2, 22))
    return match.table


def test_standings_for_one_of_them_alone(phone, table):
    assert wins(phone, table, "game=wizard") == {"Bob": 2}
    assert wins(phone, table, "game=oh-hell") == {"Cat": 1}
    assert wins(phone, table, "game=pocha") == {}
    assert wins(phone, table, "game=nines") == wins(phone, table, "") == {"Ann": 1, "Bob": 2, "Cat": 1}


def test_the_page_offers_those_that_have_been_played(phone, table):
    assert tabs(phone.get(f"/t/{table.link}/statistics/")) == ["Nines", "Oh Hell*", "Wizard"]
    whole = phone.get(f"/t/{table.link}/statistics/?game=nines")
    assert "From 4 finished matches · Oh Hell and Wizard included" in whole.text


def test_a_group_that_plays_only_wizard_never_meets_nines(phone, match):
    add(match.table, won("wizard", 1, 20))
    assert tabs(phone.get(f"{match.table_path}statistics/")) == ["Wizard*"]
    assert "Nines" not in phone.get(f"{match.table_path}recap/").response.text.partition("<main")[2]


def test_the_history_and_its_export_can_be_read_for_one(phone, table):
    exported = json.loads(phone.get(f"/t/{table.link}/export.json?game=wizard").response.getvalue())
    assert [each["rules"]["deck"] for each in exported["matches"]] == [60, 60]
    listed = phone.get(f"/t/{table.link}/?game=wizard").text
    assert (listed.count("Bob wins"), listed.count("Ann wins")) == (2, 0)

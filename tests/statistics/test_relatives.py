"""Wizard, Pocha and the like count with the game whose rules score them, and can be read alone."""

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


def test_standings_for_one_of_them_alone(viewer, table):
    assert wins(viewer, table, "game=wizard") == {"Bob": 2}
    assert wins(viewer, table, "game=oh-hell") == {"Cat": 1}
    assert wins(viewer, table, "game=pocha") == {}
    assert wins(viewer, table, "game=nines") == wins(viewer, table, "") == {"Ann": 1, "Bob": 2, "Cat": 1}


def test_the_page_offers_those_that_have_been_played(viewer, table):
    assert tabs(viewer.get(f"/t/{table.link}/statistics/")) == ["Spades", "Nines", "Oh Hell*", "Wizard"]
    whole = viewer.get(f"/t/{table.link}/statistics/?game=nines")
    assert "From 4 finished matches · Oh Hell and Wizard included" in whole.text


def test_a_group_that_plays_only_wizard_never_meets_nines(viewer, match):
    add(match.table, won("wizard", 1, 20))
    assert tabs(viewer.get(f"{match.table_path}statistics/")) == ["Spades", "Wizard*"]
    assert "Nines" not in viewer.get(f"{match.table_path}recap/").response.text.partition("<main")[2]


def test_the_history_and_its_export_can_be_read_for_one(viewer, table):
    exported = viewer.get(f"/t/{table.link}/export.json?game=wizard").response
    assert exported.getvalue().count(b'"deck": 60') + exported.getvalue().count(b'"deck":60') == 0

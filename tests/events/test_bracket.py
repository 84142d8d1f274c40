"""The bracket on an event's page and among its results."""

import pytest

from tests.events.halls import KNOCKOUT, Hall
from tests.play.phones import Phone


def columns(hall, tail=""):
    (bracket,) = Phone().get(hall.path + tail).root.all(id="bracket")
    found = (each for each in bracket.all("div") if each.attrs.get("class", "").startswith("fed-by"))
    return {each.all("h3")[0].text: each for each in found}


def ties(column):
    return [each.text for each in column.all("li")]


@pytest.mark.parametrize("tail", ["", "results/"])
def test_it_shows_byes_totals_winners_tables_and_who_is_awaited(tail):
    hall = Hall(KNOCKOUT, entrants=6).draw()
    hall.settle(1, -20, 510)
    shown = columns(hall, tail)
    assert ties(shown["Quarter-finals"]) == [
        "1 Sharks ★ Bye",
        "2 Bears −20 Crows ★ 510",
        "3 Jets ★ Bye",
        "4 Table 2 Owls Deer",
    ]
    assert ties(shown["Semi-finals"]) == ["1 Sharks Crows", "2 Jets Winner of quarter-final 4"]


def test_lines_join_each_column_to_the_one_that_feeds_it():
    shown = columns(Hall({"format": "double_knockout"}, entrants=8).draw())
    assert {name: int(each.attrs["class"][-1]) for name, each in shown.items()} == {
        "Winners’ round 1": 0,
        "Winners’ round 2": 2,
        "Winners’ final": 2,
        "Final": 1,
        "Final, replayed if need be": 1,
        "Losers’ round 1": 0,
        "Losers’ round 2": 1,
        "Losers’ round 3": 2,
        "Losers’ final": 1,
    }


def test_a_league_has_none():
    assert not Phone().get(Hall().draw().path).root.all(id="bracket")

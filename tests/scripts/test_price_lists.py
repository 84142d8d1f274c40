"""What a phone looks up with no server is what the server's replay gives."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scorekeeper.formats.text import verdict
from scorekeeper.play.boards.price_lists import price_list
from scorekeeper.rules import seating
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import total
from scorekeeper.rules.nines import Nines
from scorekeeper.rules.options import ListOption
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from scorekeeper.server import languages
from scorekeeper.tables.writes import hand_keys
from tests.rules.sheets import hand, nines, play, spades
from tests.scripts.test_agreement import state_of
from tests.strategies import matches, rules, seeded

UNENDING = rules([Spades], target=None, floor=None, boston=50)
EVERY_KIND_OF_HAND = {
    Spades: (
        *("4 3 3 2 / 4 3 3 3", "4 2 4 1 / 2 5 3 3", "5 1 5 1 / 7 0 6 0", "nil 4 5 nil / 0 6 5 2"),
        *("nil 3 6 nil / 1 8 4 0", "nil 5 nil 5 / 0 7 0 6", "blind_nil 4 3 4 / 0 4 5 4"),
        hand("1 1 1 1 / 2 1 0 0", cards=3),
        hand("4 3 3 2 / 4 3 3 3", renege=0),
        hand("4 3 3 2 / 4 3 3 3", docked=(2, 0)),
    ),
    Nines: (
        "0 3 2 5 / 0 3 4 2",
        "0 9 1 1 / 1 8 0 0",
        "9 0 0 2 / 9 0 0 0",
        hand("1 1 0 1 / 1 0 0 0", cards=1),
    ),
}


def reckoned(js, sheet):
    state = state_of(sheet)
    deals = js("keypad/hands", "dealsOf", state, state["hands"])
    return js("offline/reckoning", "reckon", state, json.loads(price_list(sheet.match.rules).text), deals)


def is_beyond_the_list(row, cards):
    return max(total([cell]) for cell in row.deal.hand.bids) > cards or total(row.deal.hand.tricks) > cards


@seeded(400)
@given(match=st.one_of(matches(most_hands=6), matches(UNENDING)))
@example(match=spades("7 1 & & / 13 0 & &", boston="wins", totals=(0, 400)).match)
@example(match=spades("7 6 & & / 7 6 & &", prices=[{"from": 6, "to": 7, "made": "wins"}]).match)
@example(match=spades("nil 4 nil 4 / 1 6 0 6", double_nil=300, failed_nil="helps").match)
@example(match=spades(hand("nil 4 nil 4 / 1 6 0 6", docked=(3, 3)), docked_tricks="given").match)
@example(
    match=replace(
        nines(hand("4 1 . / 4 5 .", out=(2,)), totals=(0, 5, 40), hand_limit=1).match, forfeited=(2,)
    )
)
def test_the_look_up_equals_the_replay(js, match):
    assert_looked_up_as_replayed(js, match)


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in EVERY_KIND_OF_HAND for name in game.options()]
)
def test_the_list_carries_each_option(js, game, name):
    """Matches drawn at random seldom bring one option together with the hand that it scores."""
    option, unending = game.options()[name], dict.fromkeys({"target", "floor"} & set(game.options()))
    numbers = {min(max(number, option.span[0]), option.span[1]) for number in (3, 9)} if option.span else ()
    for value in (*option.choices, *numbers):
        chosen = {name: (value,) if isinstance(option, ListOption) else value}
        allowed = []
        for each in EVERY_KIND_OF_HAND[game]:
            with suppress(RuleError):
                allowed = play(game, *allowed, each, **unending | chosen).match.hands
        assert allowed
        assert_looked_up_as_replayed(js, play(game, *allowed, **unending | chosen).match)


def assert_looked_up_as_replayed(js, match):
    sheet = replay(hand_keys.all_keyed(replace(match, ended=None, conceded_by=None)))
    found, rows = reckoned(js, sheet), [row for row in sheet.rows if row.is_complete]
    if found["unpriced"]:
        assert is_beyond_the_list(rows[len(found["rows"])], match.rules.cards)
        rows = rows[: len(found["rows"])]
    assert [
        (row["totals"], [(each["points"], each["bags"], each["sandbags"]) for each in row["scores"]])
        for row in found["rows"]
    ] == [
        (list(row.after.totals), [(each.points, each.bags, each.sandbags) for each in row.scores])
        for row in rows
    ]
    if not found["unpriced"]:
        with languages.saying(match.rules.trick_word):
            reason = str(sheet.outcome.reason)
        outcome = {"winner": sheet.outcome.winner, "verdict": verdict(sheet), "reason": reason}
        assert found["outcome"] == (outcome if sheet.outcome.is_over else None)
        assert found.get("mayBidBlind") == match.rules.keypad(sheet.current).get("mayBidBlind")


def test_a_price_that_the_list_lacks_is_never_guessed(js):
    found = reckoned(
        js,
        replay(hand_keys.all_keyed(spades("4 3 3 2 / 8 5 & &", hand("9 1 9 1 / 18 2 & &", cards=20)).match)),
    )
    assert (found["unpriced"], found["totals"], found["outcome"]) == (2, [71, 50], None)


@pytest.mark.parametrize("swap", [False, True])
@seeded(40)
@given(data=st.data())
def test_a_rematch_is_seated_as_the_server_would_seat_it(js, swap, data):
    match = data.draw(matches(rules([Spades], [4, 6], partners=True) if swap else rules()))
    names = ("Us", *[""] * (len(match.rules.sides) - 1))
    sheet = replay(
        hand_keys.all_keyed(
            replace(match, players=tuple(data.draw(st.permutations(match.players))), side_names=names)
        )
    )
    wanted = seating.with_partners_swapped(seating.rematch(sheet)) if swap else seating.rematch(sheet)
    state = state_of(sheet)
    assert js("offline/next-match", "rematchOf", state, state["hands"][: len(sheet.counted)], swap) == {
        "players": list(wanted.players),
        "first_dealer": wanted.first_dealer,
        "side_names": list(wanted.side_names),
    }


def test_a_made_blind_nil_is_marked_as_one(js):
    sheet = replay(hand_keys.all_keyed(spades("blind_nil nil 4 4 / 0 0 7 6").match))
    (row,) = reckoned(js, sheet)["rows"]
    assert [[mark["words"] for mark in each["marks"]] for each in row["scores"]] == [["blind nil"], ["nil"]]

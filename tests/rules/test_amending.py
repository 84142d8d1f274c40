"""Putting a match right, and playing on."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from scorekeeper.rules.amending import with_rules, with_start
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import Adjustment
from scorekeeper.rules.match import Start
from scorekeeper.rules.playing_on import unstopped, ways_to_play_on
from scorekeeper.rules.replay import replay
from scorekeeper.rules.seating import rearranged
from tests.rules.sheets import hand, nines, spades
from tests.strategies import matches, seeded

MADE, SET = "4 3 3 2 / 8 5 & &", "7 3 6 2 / 8 5 & &"  # 71 and 50; then -130 and 50.


def cards(match):
    sheet = replay(match)
    return [*(row.deal.cards for row in sheet.rows if row.is_complete), sheet.current.cards]


def test_fewer_cards_apply_from_the_hand_being_bid():
    match = nines("3 3 3 / 3 3 3", "1 . .").match
    assert cards(with_rules(match, {"cards": 8})) == [9, 8]
    assert with_rules(with_rules(match, {"cards": 8}), {"cards": 9}) == match


def test_a_hand_that_is_being_counted_keeps_its_cards():
    assert cards(with_rules(nines("3 3 3 / 9 . .").match, {"cards": 8})) == [9]


def test_hands_keep_their_cards_when_more_turn_out_to_have_been_on_paper():
    match = nines("3 3 3 / 3 3 3", sequence="down").match
    assert cards(with_start(match, Start(hands=2))) == [9, 6]


def test_a_pairs_fine_cannot_become_one_players():
    match = spades(hand("4 3 3 3 / 4 3 3 3", adjustments=(Adjustment(0, -10),))).match
    with pytest.raises(RuleError, match="would land on someone else"):
        with_rules(match, {"partners": False})


@pytest.mark.parametrize(
    ("sheet", "ways"),
    [
        (spades(MADE, totals=(450, 0)), ["to 600", "to 800"]),
        (spades(SET, totals=(-100, 0)), ["with the floor at −300", "with the floor at −500"]),
        (spades(MADE, hand_limit=1), ["for 1 more hand", "for 3 more hands"]),
        (spades(SET, sets_to_lose=1), ["with no limit on sets"]),
        (spades("7 1 6 1 / 13 0 & &", boston="wins"), ["without a Boston winning"]),
        (
            spades(MADE, totals=(450, 0), hand_limit=1),
            ["to 600 and for 1 more hand", "to 800 and for 3 more hands"],
        ),
        (
            nines("2 1 / 2 0", "1 1 / 1 0", cards=2, sequence="down"),
            ["for 1 more hand of 2", "for 3 more hands of 2"],
        ),
        (nines("3 1 1 / 3 3 3", totals=(40, 0, 0)), ["to 60", "to 80"]),
        (spades(hand(MADE, last=True)), ["past time"]),
        (spades(SET, sets_to_lose=1, sets_in_all=1), ["with no limit on sets"]),
        (spades(MADE, prices=[{"from": 7, "made": "wins"}]), ["without a bid winning"]),
        (spades(MADE), []),
        (spades(MADE, ended="called"), []),
    ],
    ids=lambda value: value[0] if value and isinstance(value, list) else "",
)
def test_play_on_offers_what_would_reopen_this_match(sheet, ways):
    assert [str(way.words).removeprefix("Play on ") for way in ways_to_play_on(sheet.match)] == ways


@seeded(150)
@given(matches())
def test_every_way_to_play_on_reopens_the_match_and_changes_no_score(match):
    before = replay(match)
    assume(before.outcome.is_over and not match.ended)
    ways = ways_to_play_on(match)
    assert ways
    for way in ways:
        after = replay(with_rules(unstopped(match), way.changes))
        assert (after.outcome.is_over, after.is_due) == (False, False)
        assert [row.after for row in after.counted[: len(before.counted)]] == [
            row.after for row in before.counted
        ]


@seeded()
@given(matches(), st.data())
def test_each_player_takes_their_score_to_their_new_seat(match, data):
    def totals(each):
        standing = replay(each).standing
        return {name: standing.totals[each.rules.side_of(seat)] for seat, name in enumerate(each.players)}

    sides = data.draw(st.permutations(match.rules.sides))
    order = [seat for seats in zip(*sides, strict=True) for seat in seats]
    assert totals(rearranged(match, order)) == totals(match)


def test_pairs_can_be_split_only_while_every_number_is_one_players():
    assert (
        replay(rearranged(spades("4 3 3 3 / 4 3 3 3").match, [0, 2, 1, 3])).match.names_of_sides[0]
        == "Ann & Bob"
    )
    with pytest.raises(RuleError, match="would split a pair"):
        rearranged(spades(MADE).match, [0, 2, 1, 3])


def test_only_a_seat_that_never_played_can_go():
    match = nines(hand("4 . 3 / 4 . 5", out=(1,)), first_dealer=1).match
    assert replay(rearranged(match, [0, 2])).standing.totals == (14, 0)
    with pytest.raises(RuleError, match="Cat has played"):
        rearranged(match, [0, 1])

"""To work with no server, the keypad repeats some of the server's logic. These hold the two together."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from scorekeeper.formats.reader import read_hand
from scorekeeper.formats.writer import hand_json
from scorekeeper.play.boards.keypad_state import hand_text, state_text
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.hand import DETAILS, Hand
from scorekeeper.rules.match import Match
from scorekeeper.rules.merge import merge
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from scorekeeper.tables.writes import hand_keys
from tests.rules.sheets import NAMES, spades
from tests.strategies import hands, matches, rules, seeded

HANDS = "keypad/hands"


def state_of(sheet, deleted_keys=()):
    stored = SimpleNamespace(handle="", version=1, next_match_state="", deleted_keys=deleted_keys)
    return json.loads(state_text(stored, sheet, map(hand_text, sheet.rows)))


def current_deal(js, sheet):
    state = state_of(sheet)
    return state, js(HANDS, "dealsOf", state, state["hands"])[-1]


def with_blanks(draw, hand):
    def some(cells):
        return (
            tuple(None if draw(st.booleans()) else cell for cell in cells) if draw(st.booleans()) else cells
        )

    tricks = (None,) * len(hand.tricks) if draw(st.booleans()) else some(hand.tricks)
    return replace(hand, bids=some(hand.bids), tricks=tricks, key="h1")


def test_both_know_the_same_fields_of_a_hand(js):
    assert js(HANDS, "FIELDS") == list(DETAILS)


@seeded()
@given(match=matches(), deleted=st.lists(st.sampled_from(["h7", "h9", "iabc"]), unique=True))
def test_both_give_each_hand_the_same_key_dealer_cards_and_order(js, match, deleted):
    sheet = replay(hand_keys.all_keyed(match))
    deals = [row.deal for row in sheet.rows if row.is_complete]
    deals.append(hand_keys.keyed(sheet.current, sheet.match, deleted))
    state = state_of(sheet, deleted)
    assert js(HANDS, "dealsOf", state, state["hands"]) == [
        {
            "hand": hand_json(deal.hand),
            "number": deal.number,
            "dealer": deal.dealer,
            "cards": deal.cards,
            "hasBidding": match.rules.has_bidding(deal.number),
            "mayStop": match.rules.has_bidding(deal.number)
            and match.rules.values.get("renege_tricks") is None,
            "order": deal.bidding_order,
        }
        for deal in deals
    ]


@seeded(150)
@given(rules=rules(), data=st.data())
def test_both_merge_alike(js, rules, data):
    versions = [with_blanks(data.draw, data.draw(hands(rules))) for _ in range(2)]
    stored, was, wanted = (with_blanks(data.draw, data.draw(st.sampled_from(versions))) for _ in range(3))
    merged = js(HANDS, "overlay", *map(hand_json, (stored, was, wanted)))
    assert (
        read_hand(merged, rules, NAMES[: rules.players])
        == merge(stored, was, wanted, counts_by_seat=True).hand
    )


@seeded(150)
@given(rules=rules(), surplus=st.sampled_from([0, 0, 1, -1]), data=st.data())
def test_both_agree_on_what_is_complete_and_what_can_be_stored(js, rules, surplus, data):
    hand = with_blanks(data.draw, data.draw(hands(rules)))
    if isinstance(first := hand.tricks[0], int):
        hand = replace(hand, tricks=(max(0, first + surplus), *hand.tricks[1:]))
    match = Match(rules, NAMES[: rules.players])
    _, deal = current_deal(js, replay(match))
    assert js(HANDS, "isComplete", deal, hand_json(hand)) == rules.is_complete(hand, 1)
    # The keypad asks for bids first, so it never holds every count beside a missing bid.
    assume(rules.is_complete(hand, 1) or not hand.has_all(hand.tricks))
    try:
        is_stored = bool(replay(replace(match, hands=(hand,))))
    except RuleError:
        is_stored = False
    assert js(HANDS, "fits", deal, hand_json(hand)) == is_stored


def objection_and_answer(js, sheet, number):
    state, deal = current_deal(js, sheet)
    units = js("keypad/questions", "unitsOf", state, deal, deal["hand"], "bids")
    unit = next(each for each in units if each["value"] is None)
    bid = js("keypad/keys", "valueOf", state, "bids", number)
    whose = unit["seats"][:1] if bid == "nil" else []
    answered = js("keypad/questions", "answered", state, deal["hand"], unit, bid, *whose)
    hand = read_hand(answered, sheet.match.rules, sheet.match.players)
    return js("keypad/keys", "objection", state, deal, deal["hand"], unit, bid), hand


STYLES = [rules([Spades], [4], style=style, cards=13) for style in ("whiz", "mirror", "suicide")]


@seeded(200)
@given(rules=st.one_of(rules(), rules([Spades], [4, 6]), *STYLES), data=st.data())
def test_the_keypad_objects_to_the_bids_that_the_server_warns_of(js, rules, data):
    assume(rules.has_bidding(1))
    if isinstance(rules, Spades):  # For too low a total, the keypad offers to throw the hand in.
        rules = replace(rules, min_table_bid=0)
    sheet = replay(Match(rules, NAMES[: rules.players], (Hand.blank(rules.players, key="h1"),)))
    objections = []
    while None in sheet.current.hand.bids and not sheet.rows[0].warnings:
        objection, hand = objection_and_answer(js, sheet, data.draw(st.integers(0, sheet.current.cards)))
        sheet = replay(replace(sheet.match, hands=(hand,)))
        objections.append(objection)
    # It may object early, to a bid after which the house rule can no longer be kept.
    assert any(objections) == bool(sheet.rows[0].warnings), objections


@pytest.mark.parametrize(("bid", "objection"), [(4, ""), (9, "A pair cannot take more than 13.")])
def test_a_pair_cannot_bid_9_and_9(js, bid, objection):
    sheet = replay(hand_keys.all_keyed(spades("9 2 . .", first_dealer=3).match))
    assert objection_and_answer(js, sheet, bid)[0] == objection

"""What a table rules besides bids and tricks: after the menu's two taps, one more. Each can be undone."""

import pytest

from tests.play.phones import created
from tests.scripts.keypads import Keypad

FIRST = "4 3 3 2 / 8 5 & &"


def rule(keypad, ruling, words, *details):
    choices = keypad.do(ruling, *details).now["pick"]["options"]["choices"]
    return keypad.do("choose", next(each for each in choices if each["words"] == words))


@pytest.fixture
def match(db):
    return created(FIRST, "4 3 3 2", first_dealer=3, rules={"trick_word": "books"})


@pytest.mark.parametrize(
    ("ruling", "words", "details", "totals", "label"),
    [
        ("offerDocking", "Bob & Dan −3", {"docked": (0, 3)}, [71, 50], "the docking"),
        ("offerRenege", "Bob & Dan: play it out", {"renege": 1, "plays_on": True}, [71, 50], "the renege"),
        ("offerRenege", "Bob & Dan: score it now", {"renege": 1}, [141, 0], "the renege"),
        ("offerTime", "This hand is the last", {"last": True}, [71, 50], "calling time"),
    ],
)
def test_a_ruling_and_its_undoing(js, match, ruling, words, details, totals, label):
    keypad, before = Keypad(js, match), match.match
    rule(keypad, ruling, words)
    assert (match.match.hands[1].details(), match.row.summary["totals"]) == (details, totals)
    assert keypad.now["lastChange"]["label"] == label
    keypad.do("back")
    assert match.match == before


def test_the_hand_before_can_be_the_last(js, match):
    keypad = rule(Keypad(js, match), "offerTime", "Hand 1 was the last")
    assert (match.row.status, match.row.corrected_keys, keypad.now["isEnded"]) == ("won", [], True)
    assert keypad.do("back").now["isEnded"] is False


@pytest.mark.parametrize("is_call_sent", [False, True])
def test_a_waiting_fine_moves_with_the_call_of_time_as_it_will_on_the_server(js, match, is_call_sent):
    keypad = rule(Keypad(js, match), "offerPoints", "Ann & Cat", {"points": "-50", "note": "talk"})
    fine = {"side": 0, "points": -50, "note": "talk"}

    def fines():
        return [deal["hand"].get("adjustments") for deal in keypad.now["deals"]]

    keypad.is_online = is_call_sent
    rule(keypad, "offerTime", "Hand 1 was the last")
    assert fines() == [[fine], None]
    if not is_call_sent:
        (call,) = keypad.waiting
        keypad.undoable.append({"id": call["id"], "label": "", "before": call["was"], "after": call["hand"]})
    keypad.is_online = False
    keypad.do("back")
    assert fines() == [None, [fine]]
    keypad.send()
    assert fines() == [None, [fine]]


def test_throwing_a_hand_in_says_that_its_renege_goes_with_it(js, match):
    keypad = rule(Keypad(js, match), "offerRenege", "Bob & Dan: play it out").do("throwIn")
    assert (keypad.hint, match.match.hands[1].renege) == ("Thrown in, with its renege. Bob deals", None)
    assert keypad.do("back").match.match.hands[1].renege == 1


def test_the_keypad_asks_once_when_time_is_up_and_takes_no_tap_that_was_on_its_way(js, match):
    keypad, other = Keypad(js, match).do("timeIsUp"), Keypad(js, match).do("timeIsUp")
    assert rule(keypad, "timeIsUp", "This hand is the last").asks == "Time: which hand is last?"
    rule(keypad.hear(), "offerTime", "This hand is the last")
    assert other.hear().do("timeIsUp").asks == "Bob & Dan took"


def test_a_fine_is_given_again(js, match):
    rule(Keypad(js, match), "offerPoints", "Ann & Cat", {"points": "-50", "note": "misdeal"})
    assert match.match.hands[1].adjustment_for(0) == -50


def test_bids_that_come_to_too_few_can_be_thrown_in(js, db):
    fined = {"adjustments": [{"side": 0, "points": -10}]}
    match = created(fined, first_dealer=3, rules={"min_table_bid": 11, "barred_bids": [9]})
    keypad = Keypad(js, match).keys(4, 3, 5)
    assert keypad.hint == "Nobody may bid 9. Tap 5 again to overrule."
    assert keypad.keys(1, 2).hint == "The bids come to 10, not 11. Throw it in, or play on."
    keypad.do("throwIn")
    assert (match.lines, match.match.hands[0].adjustment_for(0), keypad.asks) == (
        [". . . ."],
        -10,
        "Bob bids",
    )
    assert (keypad.do("back").asks, match.lines) == ("Ann & Cat took", ["4 3 1 2"])


def test_the_keypad_says_books(js, match):
    assert Keypad(js, match).hint == "Hand 2 · 13 books left"


def test_penalties_add_to_those_given_while_the_choices_were_open(js, match):
    fine = {"points": "-50", "note": "misdeal"}
    for ruling, mine, theirs, details in [
        ("offerDocking", "Ann & Cat −2", "Bob & Dan −1", []),
        ("offerPoints", "Ann & Cat", "Bob & Dan", [fine]),
    ]:
        keypad = Keypad(js, match).do(ruling, *details)
        rule(Keypad(js, match), ruling, theirs, *details)
        choices = keypad.hear().now["pick"]["options"]["choices"]
        keypad.do("choose", next(each for each in choices if each["words"] == mine))
    hand = match.match.hands[1]
    assert (hand.docked, hand.adjustment_for(0), hand.adjustment_for(1)) == ((2, 1), -50, -50)


def test_a_second_renege_says_that_it_replaces_the_first(js, match):
    keypad = rule(Keypad(js, match), "offerRenege", "Bob & Dan: play it out")
    assert keypad.do("offerRenege").asks == "Replace the renege by Bob & Dan? For a second, dock."


def test_a_renege_before_any_bid_belongs_to_the_hand_just_counted(js, db):
    match = created(FIRST, first_dealer=3)
    keypad = rule(Keypad(js, match), "offerRenege", "Bob & Dan")
    assert ([hand.renege for hand in match.match.hands], match.row.summary["totals"]) == ([1], [71, -50])
    assert keypad.now["deal"]["number"] == 2


def test_undo_names_a_fine(js, match):
    keypad = rule(Keypad(js, match), "offerPoints", "Ann & Cat", {"points": "-50", "note": "talk"})
    assert keypad.now["lastChange"]["label"] == "the points"


@pytest.mark.parametrize("has_bid", [False, True])
def test_a_fine_can_be_undone_after_another_phones_call_of_time_has_moved_it(js, db, has_bid):
    match = created(FIRST)
    finer = Keypad(js, match).keys(*[4] * has_bid)
    rule(finer, "offerPoints", "Ann & Cat", {"points": "-50", "note": "talk"})
    caller = rule(Keypad(js, match), "offerTime", "Hand 1 was the last")
    assert match.row.summary["totals"] == [21, 50]
    finer.hear().do("back")
    assert (match.row.summary["totals"], match.row.summary["winner"]) == ([71, 50], 0)
    caller.hear().do("back")
    assert (match.row.status, [hand.adjustments for hand in match.match.hands]) == (
        "playing",
        [()] * (1 + has_bid),
    )

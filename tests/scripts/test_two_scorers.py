"""Nothing that was said is dropped, or lands on someone else."""

import time

import pytest

from tests.play.phones import cells, created
from tests.scripts.keypads import Keypad
from tests.tables.scorers import written

ANN, BOB, CAT, DAN = range(4)
FIRST = "4 3 3 2 / 8 5 & &"


@pytest.fixture
def table(js, db):
    """A match in which Ann bids first, and two scorers."""

    def start(*lines, **fields):
        match = created(*lines, **{"first_dealer": len(fields.get("players", "ABCD")) - 1, **fields})
        return match, Keypad(js, match), Keypad(js, match)

    return start


def offline(keypad):
    keypad.is_online = False
    return keypad


@pytest.mark.parametrize("has_heard", [False, True], ids=["at the same moment", "a moment later"])
def test_undo_takes_back_the_number_that_both_phones_tapped(table, has_heard):
    match, a, b = table("3 . 2 .")
    a.keys(4)
    b.hear().keys(7)
    (a.hear(1.4) if has_heard else a).keys(7)
    assert (match.lines, a.now["lastChange"]["label"]) == (["3 4 2 7"], "Dan's 7")
    a.do("back")
    assert match.lines == ["3 4 2 ."]


@pytest.mark.parametrize("seconds", [0.2, 1.4, 3])
def test_the_same_bid_tapped_late_is_not_the_next_players(table, seconds):
    match, a, b = table()
    a.keys(4)
    b.hear(seconds).keys(4)
    assert (match.lines, b.hint) == (["4 . . ."], "Ann's 4 is already in. Tap it again for Bob.")
    b.hear().keys(4)
    assert match.lines == ["4 4 . ."]


def test_the_last_count_tapped_late_is_not_the_next_hands_bid(table):
    match, a, b = table("4 3 3 2 / 8 . & .")
    a.keys(5)
    b.hear(1.4).keys(5)
    assert match.lines == [FIRST]


@pytest.mark.parametrize(("seconds", "bid"), [(1.4, 3), (5, 4)], ids=["another number", "much later"])
def test_the_next_players_own_bid_goes_in_at_once(table, seconds, bid):
    match, a, b = table()
    a.keys(4)
    b.hear(seconds).keys(bid)
    assert match.lines == [f"4 {bid} . ."]


@pytest.mark.parametrize(
    ("meanwhile", "line"),
    [((4,), "4 . . 5"), ((4, 3, 3, 2), "4 3 3 5"), ((4, 3, 3, 2, 8, 5), "4 3 3 5 / 8 5 & &")],
    ids=["a bid", "that very bid", "the whole hand"],
)
def test_a_picked_name_stays_picked(table, meanwhile, line):
    match, a, b = table()
    b.do("pickSeat", DAN)
    a.keys(*meanwhile)
    assert b.hear(0.1).asks == "Dan bids"
    b.keys(5)
    assert match.lines == [line]


def test_a_picked_name_that_sits_out_passes_its_number_to_nobody(table):
    match, _, b = table(game="nines")
    b.do("pickSeat", DAN)
    match.put(1, {"out": [DAN]})
    b.hear().keys(5)
    assert (match.lines, b.hint) == ([". . . ."], "Tap a name first")


def test_one_scorers_fast_taps_all_count(table):
    match, a, _ = table()
    a.keys(3, 3, 3, 3, 6, 7, 7, 7)
    assert match.lines == ["3 3 3 3 / 6 7 & &", ". 7 7 ."]


def test_a_double_tap_on_the_winning_key_is_no_bid(table):
    match, a, _ = table(start={"totals": [450, 0]})
    offline(a).keys(4, 3, 3, 2, 8, 5, 5).send()
    assert (match.lines, a.now["lastChange"]["label"]) == ([FIRST], "5 for Bob & Dan")


def test_keep_both_puts_the_hands_entered_offline_first(table):
    match, a, b = table(FIRST)
    offline(b).keys(1, 2, 3, 4, 4, 9, 2, 2, 2, 2, 6, 7)
    a.keys(5, 1, 1, 1, 7, 6, 3)
    assert b.send().choices == ["Keep mine", "Keep theirs", "Keep both"]
    assert b.choose("Keep both").choices == []
    assert match.lines == [FIRST, "4 1 2 3 / & 4 9 &", "2 2 2 2 / & & 6 7", "1 5 1 1 / & 7 6 &", ". . 3 ."]


def test_keep_both_puts_a_hand_that_was_begun_later_last(table):
    match, a, b = table()
    a.keys(4, 3, 3, 2, 8, 5)
    b.at = 1000 * (time.time() + 300)
    offline(b).keys(1, 2, 3, 4, 4, 9, 6).send().choose("Keep both")
    assert match.lines == [FIRST, "1 2 3 4 / 4 9 & &", ". 6 . ."]


def test_keep_both_keeps_the_cards_of_a_changing_deal(table):
    match, a, b = table(game="nines", players=["Ann", "Bob"], rules={"sequence": "down", "cards": 3})
    offline(b).keys(1, 1, 1, 2)
    a.keys(2, 2, 3, 0)
    b.send().choose("Keep both")
    assert match.lines == ["1 1 / 1 2", "2 2 / 3 0"]


def test_two_versions_of_one_bid_are_not_two_hands(table):
    _, a, b = table()
    offline(b).keys(5)
    a.keys(4)
    assert b.send().choices == ["Keep mine", "Keep theirs"]


def test_nothing_is_asked_against_a_number_that_was_taken_back(table):
    match, a, b = table()
    a.keys(4)
    offline(b.hear()).do("pickSeat", ANN).keys(5)
    a.do("back")
    assert (b.send().choices, match.lines) == ([], ["5 . . ."])


def join(match, **typed):
    match.scorer().get(f"{match.path}latecomer/").press("Deal them in", name="Eve", **typed)


@pytest.mark.parametrize(
    ("taps", "lines", "asks"),
    [
        ((3, 3), ["3 3 . ."], "Eve bids"),
        ((3, 3, 3, 3, 3, 3), ["3 3 3 . / 3 3 3 .", ". . . ."], "Ann bids"),
        ((3, 3, 3, 3, 3, 3, 1, 2), ["3 3 3 . / 3 3 3 .", ". 1 2 ."], "Eve bids"),
        ((3, 3, 3, 3, 3, 3) * 2, ["3 3 3 . / 3 3 3 ."] * 2 + [". . . ."], "Cat bids"),
    ],
)
def test_a_latecomer_misses_only_the_hands_that_were_counted_without_her(table, taps, lines, asks):
    match, _, b = table(game="nines", players=["Ann", "Bob", "Cat"])
    offline(b).keys(*taps)
    join(match, points="7")
    assert (b.send().choices, match.lines, b.asks) == ([], lines, asks)
    assert (match.match.hands[-1].out, match.match.hands[0].adjustment_for(3)) == ((), 7)


def test_a_hand_played_offline_keeps_its_cards_when_the_deal_has_shrunk(table):
    match, _, b = table(game="nines", players=["Ann", "Bob", "Cat", "Dan", "Fay"])
    offline(b).keys(1, 1, 1, 1, 1, 5, 1, 1, 1, 1)
    join(match, cards="8")
    assert (b.send().choices, match.lines[0]) == ([], "1 1 1 1 1 . / 5 1 1 1 1 .")
    assert b.now["deal"]["cards"] == 8


def test_numbers_follow_their_players_into_new_seats(table):
    match, _, b = table(game="nines")
    offline(b).keys(1, 2, 3)
    form = match.scorer().get(f"{match.path}seats/")
    form.press("Save the seats", seat_0=2, seat_2=0, name_3="Eve")
    assert (b.send().choices, match.match.players, match.lines) == (
        [],
        ("Cat", "Bob", "Ann", "Eve"),
        ["3 2 1 ."],
    )


def test_numbers_for_a_seat_that_has_gone_are_not_dropped_unasked(table):
    match, _, b = table(game="nines")
    offline(b).keys(1, 2, 3, 4)
    match.scorer().get(f"{match.path}seats/").press("Save the seats", seat_3="")
    assert (b.send().question["title"], len(b.waiting)) == ("These entries are for other seats", 4)


@pytest.mark.parametrize(
    "change",
    [written(FIRST), {"cards": 14}, {"renege": 0, "tricks": [None] * 4}],
    ids=["counted", "other cards", "stopped"],
)
def test_a_miscount_goes_once_its_hand_is_settled_elsewhere(table, change):
    match, _, b = table()
    assert b.keys(4, 3, 3, 2, 8, 6).asks == "One too many: whose?"
    match.put(1, change, was=match.read()["hands"][0])
    assert (b.hear().now["draft"], b.hint) == (None, "Hand 1 has been settled elsewhere")


def test_a_miscount_outlasts_a_corrected_bid(table):
    match, a, b = table()
    b.keys(4, 3, 3, 2, 8, 6)
    a.hear().do("switchField").do("pickSeat", ANN).keys(5)
    b.hear().keys(5)
    assert match.lines == ["5 3 3 2 / 8 5 & &"]


@pytest.mark.parametrize("bids", ["4 3 3 2", "4 3 . ."])
def test_the_tricks_after_a_renege_are_tricks(table, bids):
    match, a, _ = table(bids)
    match.scorer().get(f"{match.path}hands/1/").press("Save the hand", renege=1)
    a.hear().keys(*(3, 2)[: bids.count(".")])
    assert a.hear(5).hint == "Bob & Dan reneged. Did play stop? If not, tap the tricks."
    a.keys(8, 5)
    assert (match.lines, match.row.summary["totals"]) == ([FIRST], [71, -50])


def test_play_can_be_stopped_from_the_keypad_and_taken_up_again(table):
    match, a, _ = table()
    match.scorer().get(match.path).press("Save the hand", **cells("4 3 3 2"), renege=1, stopped="no")
    a.hear().do("stopPlay")
    assert match.row.summary["totals"] == [70, -50]
    assert (a.do("back").asks, match.row.summary["totals"]) == ("Ann & Cat took", [0, 0])


def test_a_phone_that_is_two_bids_behind_doubles_neither(table):
    match, a, b = table()
    for bid in (4, 3):
        a.keys(bid)
        b.hear(0.8)
    b.keys(4, 3)
    assert match.lines == ["4 3 . ."]


@pytest.mark.parametrize("also", [(1, 1), (1, 1, 1, 5, 6, 7), (1, 1, 1, 5, 6, 7, 2)])
def test_keep_both_counts_once_the_hand_that_both_phones_have(table, also):
    match, a, b = table()
    offline(b).keys(4, 3, 3, 2, 8, 5, *also)
    a.keys(5, 1, 1, 1, 7, 6)
    assert b.send().choose("Keep both").choices == []
    assert match.lines == [FIRST, "5 1 1 1 / 7 6 & &", *[". . 2 ."] * (len(also) == 7)]


def test_keep_both_leaves_none_of_my_bids_in_their_hand(table):
    match, a, b = table()
    offline(b).keys(4, 3, 3, 2, 8, 5)
    a.do("pickSeat", BOB).keys(3).do("pickSeat", CAT).keys(1)
    assert b.send().question["versions"]["theirs"]["tricks"] == [None] * 4
    b.choose("Keep both")
    assert match.lines == [FIRST, ". 3 1 ."]


def test_a_miscount_does_not_outlast_the_match(table):
    match, a, _ = table()
    a.keys(4, 3, 3, 2, 8, 4)
    match.scorer().get(f"{match.path}end/").press("Stop now")
    assert a.hear().now["isEnded"]


@pytest.mark.parametrize(
    ("game", "earlier", "taps", "line"),
    [
        ("nines", ["1 2 3 4 / 1 2 3 3"], (2, 3, 4, 1), "1 2 3 4"),
        ("spades", [FIRST], (3, 3, 2, 4, 5, 8), "4 3 3 2 / & 5 8 &"),
        ("nines", [], (1, 2, 3, 4), "2 1 3 4"),  # With no number on the sheet, only the names say anything.
    ],
)
def test_waiting_numbers_change_hands_with_the_rest_when_names_are_typed_over(
    table, game, earlier, taps, line
):
    match, _, b = table(*earlier, game=game)
    offline(b).keys(*taps)
    match.scorer().get(f"{match.path}seats/").press("Save the seats", name_0="Bob", name_1="Ann")
    assert (b.send().choices, match.match.players[:2], match.lines) == ([], ("Bob", "Ann"), [*earlier, line])


def test_names_that_were_typed_over_and_back_do_not_excuse_a_later_change_of_seats(table):
    match, _, b = table("1 2 3 4 / 1 2 3 3", game="nines")
    offline(b).keys(2, 3, 4, 1)
    for names in (("Bob", "Ann"), ("Ann", "Bob")):
        match.scorer().get(f"{match.path}seats/").press("Save the seats", name_0=names[0], name_1=names[1])
    match.scorer().get(f"{match.path}seats/").press("Save the seats", seat_0="1", seat_1="0")
    assert (b.send().choices, match.lines) == ([], ["2 1 3 4 / 2 1 3 3", "2 1 3 4"])


def test_undo_names_a_pairs_number_alike_before_and_after_it_is_sent(table):
    _, a, _ = table("4 3 3 2", side_names=["Tigers", "Us"])
    assert offline(a).keys(8).waiting[0]["label"] == "8 for Tigers"
    assert a.send().now["lastChange"]["label"] == "8 for Tigers"

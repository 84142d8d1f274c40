import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, said
from tests.servers import PLAYERS

BLANK = [None] * 4


@pytest.mark.parametrize(
    ("match", "keys", "taps", "totals"),
    [
        ({}, (4, 3, 3, 2, 8, 5), 6, (71, 50)),
        ({}, ("Nil", 4, 5, 3, 0, 7, 6), 7, (151, 70)),
        ({"rules": {"bidding": "side"}}, (7, 5, 8, 5), 4, (71, 50)),
        ({"game": "nines"}, (3, 2, 4, "Nil", 3, 3, 3, 0), 8, (13, 0, 0, 15)),
    ],
    ids=["spades", "with a nil", "pair bids", "nines"],
)
def test_taps_for_a_hand(scoring, phone, match, keys, taps, totals):
    scoring(**match)
    phone.keys(*keys)
    phone.shows(*totals)
    assert phone.taps == taps
    expect(phone.hint).to_contain_text("Hand 2")


def test_three_taps_correct_a_bid_three_hands_back(scoring, phone):
    scoring(hands=[A_HAND] * 6)
    expect(phone.page.locator('[data-place="4"]')).to_be_in_viewport(ratio=0.9)
    phone.hand(4)
    phone.seat("Ann")
    phone.keys(5)
    phone.shows(71 * 5 + 80, 300)
    assert phone.taps == 3
    expect(phone.page.locator("#hand-panel")).to_be_hidden()
    expect(phone.question).to_have_text("Cat bids")


def test_two_taps_start_a_match_with_enter_between_names(phone):
    phone.open("/").tap(phone.page.get_by_label("Player 1", exact=True))
    for name in PLAYERS:
        phone.page.keyboard.type(f"{name}\n")
    expect(phone.page.get_by_label("First dealer").locator("option")).to_have_text(PLAYERS)
    phone.press("Start the match")
    expect(phone.page.locator(".name")).to_have_text(["Ann & Cat", "Bob & Dan"])
    assert phone.taps == 2


def test_keys_answer_at_once_while_the_network_hangs(scoring, phone):
    scoring()
    phone.page.route("**/entries", lambda route: None)
    questions = phone.page.evaluate(
        """() => [4, 3, 3, 2, 8, 5].map((number) => {
          document.querySelectorAll("#numbers button")[number].click();
          return document.querySelector("#question").textContent;
        })"""
    )
    assert questions == ["Bob bids", "Cat bids", "Dan bids", "Ann & Cat took", "Bob & Dan took", "Bob bids"]


def test_quick_touches_are_neither_dropped_nor_zoomed(server, new_phone):
    match = server.new_match(first_dealer=3)
    phone = new_phone(is_mobile=True, has_touch=True).join(match.scorer_path)
    boxes = {
        key: phone.keypad.get_by_role("button", name=str(key), exact=True).bounding_box() for key in (3, 6, 7)
    }
    for _ in range(4):
        phone.ready()
        for key in (3, 3, 3, 3, 6, 7):
            phone.page.touchscreen.tap(boxes[key]["x"] + 20, boxes[key]["y"] + 20)
    phone.shows(242, 242)
    assert [bids for bids, _ in said(match)] == [[3, 3, 3, 3]] * 4
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_seat_can_bid_out_of_turn_and_change_its_bid(scoring, phone):
    match = scoring()
    phone.seat("Cat")
    phone.keys(5, 4)
    phone.seat("Cat")
    phone.keys(2)
    expect(phone.question).to_have_text("Bob bids")
    phone.saved()
    assert said(match) == [([4, None, 2, None], BLANK)]


def test_a_miscount_asks_whose_and_survives_a_reload(scoring, phone):
    match = scoring()
    phone.keys(4, 3, 3, 2, 8, 6)
    expect(phone.question).to_have_text("One too many: whose?")
    expect(phone.status).to_have_text("Not saved")
    phone.page.reload()
    expect(phone.hint).to_have_text("That makes 14 tricks; 13 were played.")
    phone.seat("Ann & Cat")
    expect(phone.keypad.locator(".is-hinted")).to_have_text("7")
    phone.keys(7)
    phone.shows(70, 51)
    assert said(match) == [([4, 3, 3, 2], [7, 6, "p", "p"])]


def test_past_tricks_are_saved_only_once_they_add_up(scoring, phone):
    match = scoring(hands=[A_HAND, A_HAND])
    phone.hand(1)
    phone.press("Tricks")
    phone.seat("Ann & Cat")
    phone.keys(7)
    expect(phone.question).to_have_text("One too few: whose?")
    assert match.read()["score"]["version"] == 1
    phone.keys(6)  # The keypad has turned to Bob & Dan by itself.
    phone.shows(141, 101)
    assert match.read()["score"]["version"] == 2


def test_correcting_a_bid_to_nil_asks_for_the_pairs_tricks_apart(scoring, phone):
    match = scoring(hands=[A_HAND])
    phone.hand(1)
    phone.seat("Cat")
    phone.keys("Nil")
    expect(phone.question).to_have_text("Ann took")
    phone.keys(8, 0)
    phone.shows(144, 50)
    assert said(match) == [([4, 3, "nil", 2], [8, 5, 0, "p"])]


def test_a_pair_that_bids_nil_is_asked_who(scoring, phone):
    match = scoring(rules={"bidding": "side"})
    phone.keys("Nil")
    expect(phone.question).to_have_text("Who bids nil?")
    phone.keys("Cat", 5, 7)
    phone.saved()
    assert said(match) == [([5, 7, "nil", "p"], BLANK)]


def test_undo_names_the_entry_and_can_be_repeated_across_hands_and_reloads(scoring, phone):
    match = scoring()
    phone.keys(4, 3, 3, 2, 8, 5, 6)
    phone.saved().page.reload()
    phone.press("Undo Bob's 6")
    phone.press("Undo 5 for Bob & Dan")
    expect(phone.question).to_have_text("Bob & Dan took")
    phone.saved().shows(0, 0)
    assert said(match) == [([4, 3, 3, 2], [8, None, "p", None])]


def test_undo_takes_back_a_mistake_that_ended_the_match(scoring, phone):
    scoring(start={"totals": [450, 0]})
    phone.keys(4, 3, 3, 2, 8, 5)
    expect(phone.page.locator(".result")).to_be_visible()
    phone.undo()
    phone.undo()
    phone.keys(6, 7)
    phone.shows(380, 52)
    expect(phone.keypad).to_be_visible()


def test_undo_brings_back_a_deleted_hand(scoring, phone):
    scoring(hands=[A_HAND, A_HAND])
    phone.hand(1)
    phone.press("adjust, insert or delete")
    phone.press("Delete this hand")
    phone.press("Delete the hand")
    phone.shows(71, 50)
    expect(phone.page.get_by_text("1 hand deleted")).to_be_visible()
    phone.press("Undo deleting hand 1")
    phone.shows(142, 100)
    expect(phone.hint).not_to_contain_text("another phone")


@pytest.mark.parametrize(
    ("match", "before", "key", "reason"),
    [
        ({"game": "nines", "rules": {"hook": True}}, (2, 2, 2), 3, "may not add up to 9"),
        ({"rules": {"min_bid": 4}}, (1, 3), 2, "minimum bid is 4"),
        ({"rules": {"style": "suicide"}}, (5, "Nil"), 3, "exactly one nil"),
        ({"rules": {"style": "mirror"}}, (3, 3, 3), 3, "13 spades"),
        ({"rules": {"style": "whiz"}}, (6, 6), 2, "13 spades"),
    ],
    ids=["hook", "board", "suicide", "mirror", "whiz"],
)
def test_a_forbidden_key_gives_its_reason_and_can_be_overruled(scoring, phone, match, before, key, reason):
    created = scoring(**match)
    phone.keys(*before)
    expect(phone.hint).to_contain_text(reason)
    expect(phone.keypad.get_by_role("button", name=str(key), exact=True)).to_contain_class("is-forbidden")
    phone.keys(key)
    expect(phone.hint).to_contain_text(f"Tap {key} again to overrule")
    expect(phone.page.locator(".warning")).to_have_count(0)
    phone.keys(key)
    expect(phone.page.locator(".warning")).to_have_count(1)
    assert said(created)[0][0][len(before)] == key


def test_in_suicide_a_pairs_first_bid_is_nil_or_a_whole_contract(scoring, phone):
    scoring(rules={"style": "suicide", "min_bid": 4})
    expect(phone.keypad.locator(".is-forbidden")).to_have_text(["1", "2", "3"])


def test_blind_nil_is_offered_only_to_the_side_that_is_behind(scoring, phone):
    match = scoring(start={"totals": [100, 0]})
    expect(phone.page.get_by_role("button", name="Blind")).to_be_hidden()
    phone.keys(4)
    phone.press("Blind nil")
    phone.saved()
    assert said(match) == [([4, "blind_nil", None, None], BLANK)]


def test_trump_is_recorded_when_wanted(scoring, phone, new_phone):
    match = scoring(game="nines")
    phone.press("Trump")
    phone.press("hearts")
    expect(new_phone().open(match.path).page.locator(".now")).to_contain_text("♥")
    expect(phone.question).to_have_text("Ann bids")


def test_someone_who_sits_out_is_not_asked_until_they_return(scoring, phone):
    match = scoring(game="nines")
    phone.menu("Fix a score", "The dealer")
    phone.page.get_by_role("checkbox", name="Bob").check()
    phone.press("Save the hand")
    phone.keys(3, 3, 3, 3, 3, 3, 1)
    phone.saved()
    assert said(match) == [([3, None, 3, 3], [3, None, 3, 3]), ([None, None, 1, None], BLANK)]


def test_the_keyboard_enters_numbers(scoring, phone):
    match = scoring()
    for key in ["n", "1", "Enter", "1", "0", "9", "Backspace", "2", "0", "3", "1", "0"]:
        phone.page.keyboard.press(key)
    phone.shows(200, 30)
    assert said(match) == [(["nil", 1, 10, 2], [0, 3, 10, "p"])]


def test_back_closes_a_hand_and_reload_keeps_the_question(scoring, phone):
    scoring(hands=[A_HAND])
    phone.keys(4)
    phone.hand(1)
    expect(phone.question).to_have_text("Hand 1 bids")
    phone.back()
    expect(phone.question).to_have_text("Cat bids")
    phone.press("Share")
    phone.back()
    expect(phone.question).to_have_text("Cat bids")
    phone.page.reload()
    expect(phone.question).to_have_text("Cat bids")


def test_a_screen_reader_hears_the_question_and_the_totals(scoring, phone):
    scoring()
    phone.keys(4, 3, 3, 2, 8, 5)
    heard = phone.page.locator("[aria-live=polite]")
    expect(heard).to_contain_text(["total 71. Bob & Dan: bid 5, took 5, 50 points, total 50", "Bob bids"])


def test_back_cancels_a_correction_that_does_not_yet_add_up(scoring, phone):
    match = scoring(hands=[A_HAND, A_HAND], first_dealer=1)
    phone.hand(1)
    phone.press("Tricks")
    phone.seat("Ann & Cat")
    phone.keys(9)
    expect(phone.hint).to_contain_text("Hand 1: that makes 14")
    phone.back()
    expect(phone.question).to_have_text("Ann bids")
    phone.keys(4)
    phone.shows(142, 100)
    assert match.read()["hands"][2]["bids"][0] == 4

"""A screen that changes under the thumb does not take the tap that was on its way.

The page's timers stand still from the first tap, so these hold however slow the machine is.
"""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, said
from tests.rules.sheets import NAMES


@pytest.fixture
def phone(new_phone):
    made = new_phone()
    made.page.clock.install()
    return made


@contextmanager
def at_once(phone):
    phone.ready().page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    yield
    phone.page.clock.resume()
    phone.ready()


def key(phone, name):
    return phone.keypad.get_by_role("button", name=str(name), exact=True)


def test_a_double_tap_on_a_hands_last_count_bids_nothing(scoring, phone):
    match = scoring()
    phone.keys(4, 3, 3, 2, 8)
    with at_once(phone):
        phone.double_tap(key(phone, 5))
        expect(key(phone, 5)).to_be_disabled()
        expect(phone.keypad).to_have_css("opacity", "0.45")
    phone.saved()
    assert said(match) == [([4, 3, 3, 2], [8, 5, "p", "p"])]


def test_a_double_tap_on_the_endings_undo_counts_nothing(scoring, phone):
    match = scoring(rules={"target": 70})
    phone.with_prices().keys(4, 3, 3, 2, 8, 5)
    phone.shows(71, 50)
    with at_once(phone):
        phone.double_tap(phone.page.locator("#undo-ending"))
    expect(phone.saved().question).to_have_text("Bob & Dan took")
    assert said(match) == [([4, 3, 3, 2], [8, None, "p", None])]


def test_a_double_tap_on_rematch_with_no_server_bids_nothing(scoring, phone):
    scoring(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    phone.with_prices().page.context.set_offline(True)
    expect(phone.status).to_have_text("Saved, offline")
    with at_once(phone):
        phone.double_tap(phone.page.get_by_role("button", name="Rematch"))
    expect(phone.question).to_have_text("Ann bids")
    expect(phone.status).to_have_text("On this phone")


def test_a_rematch_that_loads_at_once_takes_no_tap_yet(scoring, phone):
    match = scoring(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    phone.page.add_init_script("performance.now = () => 0")
    with at_once(phone):
        phone.press("Rematch")
        phone.page.wait_for_url(lambda url: match.id not in url)
        expect(key(phone, 5)).to_be_disabled()


def test_a_question_that_opens_over_the_keys_takes_no_tap_and_shows_first_what_differs(scoring, phone):
    match = scoring(game="nines", players=NAMES, rules={"cards": 4})
    page = phone.with_prices().page
    page.context.set_offline(True)
    phone.keys(*[1] * 10, *[0] * 9, 4)
    match.put(1, {"bids": [*[1] * 9, 2], "tricks": [*[0] * 9, 4]})
    with at_once(phone):
        page.context.set_offline(False)
        expect(page.locator(".differs")).to_be_in_viewport(ratio=1)
        box = page.get_by_role("button", name="Keep both").bounding_box()
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(page.get_by_role("dialog")).to_be_visible()
    with at_once(phone):
        phone.double_tap(page.get_by_role("button", name="Keep mine"))
    phone.saved()
    assert [bids for bids, _ in said(match)] == [[1] * 10]


def test_a_keyboard_types_on_into_the_next_hand(scoring, phone):
    match = scoring()
    with at_once(phone):
        phone.page.keyboard.type("4332856")
    phone.saved()
    assert said(match)[1][0] == [None, 6, None, None]

"""Rulings from the menu, the clock, and the card of rules."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.phones import A_HAND


def rule(phone, task, ruling, *choices):
    phone.taps = 0
    phone.menu(task, ruling)
    for name in choices:
        phone.press(name)
    assert phone.taps <= 4


def test_each_ruling_takes_four_taps_at_most(scoring, phone):
    scoring(rules={"trick_word": "books", "renege_tricks": 3})
    phone.keys(1, 1)
    rule(phone, "Fix a score", "Throw this hand in")
    expect(phone.question).to_have_text("Bob bids")
    phone.keys(3, 3, 2, 4)
    rule(phone, "Penalty", "Dock books", "Ann & Cat −1")
    rule(phone, "Penalty", "Renege", re.compile("^Bob & Dan$"))
    phone.keys(5, 8)
    phone.shows(70, -50)
    rule(phone, "End the game", "Call time", "Hand 1 was the last")
    expect(phone.page.locator(".result")).to_contain_text("led when time was called")
    phone.undo()
    phone.saved()
    rule(phone, "End the game", "Concede", re.compile("^Ann & Cat$"))
    expect(phone.page.locator(".result")).to_contain_text("Bob & Dan win")
    phone.press("Reopen")
    expect(phone.keypad).to_be_visible()


def test_every_screen_has_the_servers_clock_and_the_keypad_asks_when_it_runs_out(
    server, scoring, phone, new_phone
):
    begun = datetime.now(UTC) - timedelta(minutes=30)
    match = scoring(rules={"minutes": 40}, hands=[A_HAND], started_at=begun.isoformat())
    fast = new_phone()
    fast.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3 * 3600 * 1000; }")
    clocks = [each.page.locator(".clock b") for each in (phone, fast.open(match.path))]
    for clock in clocks:
        expect(clock).to_have_text(re.compile(r"^9:\d\d$"))
    rule(phone, "End the game", "Pause the clock")
    expect(fast.page.get_by_role("timer")).to_contain_text("paused")
    expect(clocks[0]).to_have_text(clocks[1].inner_text())
    phone.open(f"{match.path}rules/change/").page.get_by_text("How the match ends").click()
    phone.page.get_by_label("Minutes on the clock").fill("30")
    phone.press("Preview")
    phone.press("Apply")
    expect(clocks[1]).to_have_text("Time is up")
    phone.keys("This hand is the last")
    phone.keys(3, 3, 2, 4, 5, 8)
    expect(fast.page.locator(".result")).to_contain_text("time was called")


def test_a_typed_number_brings_up_the_rule_that_it_gives_meaning_to(phone):
    page = phone.open("/").page
    for fold in ("House rules", "Nil and blinds"):
        page.locator("summary", has_text=fold).click()
    expect(page.get_by_label("Missing a blind bid costs")).to_be_hidden()
    page.get_by_label("Minimum blind bid").fill("6")
    expect(page.get_by_label("Missing a blind bid costs")).to_be_visible()


def test_the_card_of_rules_prints_on_one_page(phone):
    notes = "Nobody talks across the table. " * 16
    pdf = phone.open(
        f"/rules/?game=spades&preset=board&rule_nil=100&rule_minutes=40&rule_notes={notes}"
    ).page.pdf()
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def test_a_double_tap_on_a_choice_does_not_press_the_key_beneath(scoring, phone):
    scoring()
    phone.keys(4, 3, 3, 2)
    rule(phone, "Penalty", "Dock tricks")
    phone.page.get_by_role("button", name="Ann & Cat −2").dblclick(delay=30)
    phone.saved()
    expect(phone.question).to_have_text("Ann & Cat took")

"""Matches played to their end through the screens."""

import json

from playwright.sync_api import expect

from tests.browser.phones import download
from tests.servers import PLAYERS


def test_nines_with_a_watcher_a_correction_and_exports(new_phone, tmp_path):
    scorer = new_phone().start(["Ann", "Bob", "Cat"], game="nines")
    watcher = new_phone().open(f"/m/{scorer.match_id}/")
    scorer.keys(6, 3, "Nil", 6, 3, 0)
    watcher.shows(16, 13, 15)
    scorer.keys(2, 2, 7, 1, 1, 7)
    scorer.keys(1, 7, 2, 1, 7, 1)
    watcher.shows(50, 13, 26)
    expect(watcher.page.locator(".result")).to_contain_text("Ann wins by 24")

    scorer.hand(2)
    scorer.seat("Ann")
    scorer.keys(6)  # She missed, which reopens the match.
    watcher.shows(33, 13, 26)
    expect(scorer.question).to_have_text("Ann bids")
    scorer.keys(8, 1, 1, 8, 1, 0)
    expect(watcher.page.locator(".result")).to_contain_text("Ann wins by 25")

    scorer.menu("Send the result")
    assert json.loads(download(scorer, "JSON", tmp_path).read_text())["matches"][0]["score"]["totals"] == [
        51,
        24,
        26,
    ]
    assert len(download(scorer, "CSV", tmp_path).read_text().splitlines()) == 13


def test_cutthroat(phone):
    phone.start(["Ann", "Bob", "Cat"], preset="cutthroat", target=200)
    phone.keys(5, 6, "Nil", 7, 10, 0)
    phone.shows(52, 64, 100)
    phone.keys(1, 15, 1, 1, 15, 1)
    phone.shows(62, 74, 250)
    expect(phone.page.locator(".result")).to_contain_text("Cat wins by 176")


def test_board(phone):
    phone.start(PLAYERS, preset="board")
    expect(phone.question).to_have_text("Ann & Cat took")
    phone.keys(12, 1)
    phone.shows(120, 10)
    expect(phone.question).to_have_text("Bob & Dan bid")
    phone.press("Blind")
    phone.keys("Blind 6", 10, 3, 10)
    phone.shows(320, -50)
    expect(phone.page.locator(".stakes")).to_contain_text("Bob & Dan lose if set again")
    phone.keys(4, 8, 6, 7)
    expect(phone.page.locator(".result")).to_contain_text("Bob & Dan were set 2 hands running.")


def test_progressive_nines_with_a_latecomer_called_early(phone):
    phone.start(PLAYERS, game="nines", preset="progressive-nines")
    phone.keys(3, 3, 2, 2, 3, 3, 2, 1)
    phone.shows(13, 13, 12, 0)

    phone.menu("Players", "Add a latecomer")
    phone.page.get_by_label("Name").fill("Eve")
    phone.page.get_by_label("Sits between").select_option(label="Bob and Cat")
    phone.page.get_by_label("Starting points").fill("10")
    phone.press("Deal them in")
    expect(phone.hint).to_have_text("Hand 2 of 17 · 8 cards each")
    phone.keys(1, 4, 1, 1, 2, 1, 4, 1, 1, 1)  # Bob, Eve, Cat, Dan, Ann.
    phone.shows(13, 24, 24, 23, 11)
    expect(phone.hint).to_have_text("Hand 3 of 17 · 7 cards each")
    phone.keys(7, 1, 1, 1, 1, 7, 0, 0, 0, 0)

    phone.saved().menu("End the game", "Stop now")
    phone.press("Stop now")
    expect(phone.page.locator(".result")).to_contain_text(
        "Eve wins by 17 The match was called after 3 hands, with Eve ahead."
    )
    phone.press("Reopen")
    expect(phone.hint).to_have_text("Hand 4 of 17 · 6 cards each")


def test_a_rematch_is_one_tap_and_the_television_follows(scoring, phone, new_phone):
    match = scoring(start={"totals": [490, 0]})
    television = new_phone().open(match.table_path)
    phone.keys(3, 3, 3, 3, 6, 7)
    television.shows(550, 61)
    phone.press("Rematch")
    expect(phone.question).to_have_text("Bob bids")
    television.shows(0, 0)
    phone.press("Swap partners")
    expect(television.page.locator(".name")).to_have_text(["Ann & Dan", "Bob & Cat"])
    expect(television.page.get_by_role("link", name="Open the match")).to_have_attribute(
        "href", f"/m/{phone.match_id}/"
    )


def test_a_hand_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False).open("/")
    phone.press("Start the match")
    for seat, bid in enumerate([4, 3, 3, 2], 1):
        phone.page.get_by_label(f"Player {seat} bid").select_option(str(bid))
    phone.page.get_by_label("Player 1 took").select_option("8")
    phone.page.get_by_label("Player 2 took").select_option("5")
    phone.press("Save the hand")
    phone.shows(71, 50)
    phone.undo()
    phone.shows(0, 0)

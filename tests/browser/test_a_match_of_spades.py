"""The one browser test that a plain `pytest` runs."""

import csv
import json
import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.phones import download
from tests.servers import PLAYERS


def test_spades_with_a_watcher_a_correction_and_exports(new_phone, tmp_path):
    scorer = new_phone().start(PLAYERS, preset="quick-spades")
    watcher = new_phone().open(f"/m/{scorer.match_id}/")
    expect(watcher.status).to_have_text("Live")
    expect(watcher.keypad).to_have_count(0)

    scorer.keys(4)
    expect(watcher.page.locator(".now")).to_contain_text("Ann 4 (4 of 13 bid) · Bob to bid")
    scorer.keys(3, 3, 2, 8, 5)
    watcher.shows(71, 50)
    scorer.keys(4, "Nil", 3, 5, 7, 0, 6)  # Bob 4, Cat nil, Dan 3, Ann 5; Bob & Dan 7, Cat 0, Ann 6.
    watcher.shows(222, 120)
    scorer.keys(2, 3, 2, 3, 5, 8)  # Cat and Ann make 4 with a bag; Dan and Bob make 6 with two.
    for each in (scorer, watcher):
        each.shows(263, 182)
        expect(each.page.locator(".result")).to_contain_text("Ann & Cat win by 81 Ann & Cat reached 250.")
    expect(scorer.keypad).to_be_hidden()

    scorer.hand(1)
    scorer.seat("Bob")
    scorer.keys(4)  # Bob & Dan were set after all: -60 instead of 50.
    watcher.shows(263, 72)
    expect(watcher.page.get_by_role("link", name="Hand 1 corrected")).to_be_visible()
    watcher.hand(1)
    expect(watcher.page.locator("#hand-panel")).to_contain_text(re.compile(r"Bid 6, took 5: set\s*−60"))
    expect(watcher.page.locator("#hand-panel")).to_contain_text("Bob bid 4, not 3")

    watcher.press("Close")
    watcher.menu("Send, export")
    (match,) = json.loads(download(watcher, "JSON", tmp_path).read_text())["matches"]
    assert (match["score"]["totals"], match["score"]["winner"]) == ([263, 72], 0)
    with download(watcher, "CSV", tmp_path).open(encoding="utf-8-sig") as file:
        assert [row["total"] for row in csv.DictReader(file) if row["player"] == "Bob"] == ["-60", "10", "72"]
    assert openpyxl.load_workbook(download(watcher, "Excel", tmp_path))["Hands"].max_row == 13

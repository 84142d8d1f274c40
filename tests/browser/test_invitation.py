"""A site whose host has set an invitation phrase."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_no_signal import ANN_FIRST
from tests.servers import PLAYERS, Server, eventually

PHRASE = "ace of spades"


@pytest.fixture
def closed(browser, tmp_path):
    with Server(tmp_path, SCOREKEEPER_INVITE=PHRASE) as running:
        yield running


def test_a_newcomer_sees_the_field_without_scrolling(closed, new_phone):
    phone = new_phone(at=closed)
    for path in ("/", "/events/new/", "/import/"):
        expect(phone.open(path).page.get_by_label("Invitation phrase")).to_be_in_viewport(ratio=1)


def test_a_match_begun_with_no_server_plays_on_until_the_phrase_is_given(closed, new_phone):
    phone = new_phone(at=closed, host="127.0.0.1").open("/")
    page = phone.page
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    closed.kill()
    phone.open("/")
    for seat, name in enumerate(PLAYERS, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.press("Start the match")
    phone.keys(*ANN_FIRST[:2])
    closed.start()
    expect(page.locator("#unsent")).to_contain_text("by invitation")
    phone.keys(*ANN_FIRST[2:])
    phone.reckons(50, 71)
    phone.open("/about/").page.get_by_label("Invitation phrase").fill(PHRASE)
    phone.press("Use this phrase")
    expect(page.locator("#unsent")).to_contain_text("are saved")
    page.locator("#unsent a").click()
    phone.shows(50, 71)

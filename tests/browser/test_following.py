"""Open pages keep up with the table, and Back shows nothing that is no longer so."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, said
from tests.servers import eventually


def test_an_open_page_follows_the_rematch_at_its_first_entry(scoring, phone, new_phone):
    match = scoring(hands=[A_HAND], ended="called")
    viewer = new_phone().open(match.path)
    phone.press("Rematch")
    expect(viewer.page.get_by_role("link", name="Watch the next match")).to_be_visible()
    viewer.shows(71, 50)
    phone.saved().keys(4)
    expect(viewer.page.locator(".now")).to_contain_text("Bob 4")
    expect(viewer.open(match.path).status).to_have_text("Earlier match")
    viewer.shows(71, 50)


@pytest.mark.parametrize("has_stream", [True, False])
def test_a_scorer_is_led_to_the_new_link_and_told_of_a_new_match(server, new_phone, has_stream):
    match = server.new_match(first_dealer=3)
    owner, guest = new_phone().join(match.owner_path), new_phone()
    if not has_stream:
        guest.page.route("**/live?*", lambda route: route.abort())
    guest.join(match.scorer_path)
    owner.press("Share")
    owner.tap(owner.page.get_by_text("Stop this link working"))
    owner.page.get_by_role("button", name="Replace").dblclick()
    expect(owner.page.get_by_role("status")).to_contain_text("is replaced")
    expect(owner.back().page.locator("#match-link")).not_to_have_value(re.compile(match.id))
    expect(guest.page).not_to_have_url(re.compile(match.id))
    guest.saved().keys(4)
    guest.saved()
    started = server.new_match(match.token, game="nines")
    guest.press("Join Nines to 50")
    assert guest.saved().match_id == started.id


def test_a_form_that_back_restores_saves_what_it_shows(scoring, phone):
    match = scoring(hands=[{"bids": [4, 3, 3, 2]}])
    phone.menu("Fix a score", "The dealer")
    phone.page.evaluate("window.isSamePage = true")
    for points, pending in (("-50", ["−50 to come"]), ("-20", ["−20 to come"]), ("", [])):
        assert phone.page.evaluate("window.isSamePage")
        phone.page.get_by_label("Points").fill(points)
        phone.press("Save the hand")
        expect(phone.saved().page.locator(".pending")).to_have_text(pending)
        expect(phone.back().page.get_by_label("Points")).to_have_value(points)
    assert "adjustments" not in match.read()["hands"][0]


def test_home_says_what_is_unsent_and_sends_it(scoring, phone):
    match = scoring()
    phone.page.context.route("**/entries", lambda route: route.abort())
    phone.keys(4, 3, 3, 2, 8, 5)
    expect(phone.open("/").page.locator("#unsent")).to_contain_text("Not sent yet: 6 entries for Ann, Bob")
    phone.page.context.unroute("**/entries")
    phone.press("Open Spades to 500")
    phone.saved().shows(71, 50)
    assert len(said(match)) == 1


def test_the_history_hears_of_an_older_match_and_its_filter_tells_the_truth(server, phone):
    old = server.new_match(hands=[A_HAND], ended="called")
    server.new_match(old.token)
    history = phone.open(old.table_path).page.locator("#history")
    history.scroll_into_view_if_needed()
    history.get_by_label("Game").focus()
    old.put(1, {"bids": [5, 3, 3, 2]}, was=A_HAND)
    expect(history).to_contain_text("Ann & Cat win by 30")
    phone.shows(0, 0)
    history.get_by_label("Game").select_option("nines")
    expect(history).to_contain_text("No matches like that")
    phone.back()
    expect(history).to_contain_text("Ann & Cat win by 30")
    expect(history.get_by_label("Game")).to_have_value("")


def test_a_deleted_tables_matches_leave_the_cache(server, new_phone):
    match = server.new_match()
    other = server.new_match(match.token)
    owner, guest = (new_phone(host="127.0.0.1").join(path) for path in (match.owner_path, match.scorer_path))

    def is_kept(phone):
        return phone.page.evaluate("(path) => caches.match(path).then(Boolean)", other.path)

    for each in (owner, guest):
        eventually(lambda each=each: is_kept(each))
        each.open(match.path).saved()
    owner.open(f"{match.table_path}delete/").press("Delete everything")
    expect(guest.status).to_have_text("Closed")
    expect(guest.keypad).to_be_hidden()
    eventually(lambda: not is_kept(owner) and not is_kept(guest))

"""What those who do not keep score get: their own line, the score aloud, and a way to a new phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, SMALL_PHONE, TELEVISION
from tests.servers import ApiEvent

A_VOICE = """window.heard = [];
speechSynthesis.speak = ({ text }) => heard.push(text);"""
# Notes each thing that a screen reader would be told, other than the keypad's question.
A_READER = """window.heard = [];
for (const region of document.querySelectorAll("#announcer, [role=status], [role=alert]")) {
  new MutationObserver(() => region.textContent && region.checkVisibility() && heard.push(region.textContent))
    .observe(region, { childList: true, characterData: true, subtree: true });
}"""


def heard(phone, count):
    phone.page.wait_for_function("(count) => heard.length >= count", arg=count)
    return phone.page.evaluate("heard")


def test_the_scoreboard_leads_with_your_own_line(server, phone):
    match = server.new_match(hands=[A_HAND], first_dealer=3)
    phone.open(match.path).press("Say which one you are")
    phone.press("Bob")
    expect(phone.page.locator("#own-line")).to_have_text("You & Dan have 50 · 21 behind Your turn to bid.")
    match.put(2, {"bids": [None, 4, None, None]})
    expect(phone.page.locator("#own-line")).to_contain_text("You bid 4.")
    expect(phone.keypad).to_have_count(0)


def test_back_shows_the_name_that_was_said_since(server, phone):
    phone.open(server.new_match(hands=[A_HAND]).path).press("Say which one you are")
    phone.press("Bob")
    expect(phone.page.locator("#own-line")).to_be_visible()
    expect(phone.back().page.get_by_role("heading")).to_have_text("Which one are you?")
    expect(phone.back().page.locator("#own-line")).to_contain_text("You & Dan have 50")


@pytest.mark.parametrize("does_the_phone_know", [True, False])
def test_a_form_stays_on_its_page_until_the_server_answers(server, phone, does_the_phone_know):
    page = phone.open(f"{server.new_match(hands=[A_HAND]).path}me/").page
    if does_the_phone_know:
        page.context.set_offline(True)
    else:
        page.evaluate("() => { performance.now = () => 60_000; }")
        page.route("**/*", lambda route: route.abort())
    phone.press("Bob")
    expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
    page.context.set_offline(False)
    page.unroute("**/*")
    phone.press("Bob")
    expect(page.locator("#own-line")).to_contain_text("You & Dan have 50")


def test_a_form_that_waits_fades_and_takes_no_second_tap(server, phone):
    page, asked = phone.open(f"{server.new_match(hands=[A_HAND]).path}me/").page, []
    page.evaluate("() => { performance.now = () => 60_000; }")
    page.route("**/healthz", lambda route: asked.append(route))
    phone.press("Bob")
    expect(page.get_by_role("button", name="Bob")).to_have_css("opacity", "0.45")
    phone.press("Cat")
    (only,) = asked
    only.continue_()
    expect(page.locator("#own-line")).to_contain_text("You & Dan have 50")


@pytest.mark.parametrize("size", [SMALL_PHONE, TELEVISION])
def test_a_waiting_fine_leaves_the_totals_level(server, new_phone, size):
    match = server.new_match(hands=[A_HAND, {"adjustments": [{"side": 0, "points": -30}]}])
    phone = new_phone(size).open(match.path)
    expect(phone.page.locator(".pending")).to_have_text("−30 to come")
    ours, theirs = (each.bounding_box()["y"] for each in phone.totals.all())
    assert ours == pytest.approx(theirs, abs=0.5)


@pytest.mark.parametrize(("size", "text"), [(SMALL_PHONE, "150%"), (TELEVISION, "100%")])
def test_no_bidders_name_breaks_within_a_word(server, new_phone, size, text):
    names = ["Christopher", "Wilhelmina", "Bartholomew", "Maximiliano"]
    match = server.new_match(players=names, first_dealer=1, hands=[{"bids": [4, 3, 0, 2]}])
    page = new_phone(size).open(match.path).page
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
    lines = """(names) => names.map((name) => {
      const words = new Range();
      words.selectNodeContents(name);
      return words.getClientRects().length;
    })"""
    assert page.locator(".bidder > span").evaluate_all(lines) == [1, 1, 1, 1]


def test_an_event_leads_with_your_next_seat(server, phone):
    event = ApiEvent(server, 4, {"format": "knockout"})
    phone.open(event.path).press("Say which one you are")
    phone.press("S1")
    event.draw()
    expect(phone.page.locator("#found")).to_contain_text("Table 2")


def test_a_screen_reader_is_told_the_bids_the_result_and_the_dealer_and_no_more(scoring, phone):
    scoring(start={"totals": [0, 0], "bags": [9, 0]})
    phone.page.evaluate(A_READER)
    phone.keys(4, "Nil", 3, 6)
    assert heard(phone.saved(), 1) == ["Bids: Ann 4, Bob nil, Cat 3, Dan 6."]
    phone.keys(8, 0, 5)
    _, result = heard(phone.saved(), 2)
    ours, theirs = result.split("Bob & Dan")
    assert ("sandbag" in ours, "nil made" in theirs, "set" in theirs) == (True, True, True)
    assert result.endswith("Hand 2: Ann deals 13 cards each.")


def test_a_nil_is_told_as_made_with_no_server_too(scoring, phone):
    scoring()
    phone.with_prices().page.context.set_offline(True)
    phone.keys(4, "Nil", 3, 3, 8, 0, 5)
    expect(phone.page.locator("#announcer")).to_contain_text("nil made, 132 points")


def test_a_scoreboard_is_silent_until_it_is_asked_to_speak(server, phone):
    match = server.new_match()
    phone.page.add_init_script(A_VOICE)
    phone.open(match.path)
    match.put(1, A_HAND)
    phone.reckons(71, 50)
    phone.menu("Read the score aloud")
    assert heard(phone, 1) == ["Ann & Cat 71, Bob & Dan 50. Hand 2: Bob deals 13 cards each."]
    match.put(2, {"bids": [4, 3, 3, 2]})
    assert heard(phone, 2)[1].startswith("Bids: Cat 3")


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_tap(scoring, phone):
    phone.page.add_init_script(
        """let isTapped = false;
        addEventListener("pointerdown", () => (isTapped = true), true);
        navigator.wakeLock = { request: async () => (isTapped ? {} : Promise.reject(new Error())) };"""
    )
    scoring()
    expect(phone.page.locator("html")).not_to_have_attribute("data-locked", "")
    phone.keys(4)
    expect(phone.page.locator("html")).to_have_attribute("data-locked", "")


def test_a_download_from_a_home_screen_icon_leaves_the_page_where_it_is(server, new_phone):
    match = server.new_match(hands=[A_HAND])
    plain, secure = new_phone(), new_phone()
    secure.page.add_init_script(
        """navigator.canShare = () => true;
        navigator.share = async ({ files }) => (window.heard = files.map((file) => file.name));"""
    )
    for phone in (plain, secure):
        phone.page.add_init_script("navigator.standalone = true; window.heard = [];")
        phone.open(match.path).menu("Send, export")
        phone.press("CSV")
    expect(plain.page.get_by_label("The file’s address")).to_have_value(
        f"{plain.origin}{match.path}export.csv"
    )
    box = plain.page.get_by_role("dialog").bounding_box()
    assert box["y"] + box["height"] / 2 == pytest.approx(SMALL_PHONE["height"] / 2, abs=1)
    secure.press("Save or send it")
    assert heard(secure, 1)[0].endswith(".csv")
    secure.press("Done")
    expect(secure.page.get_by_role("link", name="CSV")).to_be_visible()


@pytest.mark.parametrize("page", ["match", "group"])
def test_an_icon_keeps_its_page_at_a_tap_that_comes_before_the_modules(server, phone, page):
    match = server.new_match(hands=[A_HAND])
    phone.page.add_init_script("navigator.standalone = true;")
    phone.page.route("**/js/page.*.js", lambda route: None)  # Never answered.
    path = f"{match.path}export/" if page == "match" else match.table_path
    phone.page.goto(phone.origin + path, wait_until="commit")
    phone.page.locator(".downloads a").first.dispatch_event("click")
    expect(phone.page.get_by_label("The file’s address")).to_have_value(re.compile(r"/export\.xlsx"))


def ask_to_move(old, new):
    old.open("/move/").press("Show a code")
    new.open("/move/").page.get_by_role("textbox").fill(old.page.locator(".short-code").inner_text())
    new.submit("Move here")
    expect(new.page.get_by_role("heading")).to_contain_text("Now approve it")


def test_a_move_cannot_be_approved_before_the_phone_has_looked_for_unsent_entries(phone, new_phone):
    phone.page.route("**/js/phone-move.*.js", lambda route: route.abort())
    ask_to_move(phone, new_phone())
    phone.page.reload()
    expect(phone.page.get_by_role("button", name="not mine")).to_be_visible()
    expect(phone.page.get_by_role("button", name="Approve")).to_have_count(0)


def test_a_move_waits_on_its_page_while_there_is_no_network(phone, new_phone):
    ask_to_move(phone, new_phone())
    approve = phone.page.get_by_role("button", name="Approve")
    expect(approve).to_be_enabled()
    phone.page.wait_for_load_state()
    phone.page.context.set_offline(True)
    expect(phone.page.get_by_text("The server is not answering")).to_be_visible()
    expect(approve).to_be_disabled()
    phone.page.context.set_offline(False)
    phone.press("Approve")
    expect(phone.page.get_by_text("Everything has moved")).to_be_visible()


def test_a_move_needs_no_script(new_phone):
    old = new_phone(java_script_enabled=False)
    ask_to_move(old, new_phone())
    old.page.reload()
    old.press("Approve")
    expect(old.page.get_by_text("Everything has moved")).to_be_visible()


def test_moving_to_a_new_phone_waits_for_unsent_entries(scoring, phone, new_phone):
    match = scoring()
    phone.page.context.route("**/entries", lambda route: route.abort())
    phone.keys(4)
    ask_to_move(phone, new := new_phone())
    expect(phone.page.get_by_role("button", name="Approve")).to_be_disabled()
    phone.page.context.unroute("**/entries")
    phone.press("Approve")
    new.press("Carry on")
    expect(new.question).to_have_text("Bob bids")
    expect(phone.open(match.path).keypad).to_have_count(0)

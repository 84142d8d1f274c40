"""Televisions, notches, large text, and browsers in which the scripts fail."""

from playwright.sync_api import expect

from tests.browser.phones import A_HAND, TELEVISION, said

FONT_SIZE = "(each) => parseFloat(getComputedStyle(each).fontSize)"
BREAK_THE_BOARD = "Element.prototype.replaceChildren = () => null.broken"


def test_a_television_finds_its_table_by_a_code_and_shows_every_bid_and_notice_large(
    scoring, phone, new_phone
):
    names = [f"Bartholomew Fitzgerald-Jones the {letter}th" for letter in "ABCDEFGHIJ"]
    scoring(game="nines", players=names, rules={"cards": 5}, hands=[{"bids": [1] * 10}])
    television = new_phone(TELEVISION).open("/tv")
    phone.press("Share")
    phone.tap(phone.page.get_by_text("Put it on a television"))
    phone.page.get_by_label("Code", exact=True).fill(television.page.locator("#code").inner_text())
    phone.press("Show the scoreboard there")
    expect(television.page.locator(".needs")).to_have_text(["Needs 1"] * 10)
    for each in television.page.locator(".needs, .name .parted :nth-child(2)").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    television.page.context.set_offline(True)
    expect(notice := television.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert notice.evaluate(FONT_SIZE) >= television.page.locator("body").evaluate(FONT_SIZE) > 30


def test_every_key_is_in_view_beside_a_notch_and_at_twice_the_text_size(scoring, phone):
    scoring(hands=[A_HAND] * 3)
    keys = phone.page.locator("#numbers button, #question").all()
    phone.page.evaluate('document.documentElement.style.fontSize = "200%"')
    for key in keys:
        expect(key).to_be_in_viewport(ratio=0.99)
    phone.page.set_viewport_size({"width": 844, "height": 390})
    insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
    phone.page.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for key in keys:
        expect(key).to_be_in_viewport(ratio=0.99)
        assert key.evaluate("(each) => each.getBoundingClientRect().right") <= 844 - 47


def test_a_board_that_the_script_cannot_draw_is_drawn_the_plain_way(server, phone):
    match = server.new_match()
    expect(phone.open(match.path).status).to_have_text("Live")
    phone.page.evaluate(f"() => {{ {BREAK_THE_BOARD}; }}")
    match.put(1, A_HAND)
    phone.shows(71, 50)
    assert phone.errors
    phone.errors.clear()


def test_a_fault_in_the_keypad_is_not_blamed_on_the_network(scoring, phone):
    match = scoring()
    phone.page.evaluate("() => { window.AbortController = undefined; }")
    phone.keys(4)
    expect(phone.page.locator("#fault")).to_contain_text("has hit a fault")
    expect(phone.status).not_to_contain_text("offline")
    phone.page.reload()
    phone.saved().errors.clear()
    assert said(match)[0][0][0] == 4


def test_a_keypad_that_does_not_load_gives_way_to_the_plain_form(server, phone):
    match = server.new_match()
    phone.page.route("**/bundles/score.*", lambda route: route.abort())
    phone.open(match.scorer_path).press("Keep score on this device")
    expect(phone.page.get_by_role("alert")).to_contain_text("The keypad did not start")
    phone.page.get_by_label("Ann bid").select_option("4")
    phone.press("Save the hand")
    expect(phone.page.locator(".now")).to_contain_text("Ann 4")


def test_on_plain_http_a_blank_video_plays_to_keep_the_screen_on(scoring, phone):
    scoring(rules={"bidding": "side"})
    phone.page.wait_for_function(
        "(video) => !video.paused && video.videoWidth", arg=phone.page.locator("video").element_handle()
    )
    expect(phone.hint).to_have_text("Hand 1 · Dan deals")

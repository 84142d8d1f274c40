import re

from playwright.sync_api import expect

from tests.browser.phones import A_HAND, HOST, TELEVISION


def test_a_viewer_is_told_of_a_stale_board_and_catches_up_after_a_restart(own_server, new_phone):
    match = own_server.new_match()
    viewer = new_phone(at=own_server).open(match.path)
    expect(viewer.status).to_have_text("Live")
    own_server.kill()
    expect(viewer.page.get_by_role("alert")).to_contain_text("No connection. This is the score as of")
    own_server.start()
    match.put(1, A_HAND)
    viewer.shows(71, 50)
    expect(viewer.page.get_by_role("alert")).to_be_hidden()


def test_a_restore_turns_the_board_back(own_server, new_phone, tmp_path):
    match = own_server.new_match(first_dealer=3, hands=[A_HAND])
    assert own_server.run("backup", tmp_path / "backup").returncode == 0
    scorer, viewer = (
        new_phone(at=own_server).join(match.scorer_path),
        new_phone(at=own_server).open(match.path),
    )
    scorer.keys(3, 3, 3, 3, 6, 7)
    viewer.shows(132, 110)
    scorer.saved()
    own_server.kill()
    assert own_server.run("restore", tmp_path / "backup").returncode == 0
    own_server.start()
    for each in (scorer, viewer):
        each.shows(71, 50)


def test_a_sleeping_phone_gives_up_its_stream_and_catches_up_on_waking(server, phone):
    match = server.new_match()
    expect(phone.open(match.path).status).to_have_text("Live")
    set_hidden = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with phone.page.expect_event("requestfailed", lambda request: "/live" in request.url):
        phone.page.evaluate(set_hidden, True)
    match.put(1, A_HAND)
    phone.page.evaluate(set_hidden, False)
    phone.shows(71, 50)


def test_the_page_polls_when_a_proxy_holds_the_stream_back(server, phone):
    match = server.new_match()
    phone.page.route("**/live?*", lambda route: None)
    phone.open(match.path)
    match.put(1, A_HAND)
    phone.shows(71, 50)
    expect(phone.status).to_have_text("Live")


def test_a_replaced_link_closes_an_open_board(server, new_phone):
    match = server.new_match()
    owner, viewer = new_phone().join(match.owner_path), new_phone().open(match.path)
    expect(viewer.status).to_have_text("Live")
    owner.press("Share")
    owner.page.get_by_text("Stop this link working").click()
    owner.press("Replace the match’s link")
    expect(viewer.page.get_by_role("alert")).to_contain_text("This link has been replaced")


def test_the_link_is_copied_on_plain_http(scoring, phone):
    match = scoring()
    phone.press("Share")
    assert phone.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    phone.press("Copy link")
    expect(phone.page.get_by_role("button", name="Copied")).to_be_visible()
    field = phone.open("/").page.get_by_label("Player 1", exact=True)
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(re.compile(rf"^http://{HOST}:\d+{match.path}$"))


def test_plain_http_says_that_it_cannot_keep_the_screen_on(scoring, phone):
    scoring()
    phone.page.locator(".menu > summary").click()
    expect(phone.page.get_by_text("If the screen turns off")).to_be_visible()


def test_the_share_sheet_and_wake_lock_are_used_where_the_browser_has_them(scoring, phone):
    phone.page.add_init_script(
        """window.asked = [];
        navigator.share = async ({ url }) => asked.push(url);
        navigator.wakeLock = { request: async (kind) => asked.push(kind) };"""
    )
    match = scoring()
    assert phone.page.evaluate("asked") == ["screen"]
    phone.press("Share")
    phone.press("Send…")
    assert phone.page.evaluate("asked") == [phone.origin + match.path]


def test_markup_in_names_stays_text_on_the_live_board_and_keypad(scoring, phone):
    names = ["<img src=x>", "</script><b>x", "\"'&amp;", "{{ 7 }}"]
    scoring(game="nines", players=names)
    phone.keys(2, 2, 2, 3, 2, 2, 2, 3)
    phone.shows(12, 12, 12, 13)
    expect(phone.page.locator(".name")).to_contain_text(names)
    expect(phone.question).to_have_text("</script><b>x bids")
    expect(phone.page.locator("img")).to_have_count(0)


def test_a_tables_history_keeps_up_while_it_is_in_view(server, new_phone):
    match = server.new_match()
    television, requests = new_phone(TELEVISION).open(match.table_path), []
    television.page.on("request", lambda request: requests.append(request.url))
    server.new_match(match.token, hands=[A_HAND], ended="called")
    television.shows(71, 50)
    assert television.page.url not in requests
    history = television.page.locator("#history")
    history.scroll_into_view_if_needed()
    expect(history.locator(".list b")).to_have_text(["Ann & Cat win by 21", "On the first hand"])
    history.locator("summary").click()
    server.new_match(match.token)
    expect(history.locator(".list b")).to_have_count(3)
    expect(history.locator("details")).to_have_attribute("open", "")
    history.get_by_label("Game").select_option("nines")
    expect(history).to_contain_text("No matches like that")

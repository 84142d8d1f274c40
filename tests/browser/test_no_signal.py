"""A whole evening with no server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, HOST
from tests.servers import eventually

ANN_FIRST = (4, 3, 3, 2, 8, 5)  # 71 for the side that bids first, and 50.


def history_of(server, table_path):
    matches = server.http.get(f"{table_path}export.json").json()["matches"]
    return [(each["players"], each["score"]["totals"], each["score"]["status"]) for each in matches]


@pytest.mark.parametrize("host", [HOST, "127.0.0.1"], ids=["plain http", "as on https"])
def test_three_matches_with_the_server_down(own_server, new_phone, host):
    match = own_server.new_match(first_dealer=3, rules={"target": 70})
    phone = new_phone(at=own_server, host=host).join(match.scorer_path).with_prices()
    page, is_secure = phone.page, host != HOST
    if is_secure:
        phone.with_offline_copy()
    own_server.kill()
    for button, winners in (("Rematch", "Ann & Cat"), ("Swap partners", "Bob & Dan"), (None, "Ann & Dan")):
        phone.keys(*ANN_FIRST)
        expect(page.locator(".result")).to_have_text(re.compile(f"{winners} win by 21.*reached 70"))
        expect(page.locator("#waiting")).to_contain_text("This result is not yet confirmed")
        if is_secure:
            page.reload()
            expect(page.locator(".result")).to_contain_text(winners)
        else:
            expect(page.locator("#waiting")).to_contain_text("do not reload")
        if button:
            phone.press(button)
            phone.reckons(0, 0)
    own_server.start()
    phone.saved()
    assert phone.match_id != match.id
    assert history_of(own_server, match.table_path) == [
        (["Ann", "Bob", "Cat", "Dan"], [71, 50], "won"),
        (["Ann", "Bob", "Cat", "Dan"], [50, 71], "won"),
        (["Ann", "Bob", "Dan", "Cat"], [71, 50], "won"),
    ]


def test_a_phone_that_has_seen_the_home_page_starts_a_match_with_no_network(own_server, new_phone):
    phone = new_phone(at=own_server, host="127.0.0.1").open("/")
    page = phone.page
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    own_server.kill()
    phone.open("/").page.get_by_label("Game").select_option("Nines to 50")
    page.get_by_label("Players").select_option("3")
    for seat, name in enumerate(["Eve", "eve", "Gus"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.press("Start the match")
    expect(page.get_by_role("alert")).to_contain_text("Two players are called eve")
    page.get_by_label("Player 2", exact=True).fill("Fay")
    phone.press("Start the match")
    expect(phone.question).to_have_text("Fay bids")
    phone.keys(4, "Nil", 1, 4, 0, 5)
    phone.reckons(0, 14, 15)
    phone.open("/").press("Eve, Fay, Gus")
    phone.reckons(0, 14, 15)
    own_server.start()
    phone.saved().shows(0, 14, 15)
    assert own_server.http.get(f"/api/matches/{phone.match_id}").json()["score"]["totals"] == [0, 14, 15]


@pytest.mark.parametrize(
    ("game", "players", "most", "totals"),
    [
        ("Wizard", 3, 20, (20, 30, -10)),
        ("Pocha", 4, 10, (10, 15, -5, 10)),
        ("Up and Down the River", 3, 10, (10, 11, 0)),
    ],
)
def test_so_does_a_relative_of_nines(own_server, new_phone, game, players, most, totals):
    phone = new_phone(at=own_server, host="127.0.0.1").open("/")
    page = phone.page
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    own_server.kill()
    phone.open("/").page.get_by_label("Game").select_option(game)
    page.get_by_label("Players").select_option(str(players))
    phone.press("Start the match")
    expect(page.locator("#numbers button:not(.back)")).to_have_text([str(key) for key in range(most + 1)])
    phone.keys(1, 1, *[0] * (players - 2), 1, *[0] * (players - 1))
    phone.reckons(*totals)
    own_server.start()
    phone.saved().shows(*totals)
    expect(page.locator("#title")).to_have_text(game)


def test_a_match_whose_page_slipped_past_the_worker_can_be_reloaded(own_server, new_phone):
    match = own_server.new_match(first_dealer=3)
    phone = new_phone(at=own_server, host="127.0.0.1").open("/")
    page = phone.page
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    # As when Start is tapped while the worker is being installed.
    with phone.past_the_worker():
        phone.join(match.scorer_path).with_prices()
    phone.with_offline_copy()
    own_server.kill()
    phone.keys(*ANN_FIRST)
    page.reload()
    phone.reckons(71, 50)
    phone.open("/")
    expect(page.get_by_label("Player 3", exact=True)).to_have_value("Cat")
    expect(page.get_by_role("link", name="Ann, Bob, Cat, Dan")).to_be_visible()
    page.evaluate("async path => (await caches.open((await caches.keys())[0])).delete(path)", match.path)
    page.reload()
    expect(page.locator("#unsent-matches")).to_contain_text("It will open when the connection is back")
    expect(page.locator("#unsent-matches a")).to_have_count(0)


def test_a_slip_on_plain_http_does_not_end_the_evening(own_server, new_phone):
    phone = new_phone(at=own_server).start(["Ann", "Bob", "Cat", "Dan"]).with_prices()
    own_server.kill()
    phone.keys(*ANN_FIRST[:2])
    expect(phone.page.locator("#waiting")).to_be_visible()
    phone.back().press("Back to the match")
    expect(phone.question).to_have_text("Cat bids")


def test_the_advice_to_stay_goes_at_the_next_tap(scoring, phone):
    scoring()
    phone.with_prices().page.context.set_offline(True)
    expect(phone.status).to_have_text("Saved, offline")
    phone.press("Share")
    expect(phone.page.locator("#stale")).to_contain_text("That needs the connection")
    phone.keys(4)
    expect(phone.page.locator("#stale")).to_be_hidden()


def test_scores_follow_every_tap_and_the_server_has_the_last_word(scoring, phone):
    match = scoring(hands=[A_HAND], first_dealer=2, start={"totals": [10, 0], "bags": [8, 0]})
    phone.with_prices().page.context.set_offline(True)
    in_the_same_frame = phone.page.evaluate(
        """(numbers) => {
          for (const number of numbers) document.querySelectorAll("#numbers button")[number].click();
          return [...document.querySelectorAll(".total")].map((each) => each.textContent);
        }""",
        [4, 3, 3, 2, 8, 5],
    )
    assert in_the_same_frame == ["52", "100"]
    expect(phone.page.locator(".sheet tr").last).to_contain_text("bid 7, took 8 sandbag")
    phone.hand(1)
    phone.seat("Bob")
    phone.keys(9)
    phone.reckons(52, -60)
    expect(phone.page.get_by_role("button", name="Blind nil")).to_be_visible()
    phone.undo()
    phone.reckons(52, 100)
    expect(phone.page.get_by_role("button", name="Blind nil")).to_be_hidden()
    match.put(1, {"adjustments": [{"side": 1, "points": -30}]}, was=A_HAND)
    phone.page.context.set_offline(False)
    phone.saved().shows(52, 70)
    expect(phone.page.locator(".notes")).to_contain_text("This phone had Ann & Cat 52, Bob & Dan 100")


def test_two_phones_that_each_began_the_rematch_offline_have_one_match(server, new_phone):
    match = server.new_match(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    phones = [new_phone().join(match.scorer_path).with_prices() for _ in range(2)]
    for phone, taps in zip(phones, (ANN_FIRST[:3], ANN_FIRST), strict=True):
        phone.page.context.set_offline(True)
        phone.press("Rematch")
        phone.keys(*taps)
    for phone in phones:
        phone.page.context.set_offline(False)
        phone.saved()
    assert [totals for _, totals, _ in history_of(server, match.table_path)] == [[71, 50], [71, 50]]


def test_two_phones_that_differ_in_one_bid_of_their_rematch_are_asked(server, new_phone):
    match = server.new_match(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    first, second = (new_phone().join(match.scorer_path).with_prices() for _ in range(2))
    for phone, taps in ((first, (3, 3, 3, 2, 8, 5)), (second, ANN_FIRST)):
        phone.page.context.set_offline(True)
        phone.press("Rematch")
        phone.keys(*taps)
    first.page.context.set_offline(False)
    first.saved()
    second.page.context.set_offline(False)
    expect(second.page.get_by_role("dialog")).to_contain_text("Hand 1: which is right?")
    second.press("Keep mine")
    first.shows(71, 50)
    assert [totals for _, totals, _ in history_of(server, match.table_path)] == [[71, 50], [71, 50]]


@pytest.mark.parametrize("is_rule", [False, True], ids=["a fine", "a higher target"])
def test_a_win_that_is_undone_is_told_even_during_the_rematch(scoring, phone, new_phone, is_rule):
    match = scoring(rules={"target": 70})
    context = phone.with_prices().page.context
    context.set_offline(True)
    phone.keys(*ANN_FIRST)
    phone.press("Rematch")
    phone.keys(4)
    if is_rule:
        other = new_phone().join(match.scorer_path).open(f"{match.path}rules/change/")
        other.page.get_by_label("Play to", exact=True).fill("100")
        other.press("Preview")
        other.press("Apply")
        other.saved()
    else:
        match.put(1, {"adjustments": [{"side": 0, "points": -30}]})
    context.set_offline(False)
    note = phone.saved().page.locator("#unsent")
    expect(note).to_contain_text("This phone had Ann & Cat 71, Bob & Dan 50. That result has changed")
    phone.page.reload()
    expect(note).to_contain_text("In play after 1 hand")
    phone.press("OK")
    expect(note).to_be_empty()


def test_a_phone_that_is_withdrawn_during_a_rematch_is_told(server, scoring, phone, new_phone):
    match = scoring(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    phone.with_prices().page.context.set_offline(True)
    for _ in range(2):
        phone.press("Rematch")
        phone.keys(*ANN_FIRST)
    owner = new_phone().join(match.owner_path).open(f"{match.table_path}links/")
    owner.press(re.compile("^Withdraw"))
    owner.press("Withdraw it")
    expect(owner.page.locator("main")).to_contain_text("no longer keeps score")
    phone.page.context.set_offline(False)
    expect(phone.page.get_by_role("dialog")).to_contain_text("withdrawn this device")
    assert len(history_of(server, match.table_path)) == 1


def test_a_moment_of_signal_loads_no_page(server, scoring, phone):
    match = scoring(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    page = phone.with_prices().page
    page.context.set_offline(True)
    phone.press("Rematch")
    phone.keys(*ANN_FIRST[:3])
    page.context.route(lambda url: not url.endswith("/scoring/"), lambda route: route.abort())
    page.context.set_offline(False)
    page.wait_for_url(lambda url: match.id not in url, wait_until="commit")
    phone.keys(*ANN_FIRST[3:])
    phone.reckons(71, 50)
    page.context.unroute_all()
    phone.saved()
    assert match.id not in page.locator("body").inner_html()
    phone.press("Rematch")
    phone.shows(0, 0)
    assert len(history_of(server, match.table_path)) == 3


def test_a_ruling_shows_on_its_card_with_no_server(scoring, phone):
    scoring()
    phone.with_prices().page.context.set_offline(True)
    phone.menu("Penalty", "Dock tricks")
    phone.press("Bob & Dan −2")
    expect(phone.page.locator(".side-1 .ruled")).to_have_text("docked 2 tricks")


def test_a_new_fine_needs_no_server(scoring, phone):
    match = scoring()
    page = phone.with_prices().page
    page.context.set_offline(True)
    phone.menu("Penalty", "Fine or bonus")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("What for").fill("Table  talk")
    dialog.get_by_role("button", name="Fine").click()
    expect(dialog.get_by_role("alert")).to_contain_text("whole number")
    dialog.get_by_label("Points").press_sequentially("30")
    dialog.get_by_role("button", name="Fine").click()
    phone.press(re.compile("^Bob & Dan$"))
    phone.keys(*ANN_FIRST)
    phone.reckons(71, 20)
    page.context.set_offline(False)
    phone.saved().shows(71, 20)
    assert match.read()["hands"][0]["adjustments"] == [{"side": 1, "points": -30, "note": "Table talk"}]


def test_a_rematch_keeps_its_place_when_the_network_comes_back_for_a_moment(scoring, phone):
    match = scoring(hands=[A_HAND], first_dealer=2, rules={"target": 70})
    context = phone.with_prices().page.context
    context.set_offline(True)
    phone.press("Rematch")
    phone.keys(*ANN_FIRST[:5])
    context.route("**/entries", lambda route: route.abort())
    context.set_offline(False)
    phone.page.wait_for_url(lambda url: match.id not in url)
    expect(phone.question).to_have_text("Bob & Dan took")
    phone.keys(5)
    phone.reckons(71, 50)
    context.unroute("**/entries")
    phone.saved().shows(71, 50)


def test_a_result_that_is_put_back_blames_no_other_phone_and_can_be_corrected(scoring, phone):
    scoring(result={"totals": [533, 122]})
    phone.press("Correct")
    phone.press("Take it back")
    phone.with_prices().page.context.set_offline(True)
    phone.undo()
    expect(phone.page.locator("#waiting")).to_contain_text("Totals not yet updated.")
    phone.page.context.set_offline(False)
    phone.saved().shows(533, 122)
    expect(phone.page.locator(".notes")).not_to_contain_text("another phone")
    phone.press("Correct")
    expect(phone.page.get_by_role("heading", name="Correct the result")).to_be_visible()


@pytest.mark.parametrize("is_left_open", [True, False], ids=["from its keypad", "from the home page"])
def test_entries_for_a_table_that_has_expired_start_a_new_one(own_server, new_phone, is_left_open):
    match = own_server.new_match(first_dealer=3, rules={"target": 250})
    phone = new_phone(at=own_server).join(match.scorer_path).with_prices()
    own_server.kill()
    phone.keys(*ANN_FIRST)
    phone.reckons(71, 50)
    if not is_left_open:
        phone.page.goto("about:blank")
    expiry = (
        "Table.objects.update(opened_on='2020-01-01'); expiring.remove_unused(); print(Table.objects.count())"
    )
    script = f"from scorekeeper.tables.writes import expiring; {expiry}"
    assert own_server.run("shell", "-c", script).stdout.split()[-1] == "0"
    phone.page.route("**/entries", lambda route: route.abort())
    own_server.start()
    if is_left_open:  # It hears that the link is dead before its entries get through.
        expect(phone.page.locator("body")).to_have_class(re.compile("is-gone"))
    phone.page.unroute("**/entries")
    if not is_left_open:
        phone.open("/")
        phone.tap(phone.page.get_by_role("link", name="Open the match"))
    phone.saved()
    phone.shows(71, 50)
    phone.keys(*ANN_FIRST)
    phone.saved()
    assert (len(match.read()["hands"]), match.read()["rules"]["target"]) == (2, 250)


def test_twice_the_contract_is_a_set_with_no_server(scoring, phone):
    scoring(rules={"double_is_set": True})
    phone.with_prices().page.context.set_offline(True)
    phone.keys(2, 2, 2, 2, 8, 5)
    phone.reckons(-40, 41)
    phone.page.context.set_offline(False)
    phone.shows(-40, 41)

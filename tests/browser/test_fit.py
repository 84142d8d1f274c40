"""What must fit on a small phone, and what it may weigh."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, LARGE_PHONE, SMALL_PHONE, TELEVISION

LANDSCAPE = {"width": 640, "height": 360}
LONG_NAMES = [f"{letter}{'W' * 39}" for letter in "ABCDEFGHIJ"]
MATCHES = {
    "spades": {"hands": [A_HAND] * 6, "start": {"totals": [20, 0], "bags": [2, 0]}},
    "ten players": {"game": "nines", "players": LONG_NAMES, "rules": {"cards": 10}},
    "17 tricks": {"players": LONG_NAMES[:6], "start": {"totals": [-150, 450, 1], "bags": [9, 9, 9]}},
    "six alone": {"players": LONG_NAMES[:6], "rules": {"partners": False}},
    "long names": {
        "players": LONG_NAMES[:4],
        "title": "W" * 80,
        "start": {"totals": [450, -150], "bags": [8, 9]},
    },
    "right to left": {"players": ["אברהם", "محمد عبد الله", "שרה", "فاطمة"], "hands": [A_HAND]},
}
BOXES = "(elements) => elements.map((each) => each.getBoundingClientRect().toJSON())"
OVERFLOW = """() => [
  document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"""


def key_boxes(phone):
    return phone.page.locator("#numbers button").evaluate_all(BOXES)


@pytest.mark.parametrize("match", MATCHES.values(), ids=MATCHES)
def test_totals_question_and_keypad_fit_without_scrolling(scoring, phone, match):
    scoring(**match)
    for size in (SMALL_PHONE, LARGE_PHONE, LANDSCAPE):
        phone.page.set_viewport_size(size)
        assert phone.page.evaluate(OVERFLOW) == [0, 0], size
        for box in phone.page.locator(".total, #question, #pad button:visible").evaluate_all(BOXES):
            assert 0 <= box["left"] < box["right"] <= size["width"]
            assert 0 <= box["top"] < box["bottom"] <= size["height"]
        buttons = phone.page.locator("#pad button:visible").evaluate_all(BOXES)
        assert min(min(box["width"], box["height"]) for box in buttons) >= 44
    expect(phone.page.locator("input:visible, select:visible")).to_have_count(0)


@pytest.mark.parametrize("players", [5, 6, 8, 10])
def test_every_players_column_is_on_a_small_phone(scoring, phone, players):
    said = [1] + ["nil"] * (players - 1)
    hand = {"bids": said, "tricks": [1] + [0] * (players - 1)}
    scoring(game="nines", players=LONG_NAMES[:players], rules={"cards": 1, "target": None}, hands=[hand] * 8)
    expect(phone.page.locator(".sheet td b").last).to_be_in_viewport(ratio=0.99)
    assert phone.page.locator(".sheet").evaluate("(sheet) => sheet.scrollWidth - sheet.clientWidth") == 0


def test_keys_never_move(scoring, phone):
    scoring(game="nines", rules={"sequence": "down", "hook": True})
    first = key_boxes(phone)
    for key in (2, 2, 2, 3, 3, 2, 2, 2, 9, 3, 1):  # With an overruled key and a miscount on the way.
        phone.keys(key)
        assert key_boxes(phone) == first


@pytest.mark.parametrize("name", ["spades", "ten players"])
def test_at_twice_the_text_size_nothing_is_cut_off_sideways(scoring, phone, name):
    match = scoring(**MATCHES[name])
    for path in (match.path, f"{match.path}tv/", "/", match.table_path):
        phone.open(path).page.evaluate('document.documentElement.style.fontSize = "200%"')
        assert phone.page.evaluate(OVERFLOW)[0] == 0, path
        spills = (
            "(keys) => keys.filter((key) => key.scrollWidth > key.clientWidth).map((key) => key.textContent)"
        )
        assert phone.page.locator("#numbers button, .totals li, .sheet td div").evaluate_all(spills) == []


def test_a_forms_error_is_not_hidden_behind_its_button(scoring, phone):
    hand = {"bids": [1] * 8, "tricks": [1] * 6 + [0] * 2}
    match = scoring(game="nines", players=["Ann", *"BCDEFGH"], rules={"cards": 6}, hands=[hand])
    page = phone.open(f"{match.path}hands/1/").page
    page.get_by_label("Ann took").select_option("2")
    phone.press("Save the hand")
    error = page.get_by_role("alert")
    expect(error).to_be_in_viewport(ratio=1)
    box = error.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".start").bounding_box()["y"]


@pytest.mark.parametrize("name", ["spades", "ten players", "long names"])
def test_the_board_fills_a_television(server, new_phone, name):
    match = server.new_match(**MATCHES[name])
    television = new_phone(TELEVISION).open(match.table_path)
    for each in television.page.locator(".totals, .now, .follow img, .sheet, .chart").all():
        expect(each).to_be_in_viewport(ratio=1)
    assert television.totals.first.bounding_box()["height"] >= 90
    assert television.page.locator(".totals").bounding_box()["width"] >= 0.9 * TELEVISION["width"]


def test_the_first_load_of_the_match_page_is_at_most_50_kb(server, phone, new_phone):
    match = server.new_match(hands=[A_HAND] * 15, rules={"target": 2000})
    cookies = phone.join(match.scorer_path).page.context.cookies()
    fresh, requests = new_phone(storage_state={"cookies": cookies}), []
    fresh.page.on("request", note := lambda request: requests.append(request))
    fresh.open(match.path).saved().with_prices()
    fresh.page.remove_listener("request", note)

    assert all(request.url.startswith(fresh.origin) for request in requests)
    sizes = [request.sizes() for request in requests if "/live?" not in request.url]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    # A headless browser does not fetch the icon or the manifest, and the stream never finishes.
    for address in fresh.page.locator("[rel=icon], [rel=manifest]").evaluate_all(
        "(all) => all.map((a) => a.href)"
    ):
        weight += server.http.get(address.removeprefix(fresh.origin)).num_bytes_downloaded
    (live,) = (request.url for request in requests if "/live?" in request.url)
    with server.http.stream("GET", live.removeprefix(fresh.origin)) as stream:
        next(line for line in stream.iter_lines() if line.startswith("data:"))
        weight += stream.num_bytes_downloaded + sum(
            len(name + value) + 4 for name, value in stream.headers.raw
        )
    print(f"First load: {weight} bytes")
    assert weight <= 50_000
    fresh.keys(4, 3, 3, 2, 5, 8)
    fresh.saved()
    assert len(match.read()["hands"]) == 16

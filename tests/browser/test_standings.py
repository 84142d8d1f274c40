"""The pages of a weekly group: statistics, seasons, rating moves and the recap."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, SMALL_PHONE, TELEVISION

LONG_NAME = "Bartholomew Featherstonehaugh the Third"
NAMES = ["محمد", "Hélène", "Дмитрий", LONG_NAME, "<b>Ann</b>", "美咲"]
# Notes what the recap's picture is given to write, and where that ends.
WATCH_THE_PEN = """
  window.written = [];
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
    const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(words);
    written.push({ words: String(words), left: x - left, right: x + right, y });
    fillText.call(this, words, x, y);
  };
"""


@pytest.fixture
def group(server):
    """Its latest match, after an evening of six results."""
    match = server.new_match(players=NAMES[:4], hands=[A_HAND], ended="called")
    now = datetime.now(UTC).isoformat()
    for turn in range(6):
        players = (NAMES[turn:] + NAMES[:turn])[:4]
        server.new_match(match.token, players=players, started_at=now, result={"totals": [500, 110 * turn]})
    return match


def fits(phone):
    return phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_screen_is_accessible_and_fits_a_phone(group, phone, audit):
    def check(screen):
        assert fits(phone), screen
        return audit(phone, screen)

    phone.join(group.scorer_path).open(f"{group.table_path}seasons/").press("New season")
    phone.submit("Save the season")
    check("a season with no name")
    phone.page.get_by_label("Name").fill("Winter")
    phone.page.get_by_label("First day").fill("2020-01-01")
    phone.submit("Save the season")
    check("seasons")
    phone.press("Leading")
    check("statistics")
    phone.press(LONG_NAME)
    check("player")
    for path in (f"{group.path}ratings/", f"{group.table_path}settings/?find=a", f"{group.table_path}recap/"):
        phone.open(path)
        check(path)
    phone.page.set_viewport_size(TELEVISION)
    phone.open(f"{group.table_path}statistics/")
    assert check("statistics, wide") == []


def test_a_champion_is_accessible(server, phone, audit):
    match = server.new_match(started_at="2020-06-01T20:00Z", result={"winner": 0})
    phone.join(match.scorer_path).open(f"{match.table_path}seasons/new/")
    for label, typed in (("Name", "Summer"), ("First day", "2020-06-01"), ("Last day", "2020-06-30")):
        phone.page.get_by_label(label).fill(typed)
    phone.press("Save the season")
    phone.press("Champions: Ann and Cat")
    expect(phone.page.locator(".champion")).to_contain_text("Ann and Cat")
    assert audit(phone, "champion") == []


def test_the_standings_fit_a_phone_and_have_the_chart_beside_them_on_a_wide_screen(group, new_phone):
    def boxes(size):
        page = new_phone(size).open(f"{group.table_path}statistics/").page
        return [page.locator(part).bounding_box() for part in (".sideways:has(.standings)", ".rating-chart")]

    table, chart = boxes(SMALL_PHONE)
    assert (table["x"] + table["width"] <= SMALL_PHONE["width"], chart["y"] > table["y"]) == (True, True)
    table, chart = boxes(TELEVISION)
    assert (chart["x"] > table["x"] + table["width"], chart["width"] > SMALL_PHONE["width"]) == (True, True)


def test_the_last_hand_brings_each_players_rating_move(server, scoring, phone, new_phone):
    match = scoring(rules={"target": 50})
    for turn in range(4):
        server.new_match(match.token, started_at="2020-06-01T20:00Z", result={"winner": turn % 2})
    phone.open(match.path)
    phone.keys(4, 3, 3, 2, 8, 5)
    moves = re.compile(r"Ratings: Ann\s\+\d+, Cat\s\+\d+, Bob\s−\d+, Dan\s−\d+")
    expect(phone.page.locator(".result a")).to_have_text(moves)
    expect(new_phone().open(match.path).page.locator(".result a")).to_have_text(moves)
    match.put(1, {**A_HAND, "tricks": [6, 7, "partner", "partner"]}, was=A_HAND)
    expect(phone.page.locator(".result a")).to_contain_text("Ratings: Bob")


def test_ten_long_names_leave_the_rematch_in_reach(server, phone):
    players = [f"{LONG_NAME[:-2]} {number}" for number in range(10)]
    match = server.new_match(game="nines", players=players, result={"totals": list(range(10))})
    for _ in range(4):
        server.new_match(match.token, game="nines", players=players, result={"totals": list(range(10))})
    phone.join(match.scorer_path)
    expect(phone.page.locator(".result a")).to_contain_text("Ratings:")
    assert phone.page.locator(".result a").bounding_box()["height"] < 50
    expect(phone.page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)


def test_the_recaps_picture_has_every_name_within_its_edges_and_can_be_saved(group, phone):
    phone.page.add_init_script(WATCH_THE_PEN)
    phone.open(group.table_path).press("Recap")
    picture = phone.page.get_by_role("img", name="The results and standings")
    expect(picture).to_be_visible()
    width, height = picture.evaluate("(image) => [image.naturalWidth, image.naturalHeight]")
    written = phone.page.evaluate("written")
    words = {each["words"].strip("\u2068\u2069") for each in written}
    assert {*NAMES, "500", "440", "All time"} - words == {LONG_NAME}
    assert any(re.fullmatch("Bartholomew.*…", each) for each in words)
    assert all(0 < each["left"] <= each["right"] < width and each["y"] < height for each in written)
    with phone.page.expect_download() as saving:
        phone.press("Save picture")
    assert saving.value.suggested_filename.endswith(".png")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_recaps_text_is_copied_on_plain_http(group, phone):
    phone.open(f"{group.table_path}recap/").press("Copy text")
    text = phone.page.get_by_label("As text").input_value()
    phone.open("/open/").page.evaluate("document.body.append(document.createElement('textarea'))")
    phone.page.locator("textarea").press("Control+v")
    expect(phone.page.locator("textarea")).to_have_value(text)
    assert all(name in text for name in NAMES)

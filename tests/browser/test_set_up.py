import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND
from tests.servers import PLAYERS


def test_names_typed_while_the_screen_is_redrawn_are_kept(phone):
    page, held = phone.open("/").page, []
    page.route("**/", lambda route: held.append(route))
    with page.expect_request("**/"):
        page.locator("#game-nines").click()
    page.get_by_label("Player 1", exact=True).press_sequentially("An")
    phone.redrawn(lambda: held[0].continue_())
    page.keyboard.type("n")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Ann")
    expect(page.get_by_label("Play to", exact=True)).to_have_value("50")


def test_a_deck_too_small_is_pointed_out_until_the_cards_are_changed(phone):
    phone.open("/").set_up([*PLAYERS, "Eve", "Fay"], game="nines")
    expect(phone.page.locator("#deck-note")).to_contain_text("need 55 cards")
    phone.page.get_by_text("House rules").click()
    phone.page.get_by_label("Cards each", exact=True).fill("8")
    expect(phone.page.locator("#deck-note")).to_be_empty()
    expect(phone.page.locator("#rules-state")).to_have_text("1 changed")


def test_two_of_one_name_get_a_message_and_the_cursor(phone):
    phone.open("/").set_up(["Ann", "Bob", "ann", "Dan"])
    phone.press("Start the match")
    expect(phone.page.get_by_role("alert")).to_contain_text("Two players are called ann")
    expect(phone.page.get_by_label("Player 3", exact=True)).to_be_focused()
    expect(phone.page.get_by_label("Player 4", exact=True)).to_have_value("Dan")


def test_a_closed_tab_is_one_tap_from_the_game(phone):
    phone.start(PLAYERS).keys(4)
    phone.saved().open("/").press("Carry on")
    expect(phone.question).to_have_text("Bob bids")


def test_known_players_are_seated_with_a_tap_each(scoring, phone):
    phone.open(f"{scoring().table_path}new/")
    for name in ("Dan", "Bob", "Ann", "Cat"):
        phone.press(name)
    phone.press("Start the match")
    expect(phone.page.locator(".name")).to_have_text(["Dan & Ann", "Bob & Cat"])


def test_a_failed_redraw_is_shown(phone):
    phone.open("/").page.context.set_offline(True)
    phone.page.locator("#game-nines").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("not answering")
    phone.errors = [error for error in phone.errors if not error.startswith("htmx:")]  # Its own report of it.


def test_an_import_is_previewed_and_then_confirmed(phone, tmp_path):
    file = tmp_path / "matches.json"
    file.write_text(json.dumps({"matches": [{"game": "spades", "players": PLAYERS, "hands": [A_HAND]}]}))
    page, slow = phone.open("/import/").page, []
    page.route("**/import/", lambda route: slow.append(route), times=1)
    with page.expect_request("**/import/"):
        page.get_by_label("Match file").set_input_files(file)
    phone.press("Preview")  # Impatiently, which must not lose the file.
    slow[0].continue_()
    expect(phone.page.locator("#preview")).to_contain_text("Ann & Cat 71, Bob & Dan 50")
    phone.press("Import 1 match")
    phone.shows(71, 50)


def type_a_board_match(phone):
    page = phone.page
    phone.set_up(PLAYERS, preset="board")
    phone.redrawn(page.locator("#extras summary").click)
    page.get_by_label("Title").fill("Friday")
    page.get_by_text("House rules").click()
    page.get_by_label("Bag limit", exact=True).fill("5")
    page.get_by_label("Play to", exact=True).fill("350")


def expect_that_board_match(page):
    expect(page.locator("#presets summary b")).to_have_text("Board")
    typed = {
        "name_1": "Bob",
        "first_dealer": "3",
        "title": "Friday",
        "rule_bag_limit": "5",
        "rule_target": "350",
    }
    for name, value in typed.items():
        expect(page.locator(f"#id_{name}")).to_have_value(value)


def test_how_to_play_describes_what_is_typed_and_loses_none_of_it(phone):
    type_a_board_match(phone.open("/"))
    for way_back in (lambda: phone.press("‹ Back"), lambda: phone.press("Back to set-up"), phone.back):
        phone.press("How to play Board")
        expect(phone.page.locator("article")).to_contain_text("You play to 350 points.")
        expect(phone.page.locator("article")).to_contain_text("Reaching 5 is a sandbag")
        way_back()
        expect_that_board_match(phone.page)


def test_how_to_play_loses_nothing_to_a_tap_that_comes_before_its_modules(phone):
    type_a_board_match(phone.open("/"))
    phone.page.route("**/js/page.*.js", lambda route: None)  # Never answered.
    phone.press("How to play Board")
    expect(phone.page.locator("article")).to_be_visible()
    phone.press("Back to set-up")
    expect_that_board_match(phone.page)


def test_set_up_comes_back_in_a_browser_that_has_dropped_the_page(server, phone):
    type_a_board_match(phone.open("/"))
    phone.page.locator("h1").click()
    phone.page.reload()
    expect_that_board_match(phone.page)
    phone.press("Start the match")
    match = server.http.get(f"/api/matches/{phone.saved().match_id}").json()
    assert (match["rules"]["bag_limit"], match["title"]) == (5, "Friday")
    expect(phone.open("/").page.get_by_label("Player 2", exact=True)).to_have_value("")


def test_reset_puts_back_a_number_that_was_only_just_typed(phone):
    type_a_board_match(phone.open("/"))
    phone.redrawn(lambda: phone.press("Reset to the usual Board rules"))
    expect(phone.page.get_by_label("Bag limit", exact=True)).to_have_value("10")
    expect(phone.page.get_by_label("Bag limit", exact=True)).to_be_visible()
    expect(phone.page.locator("#rules-state")).to_have_text("Board")
    expect(phone.page.get_by_label("Title")).to_have_value("Friday")


def test_enter_in_a_rule_starts_the_match_and_does_not_reset_it(phone):
    type_a_board_match(phone.open("/"))
    phone.page.keyboard.press("Enter")
    expect(phone.saved().page).to_have_title(re.compile("Board to 350"))


# The choices of a list that are wider than the room that it could give them.
CUT_CHOICES = """(lists) => lists.flatMap((list) => {
  const [pen, style] = [document.createElement("canvas").getContext("2d"), getComputedStyle(list)];
  pen.font = style.font;
  const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
  const room = list.closest(".field").clientWidth - padding;
  return [...list.options].map((each) => each.text).filter((words) => pen.measureText(words).width > room);
})"""


@pytest.mark.parametrize("game", ["spades", "nines"])
def test_house_rules_stay_short_and_nothing_is_cut_in_large_text(phone, audit, game):
    page = phone.open(f"/?game={game}").page
    page.get_by_text("House rules").click()
    assert page.locator("#house-rules").bounding_box()["height"] < 750
    page.evaluate('document.documentElement.style.fontSize = "150%"')
    for fold in page.locator(".fold summary").all():
        fold.click()
        expect(page.locator(".fold[open]")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("#set-up select:visible").evaluate_all(CUT_CHOICES) == []
        assert audit(phone, fold.inner_text()) == []


def test_a_slip_on_the_number_of_players_does_not_lose_the_variant(phone):
    page = phone.open("/").page
    phone.set_up(["Ann", "Bob", "Cat", "Dan"], preset="board")
    for players in ("3", "5", "4"):
        phone.redrawn(partial(page.get_by_label("Players", exact=True).select_option, players))
    expect(page.locator("#rules-state")).to_have_text("Board")


def test_a_variant_that_is_chosen_with_no_signal_is_shown_and_then_filled_in(phone):
    page = phone.open("/").page
    page.context.set_offline(True)
    page.locator("#presets summary").click()
    page.locator("#preset-board").click()
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#presets summary b")).to_have_text("Board")
    page.context.set_offline(False)
    expect(page.locator("#rules-state")).to_have_text("Board")
    phone.errors = [each for each in phone.errors if not each.startswith("htmx:")]  # It logs the failure.


def test_wizard_is_named_on_home_and_its_deal_follows_the_players(phone):
    page = phone.open("/").page
    expect(page.locator("#presets summary")).to_contain_text("Board, Pocha, Wizard, Oh Hell")
    heights = [
        page.locator(f"#{row} > summary").bounding_box()["height"] for row in ("presets", "house-rules")
    ]
    assert heights[0] == heights[1]
    phone.set_up([*PLAYERS, "Eve"], preset="wizard")
    expect(page.locator("#about-nines")).to_have_text("Wizard, 12 hands")
    phone.press("Start the match")
    expect(phone.saved().page).to_have_title(re.compile("Wizard"))


def test_a_game_that_was_chosen_on_the_page_says_its_new_target(phone):
    phone.open("/").set_up(PLAYERS, game="nines", target=77)
    expect(phone.page.locator("#about-nines")).to_have_text("no partners, to 77")

"""A whole event, through the screens alone: a wrong score, a walk-out and a dead phone."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.phones import TELEVISION

LIST = """1. Sharks: Ann & Cat
2. Bob and Dan
3. Owls: Eve & Fay
4. Jets: Gus & Hal
5. Crows: Ida & Jo
"""


def path_in(locator, attribute):
    return httpx.URL(locator.get_attribute(attribute)).path


def tile(phone, words):
    return phone.page.locator(".tile", has_text=words)


def paper_result(organiser, words, *totals):
    tile(organiser, words).click()
    for side, total in enumerate(totals):
        organiser.page.locator(f"#id_total_{side}").fill(str(total))
    organiser.press("Save the result")


def play_a_winning_hand(phone):
    """Whoever bids first takes ten tricks with their partner."""
    phone.keys(5, 1, 5, 1, 10, 3)
    expect(phone.page.locator("#ending")).to_be_visible()


def test_a_swiss_and_its_final(new_phone, audit):
    organiser, page = (phone := new_phone()), phone.page
    organiser.open("/").press("Tournament")
    page.get_by_label("Title").fill("Block party")
    page.get_by_label("Entrants, one to a line").fill(LIST)
    expect(page.locator("#length-round_robin")).to_contain_text("5 rounds, about")
    expect(page.locator("#format-swiss")).to_be_checked()
    organiser.redrawn(page.get_by_label("Let people sign up").check)
    organiser.redrawn(lambda: page.get_by_label("Followed by").select_option("knockout"))
    for label, typed in (("Rounds", "1"), ("Play to", "100"), ("Minutes", "40"), ("For the top", "2")):
        page.get_by_label(label, exact=True).fill(typed)
    audit(organiser, "set-up")
    organiser.press("Make the event")

    latecomer = new_phone().open(path_in(page.locator("#sign-up-link"), "href"))
    latecomer.page.get_by_label("Player").fill("Kit")
    latecomer.page.get_by_label("Partner").fill("Zoë")
    audit(latecomer, "sign-up")
    latecomer.press("Sign up")
    expect(page.locator(".state")).to_contain_text("6 entrants")
    audit(organiser, "desk before the draw")
    organiser.press("Table cards")
    cards = [path_in(each, "href") for each in page.locator(".cards a").all()]
    audit(organiser, "cards")
    player = new_phone().open(cards[0])
    organiser.press("Organiser’s desk")
    page.get_by_role("button", name="Start round 1").dblclick()
    expect(page.locator(".tile")).to_have_count(3)
    expect(latecomer.page.locator("#found")).to_contain_text("Table 3, against")

    player.saved()  # The card that was waiting has become the keypad.
    audit(player, "keypad")
    play_a_winning_hand(player)
    expect(player.page.locator("#whereabouts")).to_contain_text("The top 2 go on")
    expect(tile(latecomer, "Sharks")).to_contain_text("100")
    audit(player, "ended")

    dying = new_phone().open(cards[1]).saved()
    dying.page.context.set_offline(True)
    dying.keys(3, 3)
    expect(page.locator(".state")).to_contain_text("1 done · 2 playing")
    audit(organiser, "desk in play")
    paper_result(organiser, "Bob", 20, 130)  # The wrong way round.
    tile(organiser, "Owls").click()
    audit(organiser, "a table at the desk")
    organiser.press(re.compile("Withdraw .?Owls"))
    audit(organiser, "an entrant")
    organiser.press("Withdraw them")
    organiser.press("Next round: Final")
    expect(page.locator(".tile")).to_contain_text("Crows")

    organiser.press("Take this round back")
    paper_result(organiser, "Bob", 130, 20)
    organiser.press("Next round: Final")
    expect(page.locator(".tile")).to_contain_text("Bob")
    expect(player.page.locator("#whereabouts")).to_contain_text("Table 1, against")
    dying.page.context.set_offline(False)
    expect(dying.page.locator("#whereabouts")).to_contain_text("2 taps from this phone went to the organiser")
    audit(dying, "late")
    organiser.press("Round 1, table 2")
    audit(organiser, "late entries")
    organiser.press("Decline")
    audit(latecomer, "the event's page")

    play_a_winning_hand(player.open(cards[0]).saved())
    expect(player.page.locator("#whereabouts")).to_contain_text("Won the event")
    expect(latecomer.page.locator(".state")).to_contain_text("Won by")
    audit(new_phone(TELEVISION).open(httpx.URL(latecomer.page.url).path), "the event's page, wide")
    organiser.press("Organiser’s desk")
    audit(organiser, "desk at the end")
    for name in ("Results, to print", "Entrants", "Links", "Projector"):
        organiser.press(name)
        found = audit(organiser, name)
        page.go_back()
    assert found == []

"""On bad Wi-Fi replies come late and out of order. An old one never covers what is newer."""

import pytest
from playwright.sync_api import expect

from tests.servers import PLAYERS, ApiEvent

HOLDS_THE_NEXT_REPLY = """() => {
  const held = {};
  addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    const { onload, onabort } = xhr;
    let isAborted = false;
    xhr.onload = () => (held.deliver = () => isAborted || onload.call(xhr));
    xhr.abort = () => ((isAborted = true), onabort.call(xhr));
  }, { once: true });
  return held;
}"""


def late_reply(page, ask):
    """The server answers at once. The page hears of it when the function that this returns is called."""
    held = page.evaluate_handle(HOLDS_THE_NEXT_REPLY)
    ask()
    page.wait_for_function("(held) => Boolean(held.deliver)", arg=held)
    return lambda: held.evaluate("(held) => held.deliver()")


@pytest.fixture(params=["/", "/events/new/"])
def rules(request, phone):
    """A set-up screen, open at its house rules, with one of them changed."""
    page = phone.open(request.param).page
    page.locator("#house-rules > summary").click()
    page.get_by_label("Play to", exact=True).fill("350")
    expect(page.locator("#rules-state")).to_have_text("1 changed")
    return page


def test_reset_stands_against_a_late_count_of_changes(phone, rules):
    count_arrives = late_reply(rules, lambda: rules.get_by_label("Bag limit", exact=True).fill("5"))
    phone.redrawn(lambda: phone.press("Reset to the usual"))
    count_arrives()
    assert rules.locator("#rules-state").inner_text() == "Standard"


def test_reset_is_not_lost_behind_a_late_redraw(phone, rules):
    redraw_arrives = late_reply(rules, lambda: rules.get_by_label("We say").select_option("books"))
    reset_arrives = late_reply(rules, lambda: phone.press("Reset to the usual"))
    redraw_arrives()
    reset_arrives()
    assert rules.get_by_label("Play to", exact=True).input_value() == "500"


def test_a_number_typed_before_a_late_redraw_is_counted(rules):
    redraw_arrives = late_reply(rules, lambda: rules.get_by_label("We say").select_option("books"))
    rules.get_by_label("Bag limit", exact=True).fill("5")
    expect(rules.locator("#rules-state")).to_have_text("3 changed")
    redraw_arrives()
    expect(rules.get_by_label("Bag limit", exact=True)).to_have_value("5")
    expect(rules.locator("#rules-state")).to_have_text("3 changed")


def test_a_tick_taken_off_before_a_late_redraw_stays_off(phone):
    page = phone.start(PLAYERS).open("/").page
    redraw_arrives = late_reply(page, page.locator("#extras > summary").click)
    page.locator("#usual-table").uncheck()
    redraw_arrives()
    assert not page.locator("#usual-table").is_checked()


@pytest.mark.parametrize("order", [list, reversed])
def test_every_tick_at_the_door_shows_and_is_counted(server, phone, order):
    event, page = ApiEvent(server, 4, {"format": "knockout"}), phone.page
    phone.open(event.organiser_path).press("Organise")
    phone.press("Entrants")
    ticks = [page.get_by_label(name) for name in ("Here: Team 1", "Paid: Team 1", "Here: Team 2")]
    for arrives in order([late_reply(page, tick.click) for tick in ticks]):
        arrives()
    expect(page.get_by_role("button", pressed=True)).to_have_count(3)
    expect(page.locator("#tick-count")).to_have_text("2 here · 1 paid")

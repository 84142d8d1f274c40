"""A league with a postponed match, and an evening of open play with a play-off, through the screens alone."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.phones import TELEVISION
from tests.browser.test_event import paper_result, path_in, play_a_winning_hand, tile
from tests.servers import ApiEvent

FOUR = "Sharks: Ann & Cat\nJets: Bob & Dan\nOwls: Eve & Fay\nBears: Gus & Hal"
SEVEN = f"{FOUR}\nCrows\nDeer\nElks"
# Of a fresh copy, so that the answer does not depend on how soon it is asked.
AS_IT_APPEARS = """(button) => {
  const copy = button.parentNode.appendChild(button.cloneNode(true));
  const taken = getComputedStyle(copy).pointerEvents;
  copy.remove();
  return taken;
}"""


def day(ahead):
    return (datetime.now(UTC) + timedelta(ahead)).date().isoformat()


def test_sixteen_pairs_reach_round_1_in_under_ten_taps(phone):
    phone.open("/").press("Tournament")
    phone.tap(box := phone.page.get_by_label("Entrants, one to a line"))
    box.fill("\n".join(f"Team {chr(65 + at)}" for at in range(16)))
    phone.press("Make the event")
    phone.press("Start round 1")
    expect(phone.page.locator(".tile")).to_have_count(8)
    assert phone.taps < 10


def test_a_league_with_a_postponed_match(new_phone, audit):
    secretary, page = (phone := new_phone(timezone_id="UTC")), phone.page
    secretary.open("/").press("Tournament")
    secretary.redrawn(page.get_by_label("A season").check)
    page.get_by_label("Title").fill("Winter league")
    page.get_by_label("Entrants, one to a line").fill(FOUR)
    expect(page.locator("#length-league")).to_have_text("3 rounds")
    page.get_by_label("First round").fill(day(-3))
    secretary.redrawn(lambda: page.get_by_label("Play-offs").select_option("knockout"))
    for label, typed in (("Play to", "100"), ("For the top", "2")):
        page.get_by_label(label, exact=True).fill(typed)
    expect(page.locator("#length-league")).to_contain_text("3 rounds")
    audit(secretary, "set-up of a season")
    secretary.press("Make the event")
    page.get_by_role("button", name="Publish the fixtures").dblclick()
    expect(page.get_by_role("heading", name="Overdue")).to_be_visible()
    audit(secretary, "desk of a league")
    secretary.press("Send them their links")
    audit(secretary, "entrants' links")
    sharks, jets = (
        new_phone().open(path_in(page.get_by_label(name), "value")) for name in ("Sharks", "Jets")
    )
    secretary.press("Organiser’s desk")

    page.locator(".overdue-tiles .tile", has_text="Sharks").click()
    secretary.press("Move it")
    page.get_by_label("Play it on").fill(day(30))
    audit(secretary, "moving a match")
    secretary.press("Save the date")
    expect(page.locator(".overdue-tiles .tile")).to_have_count(1)

    audit(jets, "an entrant's page")
    jets.press("Give the totals")
    for side, total in enumerate((80, 120)):
        jets.page.locator(f"#id_total_{side}").fill(str(total))
    jets.press("Save the result")
    expect(jets.page.locator("#whereabouts")).to_contain_text("Next:")
    audit(jets, "totals given")
    jets.ready().press("Your matches")
    expect(jets.page.locator(".to-play")).to_have_count(2)

    sharks.page.reload()
    expect(sharks.page.locator(".to-play").last).to_contain_text("At home to Bears")
    sharks.press("Keep score")
    sharks.saved()
    page.get_by_text("Finish early").click()
    secretary.press("Close the league now")
    expect(sharks.page.locator("#left-out")).to_be_visible()
    secretary.press("Open the league again")
    expect(sharks.page.locator("#left-out")).to_be_hidden()
    sharks.ready()
    play_a_winning_hand(sharks)
    expect(page.locator(".state")).to_contain_text("2 of 6 matches played")
    audit(new_phone().open(path_in(page.get_by_role("link", name="Standings"), "href")), "page of a league")

    secretary.press("Dates")
    audit(secretary, "dates")
    secretary.press("Save the dates")
    for _ in range(3):
        secretary.press("All matches")
        page.locator(".tile:not(.is-over)", has_not_text="moved").first.click()
        page.get_by_label("Won by").first.check()
        secretary.press("Save the result")
    expect(page.get_by_role("button", name="Start the play-offs")).to_have_count(0)
    paper_result(secretary, "moved", 150, 20)
    secretary.press("Start the play-offs")
    paper_result(secretary, "not begun", 100, 50)
    expect(page.locator(".state")).to_contain_text("Won by")
    assert audit(secretary, "desk at the end") == []


def test_open_play_and_its_play_off(new_phone, audit):
    organiser, page = (phone := new_phone()), phone.page
    organiser.open("/").press("Tournament")
    page.get_by_label("Entrants, one to a line").fill(SEVEN)
    organiser.redrawn(page.locator("#format-open_play").check)
    organiser.redrawn(lambda: page.get_by_label("Followed by").select_option("knockout"))
    for label, typed in (("Tables in the room", "2"), ("Play to", "100"), ("For the top", "2")):
        page.get_by_label(label, exact=True).fill(typed)
    page.locator("#knockout summary").click()
    organiser.redrawn(lambda: page.get_by_label("The final", exact=True).select_option("3"))
    audit(organiser, "set-up of open play")
    organiser.press("Make the event")
    organiser.press("Entrants")
    for name in ("Sharks", "Jets", "Owls", "Bears", "Crows", "Deer"):
        page.get_by_role("button", name=f"Here: {name}").click()
        expect(page.get_by_role("button", name=f"Here: {name}")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#tick-count")).to_have_text("6 here · 0 paid")
    audit(organiser, "the door")
    organiser.press("Organiser’s desk")
    organiser.press("Table cards")
    cards = [path_in(each, "href") for each in page.locator(".cards a").all()]
    organiser.press("Organiser’s desk")
    organiser.press("Start with the 6 who are here")
    projector = new_phone(TELEVISION).open(
        path_in(page.get_by_role("link", name="Standings"), "href") + "projector/"
    )

    first, second = (new_phone().open(each) for each in cards)
    for each in (first, second):
        each.saved()
    second.page.context.set_offline(True)
    second.keys(3, 3)
    play_a_winning_hand(first)
    expect(first.page.locator("#whereabouts")).to_contain_text("2nd in the queue")
    expect(projector.page.locator(".remark")).to_have_text("Table 1: Crows v Deer")
    audit(first, "in the queue")
    audit(projector, "projector with a queue")
    audit(organiser, "desk in open play")

    first.ready().undo()
    expect(tile(organiser, "Crows")).to_have_count(0)
    first.ready().keys(3)
    expect(tile(organiser, "Crows")).to_have_count(1)
    paper_result(organiser, "Owls", 120, 60)
    expect(first.page.locator("#whereabouts")).to_contain_text("Table 2, against Owls")
    second.page.context.set_offline(False)
    expect(page.locator(".note", has_text="after its match had closed")).to_be_visible()

    page.get_by_text("Finish early").click()
    organiser.press("Close open play now")
    expect(page.locator(".dropped button")).to_have_count(2)
    audit(organiser, "desk at the close")
    organiser.press("Start the play-offs")
    for _ in range(2):
        paper_result(organiser, "not begun", 100, 50)
    expect(projector.page.locator(".champion")).to_be_visible()
    assert audit(organiser, "desk at the end") == []


def test_a_button_that_replaces_its_opposite_takes_no_tap_at_first(server, phone):
    event, page = ApiEvent(server, 6, {"format": "open_play", "minutes": 60}, tables=1), phone.page
    event.draw()

    def is_deaf_as_it_appears(name):
        return page.get_by_role("button", name=name).evaluate(AS_IT_APPEARS) == "none"

    phone.open(event.organiser_path).press("Organise")
    page.get_by_text("Finish early").click()
    phone.press("Close open play")
    assert is_deaf_as_it_appears("Let open play go on")
    phone.press("Let open play go on")
    expect(page.get_by_text("Finish early")).to_be_visible()
    phone.press("Entrants")
    assert is_deaf_as_it_appears("Paid: Team 1")
    told = server.http.get(f"/api/events/{event.id}", headers=event.headers).json()
    phone.open(f"/entrant/{told['entrants'][2]['token']}").press("Take a break")
    assert is_deaf_as_it_appears("Back in the queue")

    page.context.set_offline(True)
    expect(page.locator("#failure")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#failure")).to_have_count(0)
    # htmx logs each poll that failed on purpose.
    phone.errors[:] = [
        each for each in phone.errors if not each.startswith(("htmx:afterRequest", "htmx:sendError"))
    ]

"""Phones and paper, when an event's draw changes."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.servers import ApiEvent

SWISS = {"format": "swiss", "rounds": 2}
LONG_NAMES = ["The Sandbaggers of Elm Street", "Margaret & Josephine", "Nil Desperandum"]


@pytest.fixture
def event(server):
    made = ApiEvent(server, 4, SWISS)
    made.draw()
    return made


def read(event):
    return event.server.http.get(f"/api/events/{event.id}", headers=event.headers).json()


def scanned(phone, event):
    return phone.open(httpx.URL(read(event)["cards"][0]["url"]).path).saved()


def take_back(event):
    event.server.http.delete(f"/api/events/{event.id}/rounds/1", headers=event.headers).raise_for_status()


def at_the_desk(phone, event):
    phone.open(event.organiser_path).press("Organise on this device")
    return phone


def swap(organiser):
    organiser.press("Swap two in the draw")
    organiser.page.locator("#id_one").select_option(index=1)
    organiser.page.locator("#id_other").select_option(index=4)
    organiser.press("Swap them")


def asks_to_scan_again(phone):
    dialog = phone.page.get_by_role("dialog")
    expect(dialog).to_contain_text("scan the card again")
    return dialog


def test_a_hand_tapped_with_no_signal_goes_into_the_same_match_drawn_again(event, phone):
    scanned(phone, event).page.context.set_offline(True)
    phone.keys(3, 3, 3, 3, 7, 6)
    take_back(event)
    match, _ = event.draw()
    phone.page.context.set_offline(False)
    expect(asks_to_scan_again(phone)).to_contain_text("6 taps from this phone went into the same match")
    assert sorted(match.read()["score"]["totals"]) == [60, 61]
    expect(scanned(phone, event).totals.first).to_have_text(re.compile("6[01]"))
    assert phone.errors == []


def test_one_for_a_match_that_is_gone_goes_to_the_organiser(event, new_phone, audit):
    phone, organiser = scanned(new_phone(), event), at_the_desk(new_phone(), event)
    phone.page.context.set_offline(True)
    phone.keys(3, 3, 3, 3, 7, 6)
    swap(organiser)
    phone.page.context.set_offline(False)
    expect(asks_to_scan_again(phone)).to_contain_text("6 taps from this phone went to the organiser")
    audit(phone, "scan again")
    organiser.press("Round 1, table 1")
    expect(organiser.page.locator(".note")).to_contain_text("61")
    assert audit(organiser, "a match that has left the draw") == []
    assert [each["totals"] for each in read(event)["rounds"][0]["matches"]] == [None, None]


def test_it_is_handed_in_from_any_page(event, phone):
    scanned(phone, event).page.context.set_offline(True)
    phone.keys(3, 3)
    take_back(event)
    phone.page.goto("about:blank")
    phone.page.context.set_offline(False)
    expect(phone.open(event.path).page.locator("#unsent")).to_contain_text("has been handed in")
    assert event.draw()[0].read()["hands"][0]["bids"].count(3) == 2


@pytest.mark.parametrize("change", ["taken back", "swapped"])
def test_a_phone_that_is_listening_says_so_before_it_takes_a_tap(event, new_phone, change):
    phone = scanned(new_phone(), event)
    take_back(event) if change == "taken back" else swap(at_the_desk(new_phone(), event))
    asks_to_scan_again(phone)
    for key in ("Escape", "Escape", "3"):
        phone.page.keyboard.press(key)
    asks_to_scan_again(phone)
    assert phone.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox:'))") == []


def test_a_corrected_name_is_no_change_of_draw(event, new_phone):
    phone, organiser = scanned(new_phone(), event), at_the_desk(new_phone(), event)
    organiser.press("Entrants")
    organiser.press("Team 1")
    organiser.page.locator("#id_player_0").fill("Ann")
    organiser.press("Save the names")
    expect(phone.page.locator("#board")).to_contain_text("Ann")
    phone.keys(3)
    phone.saved()
    expect(phone.page.get_by_role("dialog")).to_be_hidden()


def test_a_desk_whose_link_is_replaced_says_so(event, new_phone):
    old, new = (at_the_desk(new_phone(), event) for _ in "12")
    new.press("Links")
    new.page.get_by_text("The organiser’s link").click()
    new.press("Replace it, and shut out other organisers")
    expect(old.page.locator("main")).to_contain_text("open the organiser's link on this device")


@pytest.mark.parametrize(
    "stages",
    [[{"format": "double_knockout"}], [SWISS | {"rounds": 3}, {"format": "knockout", "entrants": 4}]],
)
def test_six_pairs_results_print_on_one_page_with_every_name_whole(server, phone, stages):
    event = ApiEvent(server, 6, *stages, names=LONG_NAMES)
    while read(event)["status"] != "finished":
        event.settle(event.draw())
    page = phone.open(f"{event.path}results/").page
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1
    page.set_viewport_size({"width": 690, "height": 1000})  # A sheet, less its margins.
    page.emulate_media(media="print")
    is_cut = "(name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 2"
    assert {each.evaluate(is_cut) for each in page.locator(".tie .fit").all()} == {False}


def test_a_tap_that_waits_for_the_server_outlives_a_redraw_of_the_desk(event, phone):
    page, held = at_the_desk(phone, event).page, []
    page.evaluate("() => { performance.now = () => 60_000; }")
    page.route("**/healthz", lambda route: held.append(route))
    button = page.get_by_role("button", name="Take this round back").element_handle()
    with page.expect_request("**/healthz"):
        button.click()
    late = {"name": "Late", "players": ["Lee", "Liz"]}
    path = f"/api/events/{event.id}/entrants"
    event.server.http.post(path, json=late, headers=event.headers).raise_for_status()
    button.wait_for_element_state("hidden")
    with page.expect_navigation():
        held[0].continue_()
    assert read(event)["rounds"] == []

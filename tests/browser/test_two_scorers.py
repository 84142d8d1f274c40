import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, said

BLANK = [None] * 4


@pytest.fixture
def pair(server, new_phone):
    """Two scorers, the second of whom has lost the Wi-Fi."""

    def start(**match):
        created = server.new_match(first_dealer=3, **match)
        here, away = new_phone().join(created.scorer_path), new_phone().join(created.scorer_path)
        away.page.context.set_offline(True)
        expect(away.status).to_have_text("Saved, offline")
        return created, here, away

    return start


def come_back(phone):
    phone.page.context.set_offline(False)
    return phone


def test_different_bids_merge(pair):
    match, here, away = pair()
    here.keys(4)
    away.seat("Cat")
    away.keys(3)
    here.saved()
    come_back(away).saved()
    assert said(match) == [([4, None, 3, None], BLANK)]


def test_the_same_hand_from_both_counts_once(pair):
    match, here, away = pair()
    for each in (here, away):
        each.keys(4, 3, 3, 2, 8, 5)
    here.saved()
    come_back(away).saved().shows(71, 50)
    assert len(said(match)) == 1


@pytest.mark.parametrize(("choice", "bid"), [("Keep mine", 5), ("Keep theirs", 4)])
def test_a_disagreement_shows_both_and_keeps_the_rest(pair, choice, bid):
    match, here, away = pair()
    here.keys(4)
    away.keys(5, 3, 3, 2, 8, 5, 6)
    here.saved()
    dialog = come_back(away).page.get_by_role("dialog")
    expect(dialog.locator(".differs > *")).to_have_text(["Ann bid", "5", "4"])
    expect(away.status).to_have_text("Not saved")
    away.page.reload()
    away.tap(dialog.get_by_role("button", name=choice))
    away.saved()
    assert said(match) == [([bid, 3, 3, 2], [8, 5, "p", "p"]), ([None, 6, None, None], BLANK)]


def test_a_late_correction_to_a_deleted_hand_never_lands_on_its_neighbour(pair):
    match, here, away = pair(hands=[A_HAND, A_HAND])
    away.hand(1)
    away.seat("Ann")
    away.keys(1)
    here.open(f"{match.path}hands/1/delete/").press("Delete the hand")
    here.shows(71, 50)
    expect(come_back(away).page.get_by_role("dialog")).to_contain_text("Someone has deleted this hand")
    away.press("Keep theirs")
    away.saved()
    assert said(match) == [([4, 3, 3, 2], [8, 5, "p", "p"])]


def test_keeping_a_deleted_hand_never_overwrites_the_hand_being_played(pair):
    match, here, away = pair(hands=[A_HAND])
    away.hand(1)
    away.seat("Ann")
    away.keys(1)
    here.open(f"{match.path}hands/1/delete/").press("Delete the hand")
    here.keys(6)
    here.saved()
    come_back(away).press("Keep mine")
    away.saved()
    assert said(match) == [([1, 3, 3, 2], [8, 5, "p", "p"]), ([6, None, None, None], BLANK)]


def test_hands_entered_before_a_latecomer_joined_are_kept(pair):
    match, here, away = pair(game="nines")
    away.keys(3, 3, 2, 2, 3, 3, 2, 1)
    here.menu("Players", "Add a latecomer")
    here.page.get_by_label("Name").fill("Eve")
    here.press("Deal them in")
    here.saved()
    come_back(away).saved().shows(13, 13, 12, 0, 0)
    assert [hand.get("out") for hand in match.read()["hands"]] == [[4], None]


def test_keep_both_keeps_two_hands_that_were_entered_as_one(pair):
    match, here, away = pair()
    away.keys(4, 3, 3, 2, 8, 5)
    here.keys(1, 2, 3, 4, 4, 9)
    here.saved()
    come_back(away).press("Keep both")
    away.saved().shows(111, 113)
    assert [bids for bids, _ in said(match)] == [[4, 3, 3, 2], [1, 2, 3, 4]]


@pytest.mark.parametrize("bid", [4, 5], ids=["the same", "another"])
def test_an_entry_that_was_undone_offline_touches_nothing(pair, bid):
    match, here, away = pair()
    here.keys(4)
    away.keys(bid)
    away.undo()
    here.saved()
    come_back(away).saved()
    assert said(match) == [([4, None, None, None], BLANK)]


def test_a_double_tap_on_the_winning_key_leaves_no_bid_behind(pair):
    match, _, away = pair(start={"totals": [450, 0]})
    away.keys(4, 3, 3, 2, 8)
    away.keypad.get_by_role("button", name="5", exact=True).dblclick()
    come_back(away).saved().shows(521, 50)
    assert len(said(match)) == 1


def test_undo_does_not_take_back_another_persons_entry(pair):
    match, here, away = pair()
    come_back(away).keys(4)
    expect(here.question).to_have_text("Bob bids")
    expect(here.page.get_by_role("button", name="Undo")).to_be_disabled()
    here.seat("Ann")
    here.keys(5)
    expect(away.page.get_by_role("button", name="Ann: bid 5")).to_be_visible()
    away.press("Undo Ann's 4")
    expect(away.page.get_by_role("dialog")).to_contain_text("That cannot be undone")
    away.press("Leave it as it is")
    away.saved()
    assert said(match) == [([5, None, None, None], BLANK)]


@pytest.mark.parametrize(
    ("change", "bids"),
    [({"bids": [4, None, None, None]}, [4, 3, None, None]), ({"dealer": 0}, [None, 3, None, None])],
    ids=["a bid", "another dealer"],
)
def test_the_keypad_pauses_when_another_phone_moves_the_question(scoring, phone, change, bids):
    match = scoring()
    phone.page.evaluate(
        """() => new MutationObserver((_, observer) => {
          observer.disconnect();
          document.querySelectorAll("#numbers button")[4].click();
        }).observe(document.querySelector("#question"), { subtree: true, childList: true })"""
    )
    match.put(1, change)
    expect(phone.question).to_have_text("Bob bids")
    phone.keys(3)
    phone.saved()
    assert said(match) == [(bids, BLANK)]


def test_a_pushed_board_does_not_disturb_a_correction(scoring, phone):
    match = scoring(hands=[A_HAND])
    phone.hand(1)
    phone.seat("Ann")
    match.put(2, A_HAND)
    phone.shows(142, 100)
    phone.keys(5)
    phone.shows(151, 100)


def test_a_withdrawn_scorer_can_still_read_unsent_entries(server, new_phone):
    match = server.new_match(first_dealer=3)
    owner, guest = new_phone().join(match.owner_path), new_phone().join(match.scorer_path)
    guest.page.route("**/entries", lambda route: route.abort())
    guest.keys(4)
    owner.open(f"{match.table_path}links/").press("Withdraw")
    owner.press("Withdraw it")
    expect(owner.page.get_by_role("status")).to_contain_text("no longer keeps score")
    expect(guest.page.get_by_role("dialog")).to_contain_text("withdrawn this device")
    expect(guest.page.get_by_role("dialog")).to_contain_text("Hand 1: Ann bid 4")
    guest.page.reload()
    expect(guest.keypad).to_have_count(0)
    expect(guest.page.locator("#unsent")).to_contain_text("Hand 1: Ann bid 4")
    guest.page.once("dialog", lambda question: question.dismiss())
    guest.press("Discard them")
    expect(guest.page.locator("#unsent")).to_contain_text("Hand 1: Ann bid 4")
    assert said(match) == []


def test_undo_is_not_offered_once_another_phone_has_played_on(scoring, phone):
    match = scoring(rules={"target": 140})
    phone.keys(4, 3, 3, 2, 8, 5)
    undo = phone.saved().page.get_by_role("button", name="Undo")
    expect(undo).to_be_enabled()
    match.put(2, {"bids": [4, None, None, None]})
    expect(undo).to_be_disabled()
    undo.click(force=True)
    expect(phone.hint).to_have_text("Tap a name or a hand to correct it")
    match.put(2, A_HAND)
    phone.press("Correct")
    phone.seat("Ann")
    phone.keys(1)
    phone.shows(115, 100)


def test_a_scorer_is_told_which_hand_another_has_corrected(scoring, phone):
    scoring(hands=[A_HAND] * 2).put(1, {"bids": [5, 3, 3, 2]}, was=A_HAND)
    expect(phone.hint).to_have_text("Hand 1 corrected on another phone")


def test_a_finished_match_offers_the_one_that_another_phone_has_started(server, scoring, phone):
    finished = scoring(hands=[A_HAND], ended="called")
    expect(phone.page.locator("#join-next")).to_be_hidden()
    started = server.new_match(finished.token, game="nines")
    phone.press("Join the match in play Nines to 50")
    assert phone.saved().match_id == started.id


def test_with_no_connection_a_link_does_not_lead_away_from_the_keypad(pair):
    _, _, away = pair()
    away.press("Share")
    expect(away.page.get_by_role("alert")).to_contain_text("Stay on this page")
    expect(come_back(away).page.get_by_role("alert")).to_be_hidden()
    away.press("Share")
    expect(away.page.get_by_role("heading", name="Share")).to_be_visible()

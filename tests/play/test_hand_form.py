"""Scoring with no JavaScript."""

import json

import pytest

from tests.play.phones import Played, cells, created
from tests.tables.scorers import MADE, written

SAVE = "Save the hand"
OTHER = "2 5 2 4 / 2 5 2 4"


def test_a_whole_match_of_spades_with_a_correction_and_a_rematch(phone):
    names = {f"name_{seat}": name for seat, name in enumerate(["Ann", "Bob", "Cat", "Dan"])}
    page = phone.get("/").press("Start the match", preset="quick-spades", **names)
    match = Played.on(page)
    page = page.press(SAVE, **cells("4 3 3 2")).press(SAVE, tricks_0=8, tricks_1=5)
    page = page.press(SAVE, **cells("nil 4 5 3 / 0 7 6 &")).press(SAVE, **cells("7 6 & & / 7 6 & &"))
    assert match.lines[0] == "4 3 3 2 / 8 5 & &"
    assert "Ann & Cat win by 112 Ann & Cat reached 250." in page.text
    page = page.follow("Hand 2").press(SAVE, tricks_0=1, tricks_2=5)
    assert (match.row.status, match.row.summary["totals"]) == ("playing", [92, 180])
    page = page.press("Undo the change to hand 2")
    assert match.row.summary["totals"] == [292, 180]
    assert Played.on(page.press("Rematch")).match.first_dealer == 3


def test_a_whole_match_of_nines_with_a_player_sitting_out(phone):
    page = phone.get("/").press("Start the match", game="nines", rule_target="40")
    match = Played.on(page)
    page = page.press(SAVE, **cells("nil 3 3 2 / 0 3 3 3"), trump="hearts")
    page = page.press(SAVE, **cells("4 3 1 . / 4 3 2 ."), out=["3"])
    assert page.values["out"] == ["3"]
    page = page.press(SAVE, **cells("5 2 2 2 / 5 2 1 1"), out=[])
    assert (match.row.summary["totals"], match.match.hands[0].trump) == ([44, 38, 13, 0], "hearts")
    assert "Player 1 wins by 6" in page.text


def test_a_first_hand_that_bids_itself_asks_only_for_tricks(phone):
    page = phone.get("/").press("Start the match", preset="board")
    assert "bids_0" not in page.values
    page = page.press(SAVE, tricks_0=8, tricks_1=5).press(SAVE, **cells("blind_6 4 & & / 6 7 & &"))
    assert Played.on(page).row.summary["totals"] == [200, 93]


def test_tricks_that_do_not_add_up_say_so_and_are_kept(match, scorer):
    page = scorer.get(match.path).press(SAVE, **cells("4 3 3 3 / 3 3 3 3"))
    assert (page.status, match.lines) == (422, [])
    assert "That makes 12 tricks; 13 were played" in page.text
    page.press(SAVE, tricks_0=4)
    assert match.lines == [MADE]


def test_a_wrong_cell_has_its_message_beside_it(match, scorer):
    page = scorer.get(match.path).press(SAVE, **cells("nil 3 3 3 / 7 6 & &"))
    assert "each need their own trick count" in page.error_beside("tricks_2")


def test_sending_the_form_twice_enters_one_hand(match, scorer):
    page = scorer.get(match.path)
    assert [page.press(SAVE, **cells(MADE)).status for _ in range(2)] == [200, 200]
    assert match.lines == [MADE]


def test_undo_names_the_entry_and_counts_once(match, scorer):
    page = scorer.get(match.path).press(SAVE, bids_1=3).press(SAVE, bids_0=4)
    page.press("Undo Ann's 4")
    assert "Undo Bob's 3" in page.press("Undo Ann's 4").text
    assert match.lines == [". 3 . ."]


def test_adjustments_a_dealer_and_a_renege(match, scorer):
    page = scorer.get(match.path).press(SAVE, **cells("4 3 3 3"), renege=1, dealer=2, note_0="misdeal")
    assert "Give the points" in page.error_beside("points_0")
    page = page.press(SAVE, points_0="-10").follow("Hand 1")
    assert match.row.summary["totals"] == [60, -60]
    assert "Adjustment: misdeal −10" in page.text
    page.press(SAVE, points_0="", note_0="")
    assert (match.row.summary["totals"], match.match.hands[0].dealer) == ([70, -60], 2)


def test_a_correction_is_shown_to_everyone(phone):
    match = created(MADE)
    match.scorer().get(f"{match.path}hands/1/").press(SAVE, bids_0=5)
    board = phone.get(match.path)
    assert board.root.all("i", title="Corrected")
    for words in ("Hand 1", "See what was changed"):
        assert "Hand 1: Ann bid 5, not 4" in board.follow(words).text
    assert not board.follow("Hand 1").root.all("form")


def test_a_disagreement_shows_both_and_saving_again_keeps_mine(match, scorer):
    page = scorer.get(match.path)
    match.put(1, written("5 3 . ."))
    page = page.press(SAVE, bids_0=4, bids_2=2)
    assert (page.status, match.lines) == (409, ["5 3 . ."])
    assert "Theirs: Ann bid 5; Bob bid 3." in page.text
    page.press(SAVE)
    assert match.lines == ["4 3 2 ."]


def test_a_form_follows_its_hand_when_the_places_move():
    match = created(MADE, OTHER)
    scorer = match.scorer()
    page = scorer.get(f"{match.path}hands/2/")
    scorer.get(f"{match.path}hands/1/").follow("Delete this hand").press("Delete the hand")
    page.press(SAVE, bids_0=1)
    assert match.lines == ["1 5 2 4 / 2 5 2 4"]


def test_a_form_for_a_deleted_hand_keeps_its_numbers_off_the_next_one():
    match = created(MADE, "1 . . .")
    scorer = match.scorer()
    page = scorer.get(f"{match.path}hands/1/")
    page.follow("Delete this hand").press("Delete the hand")
    page = page.press(SAVE, bids_0=5).press(SAVE)
    assert (page.status, page.values["bids_0"], match.lines) == (409, "5", ["1 . . ."])
    assert "Someone has deleted this hand." in page.text


@pytest.mark.parametrize("link", ["Delete this hand", "Insert a hand"])
def test_going_back_after_a_deletion_never_offers_another_hand(link):
    match = created(MADE, OTHER, MADE)
    scorer = match.scorer()
    first, second = (scorer.get(f"{match.path}hands/{place}/") for place in (1, 2))
    first.follow("Delete this hand").press("Delete the hand")
    assert "That hand has been deleted." in first.follow(link).text
    assert f"{link.split()[0]} hand 1" in second.follow(link).text


def test_a_forgotten_hand_is_inserted_once_and_only_whole():
    match = created(MADE)
    page = match.scorer().get(f"{match.path}hands/1/").follow("Insert a hand")
    assert "has no trick count" in page.press(SAVE, **cells("2 5 2 4")).error_beside("tricks_0")
    for _ in range(2):
        page.press(SAVE, **cells(OTHER))
    assert match.lines == [OTHER, MADE]


def test_a_change_that_breaks_a_later_hand_names_it():
    match = created(". . . . / 8 5 & &", MADE, rules={"first_hand_bids_itself": True})
    page = match.scorer().get(f"{match.path}hands/1/insert/").press(SAVE, tricks_0=7, tricks_1=6)
    assert "That would not fit hand 2." in page.text


def test_a_forged_card_count_does_not_build_a_huge_form(match, scorer):
    path, data = scorer.get(match.path).filled(SAVE, was=json.dumps({"key": "h1", "cards": 10**17}))
    page = scorer.post(path, {**data, "bids_0": "27"})
    assert page.error_beside("bids_0") == "That is not one of the choices."


@pytest.mark.parametrize("path", ["0/", "3/", "3/arithmetic", "2/insert/", "2/delete/"])
def test_a_hand_that_is_not_there_is_a_404_that_leads_back(path):
    match = created(MADE)
    page = match.scorer().get(f"{match.path}hands/{path}")
    assert (page.status, page.link("Back to the score")) == (404, match.path)

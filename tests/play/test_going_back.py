"""Back restores a form as it was first drawn. Saving it again does what it now shows."""

import pytest

from tests.play.phones import Played, cells, created
from tests.tables.scorers import MADE

SAVE = "Save the hand"


@pytest.fixture
def match():
    return created(MADE, "4 3 3 2")


@pytest.fixture
def form(match, scorer):
    return scorer.get(f"{match.path}hands/2/")


def test_a_fine_can_be_changed_cleared_and_given_again(match, form):
    for points in (-50, -20, None, -50):
        assert form.press(SAVE, points_0=points or "").status == 200
        assert match.match.hands[1].adjustment_for(0) == (points or 0)


@pytest.mark.parametrize("stopped", ["yes", "no"])
def test_a_renege_can_be_changed_and_cleared(match, form, stopped):
    for side in (0, 1, None):
        assert form.press(SAVE, renege="" if side is None else side, stopped=stopped).status == 200
        assert match.match.hands[1].renege == side
    assert match.match.hands[1].details() == {}


def test_what_was_undone_can_be_saved_again(match, form):
    form.press(SAVE, points_0="-50").press("Undo the points")
    assert not match.match.hands[1].adjustments
    form.press(SAVE, points_0="-50")
    assert match.match.hands[1].adjustment_for(0) == -50


def test_it_still_cannot_overwrite_someone_else(match, form):
    form.press(SAVE, bids_0=5)
    match.scorer().get(form.path).press(SAVE, bids_0=6, bids_1=1)
    assert form.press(SAVE, bids_0=7).status == 409
    assert (form.press(SAVE, bids_0=5, bids_2=1).status, match.lines[1]) == (200, "6 1 1 2")


def test_an_inserted_hand_is_corrected_and_not_inserted_twice(match, form):
    page = form.follow("Insert a hand")
    for line in ("2 5 2 4 / 2 5 2 4", "1 5 2 4 / 2 5 2 4"):
        page.press(SAVE, **cells(line))
        assert match.lines == [MADE, line, "4 3 3 2"]


def test_a_rule_can_be_put_back(match, scorer):
    first = scorer.get(f"{match.path}rules/change/")
    preview = first.press("Preview", rule_target="300")
    preview.press("Apply")
    preview.press("Preview", rule_target="500", rule_nil="50").press("Apply")
    assert (match.match.rules.target, match.match.rules.nil) == (500, 50)
    first.press("Preview").press("Apply")
    assert match.match.rules.nil == 100


def test_rematch_then_swap_swaps_and_back_again(match, scorer):
    page = scorer.get(f"{match.path}end/").press("Stop now")
    rematch = Played.on(page.press("Rematch"))
    for button, partner in (("Swap partners", "Dan"), ("Swap partners", "Dan"), ("Rematch", "Cat")):
        assert (page.press(button).path, rematch.match.players[2]) == (rematch.path, partner)


def test_another_phones_rematch_joins_the_swapped_one(match, scorer):
    swapped = Played.on(scorer.get(f"{match.path}end/").press("Stop now").press("Swap partners"))
    assert (match.scorer().get(match.path).press("Rematch").path, swapped.match.players[2]) == (
        swapped.path,
        "Dan",
    )


def test_swap_says_so_when_it_is_too_late(match, scorer):
    page = scorer.get(f"{match.path}end/").press("Stop now")
    page.press("Rematch").press(SAVE, bids_0=4)
    assert "the partners stay as they were" in page.press("Swap partners").text

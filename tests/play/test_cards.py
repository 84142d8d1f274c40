"""What a player who is not scoring reads on their side's card."""

import pytest

from scorekeeper.formats.names import parted
from tests.play.phones import created
from tests.tables.scorers import MADE, written

SAVE = "Save the hand"
BY_PAIR = {"rules": {"bidding": "side"}}


@pytest.mark.parametrize(
    ("line", "fields", "lines"),
    [
        (". . . .", {}, ["To bid Ann Cat", "Bob Dan deals"]),
        ("5 3 nil .", {}, ["Needs 5 Ann 5 Cat nil", "To bid Bob 3 Dan deals"]),
        ("nil 3 nil 4 / . 9 . &", {}, ["Double nil Ann nil Cat nil", "Needs 7 took 9 Bob 3 Dan deals 4"]),
        ("blind_7 . & .", {"rules": {"blind_min": 6}}, ["Blind 7 Ann Cat", "To bid Bob Dan deals"]),
        ("2 nil . .", {"game": "nines"}, ["Needs 2", "Nil", "To bid", "deals"]),
    ],
)
def test_a_card_says_what_its_side_needs_who_bid_what_and_who_deals(phone, line, fields, lines):
    page = phone.get(created(line, first_dealer=3, **fields).path)
    assert [each.text for each in page.root.all("span", **{"class": "line"})] == lines


@pytest.mark.parametrize(("hands", "levels"), [(1, []), (2, ["140", "0"]), (5, ["500", "0"])])
def test_the_chart_waits_for_two_hands_and_fills_its_height(phone, hands, levels):
    assert [each.text for each in phone.get(created(*[MADE] * hands).path).root.all("text")] == levels


def test_names_that_begin_alike_are_never_cut_to_the_same_text():
    names = [
        "Bartholomew Fitzgerald the Younger",
        "Bartholomew Fitzgerald the Elder",
        "Maximilian von Habsburg",
    ]
    assert [parted(name, names).within(18) for name in names] == [
        "Bartholome…Younger",
        "Bartholomew…Elder",
        "Maximilian von Ha…",
    ]
    assert [parted(name, ["محمد علي", "محمد عمر"]).mark for name in ("محمد علي", "Ann")] == ["", ""]


def rows_of(page):
    return [
        each.text
        for each in page.root.all("form", **{"class": "hand-form"})[0].all("table")[0].all("th", scope="row")
    ]


@pytest.mark.parametrize("line", ["7 5 & & / 8 5 & &", "& & 7 5 / & & 8 5"])
def test_two_bids_are_corrected_in_two_rows(line):
    match = created(line, first_dealer=3, **BY_PAIR)
    page = match.scorer().get(f"{match.path}hands/1/")
    assert sorted(rows_of(page)) == ["Ann & Cat", "Bob & Dan"]
    page.press(SAVE, **{f"bids_{line.split().index('7')}": 6})
    assert match.lines == [line.replace("7", "6")]


def test_a_pairs_row_is_for_both_until_one_bids_nil():
    match = created(first_dealer=3, **BY_PAIR)
    page = match.scorer().get(match.path).press(SAVE, bids_0=7, bids_1=5)
    assert match.lines == ["7 5 & &"]
    page = page.press(SAVE, bids_0="", bids_1="nil")
    assert (match.lines, rows_of(page)) == ([". nil . ."], ["Ann & Cat", "Bob", "Dan"])


def test_a_hand_with_a_nil_has_a_row_for_each_of_that_pair():
    match = created(written("nil 5 7 & / 0 5 8 &"), first_dealer=3, **BY_PAIR)
    assert rows_of(match.scorer().get(f"{match.path}hands/1/")) == ["Ann", "Bob & Dan", "Cat"]

"""Whatever was entered can be put right."""

from datetime import UTC, datetime

import pytest

from scorekeeper.rules.match import Start
from tests.play.phones import Played, cells, created
from tests.tables.scorers import MADE, written

SAVE = "Save the hand"
FIVE = ["Ann", "Bob", "Cat", "Dan", "Eve"]


def page_of(match, path):
    return match.scorer().get(match.path + path)


def names_at(match):
    return [player.name for player in match.table.players.present().by_name()]


def test_a_pending_fine_shows_on_its_sides_card_and_then_on_the_sheet(phone):
    match = created(start={"totals": [332, 330]})
    scorer = match.scorer()
    scorer.get(f"{match.path}hands/now/").press(SAVE, points_0="-50")
    assert "Ann & Cat 332 −50 to come" in phone.get(match.path).text
    page = scorer.get(f"{match.path}end/").press("Stop now")
    assert "Bob & Dan win by 48" in page.text
    assert "not played with −50 −50 282" in page.text
    assert "Adjustment −50 This hand −50 Total 282" in page.follow("Hand 1").text


def test_what_was_entered_after_the_end_is_shown_across_the_sheet(phone):
    page = phone.get(created(MADE, MADE, "4 . . .", rules={"target": 70}).path)
    assert [each.attrs["colspan"] for each in page.root.all("td", **{"class": "uncounted"})] == ["2", "2"]


def test_scores_from_paper_can_be_corrected_and_taken_away():
    match = created(MADE, start={"totals": [100, 0], "bags": [1, 0], "hands": 2})
    form = page_of(match, "settings/").follow("Scores from paper")
    form.press("Save the scores", start_total_0="440", start_bags_1="9", start_hands="6")
    assert (match.match.start, match.row.status) == (Start((440, 0), (1, 9), 6), "won")
    assert "From paper: Ann & Cat 440, Bob & Dan 0; bags 1, 9; 6 hands" in page_of(match, "changes/").text
    form.press("Save the scores", start_total_0="", start_bags_0="", start_hands="")
    assert (match.match.start, match.row.summary["totals"]) == (Start(), [70, 60])


def test_hands_on_paper_that_would_break_the_first_hand_are_refused_beside_the_field():
    match = created(". . . . / 8 5 & &", MADE, rules={"first_hand_bids_itself": True})
    page = page_of(match, "paper/").press("Save the scores", start_hands="3")
    assert ("has no bid" in page.error_beside("start_hands"), page.values["start_hands"]) == (True, "3")


def test_a_wrong_player_is_replaced_in_one_match_alone():
    match = created(MADE, ended="called")
    other = match.another(MADE, players=["Ann", "Bob", "Cat", "Dna"])
    page_of(other, "seats/").press("Save the seats", name_1="Eve", name_3="dan")
    assert (other.match.players, match.match.players[1]) == (("Ann", "Eve", "Cat", "Dan"), "Bob")
    assert sorted(match.table.players.values_list("name", flat=True)) == FIVE


def test_seats_are_put_in_order_and_an_empty_one_removed():
    match = created(written("4 3 . 2 / 4 3 . 2", out=[2]), game="nines")
    form = page_of(match, "seats/")
    assert [len(each.all("option", value="")) for each in form.root.all("select")] == [0, 0, 1, 0]
    for _ in range(2):
        assert form.press("Save the seats", seat_0=1, seat_1=0, seat_2="").status == 200
        assert (match.match.players, match.lines) == (("Bob", "Ann", "Dan"), ["3 4 2 / 3 4 2"])


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"seat_1": "0"}, "seat_1", "Ann is in that seat too"),
        ({"name_1": "ANN"}, "name_1", "Two players are called ANN"),
        ({"name_1": "\u3164"}, "name_1", "Nothing in this can be seen"),
    ],
)
def test_seats_that_cannot_be_are_refused_beside_the_field(match, typed, field, words):
    page = page_of(match, "seats/").press("Save the seats", **typed)
    assert (words in page.error_beside(field), typed.items() <= page.values.items()) == (True, True)


def test_the_date_is_set_by_the_tables_clock_and_the_match_keeps_its_length():
    times = {"started_at": "2026-03-06T20:00:00Z", "finished_at": "2026-03-06T21:00:00Z"}
    match = created(MADE, ended="called", **times)
    match.scorer().get(f"{match.table_path}settings/").press("Save", time_zone="Europe/Paris")
    form = page_of(match, "settings/")
    assert form.values["date"] == "2026-03-06T21:00"
    form.press("Save the names and the date", date="2025-07-01T00:30")
    assert match.row.played_at == datetime(2025, 6, 30, 22, 30, tzinfo=UTC)
    assert match.match.finished_at == datetime(2025, 6, 30, 23, 30, tzinfo=UTC)
    for typed in ("soon", "0001-01-01T00:00", "9999-12-31T23:59", ""):
        assert form.press("Save the names and the date", date=typed).error_beside("date")


def test_both_pairs_cannot_have_one_name(match, phone):
    form = page_of(match, "settings/")
    assert form.press("Save the names", side_0="Us", side_1="us").error_beside("side_1")
    assert form.press("Save the names", side_0="Bob & Dan").error_beside("side_0")
    assert phone.get("/").press("Start", side_name_0="Us", side_name_1="US").error_beside("side_name_1")


def test_names_from_a_deleted_match_go_with_it_and_come_back_with_it(match, scorer):
    slip = match.another(players=["Ann", "Anne", "Cat", "Zed"])
    anne = match.another(players=["Anne", "Bob", "Cat", "Dan"])
    edit = scorer.get(f"{match.table_path}settings/").follow("Anne")
    assert "cannot be merged with anyone who sat in the same match: Ann, Bob" in edit.text
    scorer.send(f"{slip.path}delete/")
    scorer.get(edit.path).press("Merge them", into=match.table.players.get(name="Ann").pk)
    assert (names_at(match), anne.match.players[0]) == (FIVE[:4], "Ann")
    assert "Zed" not in scorer.get(match.table_path).text + scorer.get(f"{match.table_path}new/").text
    scorer.get(f"{match.table_path}settings/").press("Bring back")
    assert slip.match.players == ("Ann", "Anne", "Cat", "Zed")


@pytest.mark.parametrize(("other", "seated"), [("Eve", ("Zed (2)", "Eve")), ("Bob", ("Zed (2)", "Zed"))])
def test_a_name_from_a_deleted_match_is_free_to_take(match, scorer, other, seated):
    slip = match.another(players=["Zed", other])
    scorer.send(f"{slip.path}delete/")
    page = scorer.get(f"{match.table_path}settings/").follow("Bob").press("Rename", name="Zed")
    assert "Another Zed, who sat only in deleted matches, is now Zed (2)." in page.text
    assert (match.match.players[1], slip.match.players) == ("Zed", seated)


def test_progressive_nines_takes_a_deletion_an_insertion_and_their_undoing():
    lines = ["1 1 / 2 1", "1 1 / 1 1", "1 1 / 1 0"]
    match = created(*lines, game="nines", players=FIVE[:2], rules={"sequence": "down_up", "cards": 3})
    before = match.match
    page = page_of(match, "hands/1/delete/").press("Delete the hand")
    assert [row.deal.cards for row in match.row.sheet().rows] == [2, 1]
    page = (
        page.press("Undo deleting").follow("Hand 2").follow("Insert a hand").press(SAVE, **cells("2 1 / 2 0"))
    )
    assert [row.deal.cards for row in match.row.sheet().rows] == [3, 2, 2, 1]
    page.press("Undo inserting")
    assert match.match == before


def test_a_hand_that_changed_meanwhile_is_shown_again_before_it_is_deleted():
    match = created(MADE)
    form = page_of(match, "hands/1/delete/")
    match.put(1, {"bids": [5, 3, 3, 3]}, was=written(MADE))
    again = form.press("Delete the hand")
    assert (again.status, "Ann bid 5" in again.text) == (409, True)
    again.press("Delete the hand")
    assert match.lines == []


@pytest.mark.parametrize("at_once", [True, False], ids=["with the latecomer", "under the rules"])
def test_a_sixth_player_can_be_dealt_8_from_this_hand_on(at_once):
    match = created("1 1 1 1 1 / 5 1 1 1 1", game="nines", players=FIVE)
    form = page_of(match, "latecomer/")
    assert "Deal 8 each" in form.text
    form.press("Deal them in", name="Fay", **{"cards": "8"} if at_once else {})
    if not at_once:
        page_of(match, "rules/change/").press("Preview", rule_cards="8").press("Apply")
    sheet = match.row.sheet()
    assert (sheet.rows[0].deal.cards, sheet.current.cards, sheet.standing.totals[1]) == (9, 8, 11)


@pytest.mark.parametrize(
    ("bids", "dealer"), [("2 . . .", 3), (". . . .", 0)], ids=["mid-bid", "before the deal"]
)
def test_the_deal_stays_put_when_the_dealer_sits_out_mid_bid(bids, dealer):
    match = created(bids, game="nines", first_dealer=3)
    form = page_of(match, "hands/1/")
    for points in ("", "5"):
        form.press(SAVE, out=["3"], points_0=points)
        assert match.row.sheet().current.dealer == dealer


@pytest.mark.parametrize("way", ["play on", "change the rules"])
def test_a_target_raised_to_play_on_is_for_that_match_alone(way):
    match = created(MADE, rules={"target": 70})
    page = page_of(match, "")
    if way == "play on":
        offers = page.follow("Play on")
        for _ in range(2):
            page = offers.press("Play on to 80")
    else:
        page = page.phone.get(f"{match.path}rules/change/").press("Preview", rule_target="80").press("Apply")
    assert (match.match.rules.target, match.row.status) == (80, "playing")
    page = page.press(SAVE, **cells(MADE))
    assert page.phone.get("/").values["rule_target"] == page.follow("New match").values["rule_target"] == "70"
    assert Played.on(page.press("Rematch")).match.rules.target == 70


def test_a_target_changed_during_play_is_the_tables_choice(match):
    page = page_of(match, "rules/change/").press("Preview", rule_target="70").press("Apply")
    assert Played.on(page.press(SAVE, **cells(MADE)).press("Rematch")).match.rules.target == 70


def test_recording_trump_is_no_correction_but_changing_it_is():
    match = created("3 3 2 1 / 3 3 2 1", game="nines")
    for place in (1, 2):
        page_of(match, f"hands/{place}/").press(SAVE, trump="hearts")
    assert ("trump" not in page_of(match, "changes/").text, match.row.corrected_keys) == (
        True,
        [],
    )
    page_of(match, "hands/1/").press(SAVE, trump="clubs")
    assert "trump: clubs" in page_of(match, "changes/").text


def test_an_open_form_follows_its_players_into_new_seats():
    match = created("4 . . .", start={"totals": [332, 330]})
    hand, paper, names = (page_of(match, path) for path in ("hands/1/", "paper/", "settings/"))
    page_of(match, "seats/").press("Save the seats", seat_0=1, seat_1=0, seat_2=3, seat_3=2)
    hand.press(SAVE, bids_2=3, side_0=0, points_0="-50", dealer=0)
    paper.press("Save the scores", start_total_0="340")
    names.press("Save the names", side_0="Us")
    assert (match.lines, match.match.hands[0].dealer) == ([". 4 . 3"], 1)
    assert "Bob & Dan 330, Us 290" in page_of(match, "end/").press("Stop now").text


def test_an_open_form_outlasts_a_latecomer():
    match = created(game="nines", players=FIVE[:3])
    form = page_of(match, "hands/now/")
    page_of(match, "latecomer/").press("Deal them in", name="Eve", seat=1)
    form.press(SAVE, bids_0=1, bids_2=3)
    assert match.lines == ["1 . . 3"]


def test_a_fine_that_a_correction_leaves_after_the_end_is_shown_as_not_counted():
    fined = {"adjustments": [{"side": 0, "points": -50}]}
    match = created("4 3 3 2 / 8 5 & &", fined, start={"totals": [420, 440]})
    assert (
        "After the end: not counted · −50 for Ann & Cat"
        in page_of(match, "hands/1/").press(SAVE, bids_0=5).text
    )


@pytest.mark.parametrize("hands_since", [1, 2])
def test_deleting_a_latecomers_first_hand_leaves_her_seated_with_her_points(hands_since):
    match = created("3 3 3 / 3 3 3", game="nines", players=FIVE[:3])
    page = page_of(match, "latecomer/").press("Deal them in", name="Eve", points="13")
    for _ in range(hands_since):
        page = page.press(SAVE, **cells("1 1 1 1 / 3 2 2 2"))
    before = match.match
    page = page_of(match, "hands/2/delete/").press("Delete the hand")
    assert [(hand.out, hand.adjustment_for(3)) for hand in match.match.hands] == [((3,), 0), ((), 13)]
    page.press("Undo the change" if hands_since == 1 else "Undo deleting")
    assert match.match == before
    assert page_of(match, "hands/1/insert/").values["out"] == ["3"]


def test_back_can_take_the_other_way_to_play_on():
    match = created(MADE, rules={"target": 70})
    offers = page_of(match, "play-on/")
    for target in (80, 100):
        offers.press(f"Play on to {target}")
        assert (match.match.rules.target, match.row.rules_for_next_match().target) == (target, 70)


def test_a_substitutes_name_is_typed_over_like_any_other():
    comings = [{"seat": 3, "player": name, "from_hand": at} for name, at in (("Eev", 2), ("Dan", 3))]
    match = created(MADE, MADE, MADE, substitutes=comings)
    page = page_of(match, "seats/").press("Save the seats", name_4="ann")
    assert "Two players are called ann." in page.error_beside("name_4")
    page.press("Save the seats", name_3="Don", name_4="Eve")
    assert [match.match.players_in(number)[3] for number in (1, 2, 3)] == ["Don", "Eve", "Don"]
    assert names_at(match) == ["Ann", "Bob", "Cat", "Don", "Eve"]


@pytest.mark.parametrize(("open_hand", "dealers"), [(["4 . . ."], (2, 2)), ([], (1, 2))])
def test_deleting_a_hand_leaves_the_deal_once_the_bidding_has_begun(open_hand, dealers):
    match = created(MADE, MADE, *open_hand)
    page = page_of(match, "hands/1/").follow("Delete this hand").press("Delete the hand")
    after_deleting = match.row.sheet().current.dealer
    page.press("Undo deleting")
    assert (after_deleting, match.row.sheet().current.dealer) == dealers


def test_so_does_inserting_one():
    match = created(MADE, "4 . . .")
    page_of(match, "hands/1/").follow("Insert a hand").press(SAVE, **cells(MADE))
    assert (match.lines, match.row.sheet().current.dealer) == ([MADE, MADE, "4 . . ."], 1)

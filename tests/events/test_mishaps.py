"""What goes wrong on the night."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.events.models import Fixture
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone

BIDS = {"bids": [3, 3, 3, 3]}
HAND = {"bids": [5, 1, 5, 1], "tricks": [5, 1, 5, 2]}


def record(hall, name):
    line = hall.standing(name)
    return line["played"], line["won"], line["byes"]


def tap(phone, match, hand, write_id="late"):
    was = {"key": f"h{len(match.read()['hands']) + 1}"}
    return phone.tap(match, id=write_id, was=was, hand=was | hand)


def test_a_leaver_forfeits_keeps_their_results_and_is_drawn_no_more():
    hall = Hall().draw().finish_round().draw()
    assert hall.sides()[0] == "Sharks v Jets"
    assert hall.withdraw("sharks").status_code == 200
    assert (record(hall, "Sharks"), record(hall, "Jets")) == ((2, 1, 0), (2, 2, 0))
    last = hall.finish_round().draw().read()["rounds"][-1]
    assert ("Sharks" in str(last), len(last["byes"])) == (False, 1)
    assert hall.withdraw("Nobody").status_code == 404


def test_in_a_spades_mixer_only_the_leaver_forfeits():
    hall = Hall({"format": "mixer", "rounds": 2}, entrants=lone(8)).draw()
    (leaver, partner), opponents = hall.drawn()[0]["sides"]
    hall.withdraw(leaver)
    assert [hall.standing(name)["won"] for name in (leaver, partner, *opponents)] == [0, 1, 1, 1]


def test_at_a_nines_table_the_others_play_on():
    hall = Hall({"format": "mixer", "rounds": 1}, game="nines", entrants=lone(4)).draw()
    hall.withdraw(leaver := hall.drawn()[0]["sides"][1][0])
    assert (hall.drawn()[0]["status"], hall.match().read()["hands"][0]["out"]) == ("playing", [1])
    hall.settle(1, 20, 90, 30, 10)
    assert (hall.read()["winner"], hall.standing(leaver)["won"]) == (hall.drawn()[0]["sides"][2][0], 0)


def test_a_withdrawal_can_be_undone():
    hall = Hall().draw()
    hall.withdraw("Sharks")
    hall.organiser().get(f"{hall.desk}entrants/").follow("Sharks").press("Bring them back")
    assert (hall.drawn()[0]["status"], record(hall, "Sharks")) == ("playing", (0, 0, 0))


def test_when_neither_side_comes_both_lose_and_the_next_opponent_has_a_bye():
    hall = Hall(KNOCKOUT).draw()
    hall.organiser().get(hall.desk).follow("Sharks").press("Nobody came")
    hall.finish_round().play_out()
    assert (record(hall, "Sharks"), record(hall, "Bears"), hall.read()["winner"]) == (
        (1, 0, 0),
        (1, 0, 0),
        "Jets",
    )


def test_a_latecomer_joins_the_next_round_of_a_swiss_but_not_a_knockout():
    hall, late = Hall().draw(), {"name": "Late", "players": ["Lee", "Lou"]}
    assert hall.call("POST", "/entrants", late).status_code == 201
    assert "Late" in str(hall.finish_round().draw().read()["rounds"][-1])
    assert Hall(KNOCKOUT).draw().call("POST", "/entrants", late).status_code == 409


def test_a_corrected_knockout_result_moves_the_new_winner_on_until_their_match_begins():
    hall = Hall(KNOCKOUT).draw().finish_round().draw()
    final = hall.match()
    assert hall.settle(1, 100, 500, number=1).status_code == 200
    assert (hall.sides(), hall.match().id) == (["Bears v Jets"], final.id)
    assert final.read()["players"][0] == "Bears north"
    final.put(1, BIDS, token=hall.token)
    refused = hall.settle(1, 500, 100, number=1)
    assert (refused.status_code, "round 2, table 1" in refused.json()["error"]) == (409, True)
    assert hall.settle(1, 150, 500, number=1).status_code == 200  # The same winner.
    hall.organiser().get(hall.desk).follow("Bears").press("Clear it")
    assert hall.settle(1, 500, 100, number=1).status_code == 200
    assert hall.sides() == ["Sharks v Jets"]


def test_a_round_with_no_entry_is_taken_back_and_drawn_again():
    hall = Hall().draw().finish_round().draw()
    before = hall.sides()
    hall.settle(1, 100, 500, number=1)
    assert hall.call("DELETE", "/rounds/1").status_code == 409
    assert len(hall.call("DELETE", "/rounds/2").json()["rounds"]) == 1
    assert hall.draw().sides() != before
    hall.match().put(1, BIDS, token=hall.token)
    assert hall.call("DELETE", "/rounds/2").status_code == 409


def test_a_drawn_knockout_match_holds_the_round_up():
    hall = Hall(KNOCKOUT).draw()
    hall.settle(1, 300, 300)
    assert hall.finish_round().call("POST", "/rounds").status_code == 409
    assert "A knockout match needs a winner" in hall.organiser().get(hall.desk).text
    hall.settle(1, winner=1)
    assert hall.draw().sides() == ["Bears v Jets"]


def test_next_round_pressed_on_two_phones_starts_one_even_if_that_one_has_ended():
    hall = Hall()
    one, other = (hall.organiser().get(hall.desk) for _ in "12")
    one.press("Start round 1")
    hall.finish_round()
    other.press("Start round 1")
    assert len(hall.read()["rounds"]) == 1


def test_an_entry_that_comes_after_its_round_waits_for_the_organiser():
    hall = Hall(rules={"target": 100}).draw()
    phone, match = hall.scan(), hall.match()
    hall.settle(1, 10, 500)
    hall.finish_round().draw()
    assert [tap(phone, match, HAND).json()["held"] for _ in "12"] == [True, True]
    assert (match.read()["hands"], "1 tap from this phone" in phone.get(f"{match.path}whereabouts").text) == (
        [],
        True,
    )
    page = hall.organiser().get(hall.desk).follow("Round 1, table 1")
    assert "The result that you gave stands" in page.text
    page.press("Accept").press("Reopen the match")
    assert (hall.drawn(1)[0]["totals"], record(hall, "Sharks")) == ([100, 21], (1, 1, 0))
    assert "has accepted" in phone.get(f"{match.path}whereabouts").text


def test_a_late_entry_can_be_declined():
    hall = Hall().draw()
    phone, match = hall.scan(), hall.match()
    hall.finish_round()
    tap(phone, match, HAND)
    desk = hall.organiser().get(hall.desk).follow("Round 1, table 1").press("Decline").follow("desk")
    assert (match.read()["hands"], "Accept or decline" in desk.text) == ([], False)


def test_the_last_table_has_two_minutes_to_put_a_slip_right():
    hall = Hall(SWISS | {"rounds": 1}, entrants=2, rules={"target": 100}).draw()
    phone, match = hall.scan(), hall.match()
    tap(phone, match, HAND, "first")
    assert "held" not in phone.tap(match, id="undo", undo="first").json()
    match.put(1, HAND, token=hall.card().token)
    Fixture.objects.update(ended_by_card_at=timezone.now() - timedelta(minutes=3))
    assert match.put(2, BIDS, token=hall.card().token).status_code == 403
    hall.entrant_page("Sharks").press("Save the names", player_0="Ann")
    assert (match.read()["players"][0], match.put(2, BIDS, token=hall.card().token).status_code) == (
        "Ann",
        403,
    )


@pytest.mark.parametrize("ending", [{"ended": "called"}, {"conceded_by": 1}])
def test_players_can_reopen_their_own_ending_but_not_the_organisers(ending):
    hall = Hall().draw()
    phone, match, path = hall.scan(), hall.match(), f"{hall.match().path}end/"
    match.put(1, HAND, token=hall.token)
    for ender, status in ((phone, "playing"), (hall.organiser(), "won")):
        assert ender.send(path, ending).status_code == 302
        phone.send(path, {"ended": ""})
        assert match.read()["score"]["status"] == status
    hall.rule("reopen")
    assert "held" not in tap(phone, match, BIDS).json()


def test_a_swap_reseats_both_matches_and_is_refused_once_one_has_begun():
    hall = Hall().draw()
    ids = dict(hall.event.entrants.values_list("name", "pk"))
    swap = hall.organiser().get(hall.desk).follow("Swap two")
    swap.press("Swap them", one=ids["Sharks"], other=ids["Bears"])
    assert hall.sides() == ["Bears v Owls", "Jets v Sharks"]
    hall.match().put(1, BIDS, token=hall.token)
    assert "Clear that match first" in swap.press("Swap them", one=ids["Owls"], other=ids["Jets"]).text


def test_the_first_entry_starts_the_clock_at_every_table_and_the_organiser_pauses_it():
    hall = Hall(rules={"minutes": 40}).draw()
    hall.match().put(1, BIDS, token=hall.token)
    assert hall.match(2).stored.clock == hall.match(1).stored.clock != []
    hall.organiser().get(hall.desk).press("Pause the clock")
    assert [hall.match(table).stored.clock[1] for table in (1, 2)] == [None, None]


def test_pausing_the_clock_on_the_organisers_keypad_pauses_the_round():
    hall = Hall(rules={"minutes": 40}).draw()
    hall.match().put(1, BIDS, token=hall.token)
    keypad = hall.organiser().get(hall.match(2).path)
    keypad.press("Pause the clock")
    assert ([hall.match(table).stored.clock[1] for table in (1, 2)], hall.event.rounds.get().clock[1]) == (
        [None, None],
        None,
    )
    keypad.press("Start the clock")
    assert hall.match(1).stored.clock[1] == hall.match(2).stored.clock[1] is not None


def test_players_who_change_sides_of_the_table_keep_their_own_result():
    hall = Hall().draw()
    hall.scan().get(f"{hall.match().path}seats/").press("Save", seat_0=1, seat_1=0, seat_2=3, seat_3=2)
    assert hall.sides()[0] == "Owls v Sharks"
    hall.settle(1, 500, 100)
    assert record(hall, "Owls") == (1, 1, 0)


def test_a_player_renamed_at_the_table_is_drawn_under_the_new_name():
    hall = Hall({"format": "mixer", "rounds": 3}, entrants=lone(4)).draw()
    table, scorer = hall.event.table, hall.match().scorer()
    page = scorer.get(f"{table.get_absolute_url()}players/{table.players.get(name='P1').pk}/edit/")
    page.press("Rename", name="Ann")
    hall.finish_round().draw()
    assert ("Ann" in hall.match().read()["players"], record(hall, "Ann")[0]) == (True, 1)

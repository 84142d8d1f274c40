"""A withdrawal is part of its match, so every page and file tells one result."""

import io

import pytest
from openpyxl import load_workbook

from tests.events.halls import KNOCKOUT, Hall, lone
from tests.play.phones import Phone, call, content_of, created

HAND = {"bids": [5, 1, 5, 1], "tricks": [5, 1, 5, 2]}
MIXER = {"format": "mixer", "rounds": 2}


def table_records(table, game="spades"):
    lines = Phone().client.get(f"{table.get_absolute_url()}standings.json?game={game}").json()["players"]
    return {each["name"]: (each["played"], each["won"]) for each in lines}


def nines_table():
    hall = Hall(MIXER, game="nines", entrants=lone(4)).draw()
    return hall, hall.match(), hall.drawn()[0]["sides"][3][0]


def test_a_forfeited_match_cannot_be_reopened_and_played_out_by_the_leaver():
    hall = Hall(KNOCKOUT, rules={"target": 100}).draw()
    hall.withdraw("Sharks")
    assert "can bring them back" in hall.rule("reopen").text
    hall.match().put(1, HAND, token=hall.token)
    assert (hall.match().read()["score"]["winner"], hall.drawn()[0]["winner"]) == (1, 1)
    assert "Bears win by forfeit" in Phone().get(hall.match().path).text
    assert hall.finish_round().draw().sides() == ["Bears v Jets"]


def test_a_result_replaces_the_forfeit_and_taking_it_back_restores_it():
    hall = Hall().draw()
    hall.withdraw("Sharks")
    assert "forfeited" not in hall.settle(1, 500, 100).json()
    assert (hall.drawn()[0]["winner"], hall.standing("Sharks")["won"]) == (0, 1)
    answer = call("DELETE", f"/api/matches/{hall.match().id}/result", token=hall.token).json()
    assert (answer["forfeited"], answer["score"]["winner"], hall.standing("Sharks")["won"]) == ([0, 2], 1, 0)


def test_a_walk_out_from_a_spades_mixer_is_three_wins_everywhere():
    hall = Hall(MIXER, entrants=lone(4)).draw()
    (leaver, partner), opponents = hall.drawn()[0]["sides"]
    hall.withdraw(leaver)
    assert hall.drawn()[0]["results"] == [["lost", "won"], ["won", "won"]]
    assert "win by forfeit" in Phone().get(hall.match().path).text
    assert table_records(hall.event.table) == {leaver: (1, 0)} | dict.fromkeys([partner, *opponents], (1, 1))
    book = load_workbook(io.BytesIO(content_of(Phone().client.get(f"{hall.path}export.xlsx"))))
    rounds = [(row[3], row[5]) for row in book["Rounds"].values][1:]
    assert rounds == [(leaver, "forfeited"), (partner, "won"), (" & ".join(opponents), "won")]
    players = {row[3]: row[-2:] for row in book["Players"].values}
    assert (players[leaver], players[partner]) == (("lost", 2), ("won", 1))
    scorer = hall.match().scorer()
    for page in ("statistics/", "recap/"):
        assert scorer.get(hall.event.table.get_absolute_url() + page).status == 200


def test_partners_who_changed_seats_forfeit_their_own():
    hall = Hall(MIXER, entrants=lone(4)).draw()
    leaver = hall.drawn()[0]["sides"][0][0]
    hall.scan().get(f"{hall.match().path}seats/").press("Save", seat_0=2, seat_2=0)
    hall.withdraw(leaver)
    assert (hall.match().read()["players"][2], hall.match().read()["forfeited"]) == (leaver, [2])


@pytest.mark.parametrize("entrants", [2, 8])
def test_when_both_sides_withdraw_both_lose_even_if_the_first_ended_the_event(entrants):
    hall = Hall(KNOCKOUT, entrants=entrants).draw()
    names = [side[0] for side in hall.drawn()[0]["sides"]]
    assert [hall.withdraw(name).status_code for name in names] == [200, 200]
    assert [(hall.standing(name)["won"], hall.standing(name)["lost"]) for name in names] == [(0, 1)] * 2
    assert table_records(hall.event.table) == {
        f"{name} {at}": (1, 0) for name in names for at in ("north", "south")
    }
    assert hall.finish_round().play_out().read()["winner"] not in names


def test_withdrawing_from_a_level_knockout_match_settles_it():
    hall = Hall(KNOCKOUT).draw()
    hall.settle(1, 300, 300)
    hall.withdraw("Sharks")
    assert hall.finish_round().draw().sides() == ["Bears v Jets"]


def test_a_leaver_who_led_at_nines_wins_nowhere():
    hall, match, leaver = nines_table()
    match.put(1, {"bids": [1, 1, 1, 5], "tricks": [1, 3, 0, 5]}, token=hall.token)
    hall.withdraw(leaver)
    assert hall.settle(1, winner=3).status_code == 422
    hall.rule("call")
    assert match.read()["score"]["places"] == hall.drawn()[0]["places"] == [1, 2, 2, 4]
    assert f"{hall.drawn()[0]['sides'][0][0]} wins by 11" in Phone().get(match.path).text
    assert table_records(hall.event.table, "nines")[leaver] == (1, 0)


def test_coming_back_does_not_reopen_a_called_match():
    hall, match, leaver = nines_table()
    hall.withdraw(leaver)
    match.put(1, {"bids": [1, 1, 1, None], "tricks": [1, 3, 5, None]}, token=hall.token)
    hall.rule("call")
    before = hall.drawn()
    hall.bring_back(leaver)
    assert (hall.drawn(), before[0]["status"], leaver in str(hall.draw().drawn())) == (before, "won", True)


def test_coming_back_at_once_leaves_a_table_of_nines_as_it_was():
    hall, match, leaver = nines_table()
    match.put(1, {"bids": [None, 2, 3, None]}, token=hall.token)
    before = match.read()["hands"]
    hall.withdraw(leaver)
    assert match.read()["hands"][0]["bids"] == [None] * 4
    hall.bring_back(leaver)
    assert (match.read()["hands"], hall.drawn()[0]["forfeited"]) == (before, [])


def test_bids_from_before_a_change_of_seats_are_not_put_back():
    hall, match, leaver = nines_table()
    match.put(1, {"bids": [None, 2, 3, None]}, token=hall.token)
    hall.withdraw(leaver)
    hall.scan().get(f"{match.path}seats/").press("Save", seat_1=2, seat_2=1)
    hall.bring_back(leaver)
    assert match.read()["hands"] == []


def test_correcting_a_table_of_nines_leaves_the_win_of_someone_who_has_since_gone_home():
    hall, _, leaver = nines_table()
    hall.settle(1, 10, 20, 30, 90)
    hall.withdraw(leaver)
    hall.rule("reopen")
    hall.settle(1, 15, 20, 30, 90)
    assert (hall.drawn()[0]["winner"], hall.standing(leaver)["won"]) == (3, 1)


def test_once_a_mixer_is_over_going_home_does_not_turn_a_win_by_forfeit_into_a_loss():
    hall = Hall(MIXER | {"rounds": 1}, entrants=lone(4)).draw()
    leaver, partner = hall.drawn()[0]["sides"][0]
    assert [hall.withdraw(name).status_code for name in (leaver, partner)] == [200, 409]


def test_coming_back_later_they_play_from_the_next_hand():
    hall, match, leaver = nines_table()
    hall.withdraw(leaver)
    match.put(1, {"bids": [1, 1, 1, None], "tricks": [1, 3, 5, None]}, token=hall.token)
    hall.bring_back(leaver)
    assert [hand.get("out") for hand in match.read()["hands"]] == [[3], None]


def test_a_withdrawal_at_nines_is_no_entry_so_the_round_can_be_taken_back():
    hall, _, leaver = nines_table()
    hall.withdraw(leaver)
    assert leaver not in str(hall.take_back().draw().drawn())


def test_outside_an_event_reopen_takes_a_forfeit_back():
    match = created(forfeited=[1, 3])
    assert table_records(match.table)["Ann"] == (1, 1)
    match.scorer().get(match.path).press("Reopen")
    assert match.read()["score"]["status"] == "playing"

"""Open play, in which results and the clock seat the room, and the organiser need not."""

import json

import pytest

from tests.events.halls import Hall, first_bids
from tests.play.phones import Phone, call, content_of

OPEN_PLAY, FINAL = {"format": "open_play", "minutes": 60}, {"format": "knockout", "entrants": 2}
BIDS = {"bids": [3, 3, 3, 3]}
WINNING = {"bids": [5, 1, 5, 1], "tricks": [5, 2, 5, 1]}


@pytest.fixture
def hall(clock):
    return Hall(OPEN_PLAY, FINAL, entrants=7, tables=2, rules={"target": 100}).draw()


def win_by_the_card(hall, table):
    phone, match = hall.scan(table), playing_at(hall, table)
    assert match.put(1, WINNING, token=hall.card(table).token).status_code == 200
    return phone, match


def playing_at(hall, table):
    return hall.match(
        next(each["id"] for each in hall.drawn() if (each["table"], each["status"]) == (table, "playing"))
    )


def reopen(match, token):
    return match.put(1, BIDS, was=WINNING, token=token)


def test_a_result_seats_the_next_two_and_tells_those_who_finished_their_place(hall):
    assert (hall.room(), hall.read()["queue"]) == (
        ["1: Sharks v Jets", "2: Owls v Bears"],
        ["Crows", "Deer", "Elks"],
    )
    phone, match = win_by_the_card(hall, 1)
    assert hall.room() == ["1: Crows v Deer", "2: Owls v Bears"]
    assert "Sharks 2nd in the queue. Jets 3rd in the queue." in phone.get(f"{match.path}whereabouts").text
    projector = Phone().get(f"{hall.path}projector/").text
    assert ("Table 1: Crows v Deer" in projector, "Queue 1 Elks 2 Sharks 3 Jets" in projector) == (True, True)
    hall.beats("Owls>Bears")
    assert "Sharks Table 2, against Elks." in phone.get(f"{match.path}whereabouts").text


def test_a_card_leads_to_the_match_now_at_its_table_and_a_phone_stays_with_its_own(hall):
    phone, match = win_by_the_card(hall, 1)
    following = playing_at(hall, 1)
    assert phone.tap(following, **first_bids(following)).status_code == 403
    assert reopen(match, hall.card(1).token).status_code == 403
    assert hall.scan(1).tap(following, **first_bids(following)).status_code == 200


def test_a_match_that_is_reopened_at_once_takes_its_table_back(hall):
    _, match = win_by_the_card(hall, 1)
    assert reopen(match, hall.token_of("Jets")).status_code == 200
    assert (hall.room()[0], hall.read()["queue"]) == ("1: Sharks v Jets", ["Crows", "Deer", "Elks"])


def test_once_the_next_has_begun_only_the_organiser_reopens_it_and_it_waits(hall):
    _, match = win_by_the_card(hall, 1)
    playing_at(hall, 1).put(1, BIDS, token=hall.token)
    assert (reopen(match, hall.token_of("Jets")).status_code, reopen(match, hall.token).status_code) == (
        403,
        200,
    )
    assert (hall.room()[-1], hall.read()["queue"]) == ("-: Sharks v Jets", ["Elks"])
    assert hall.beats("Owls>Bears").room() == ["1: Crows v Deer", "2: Sharks v Jets"]


def test_a_result_closes_to_its_players_once_the_room_has_moved_on(hall, clock):
    _, match = win_by_the_card(hall, 1)
    playing_at(hall, 1).put(1, BIDS, token=hall.token)
    mended, token = {**WINNING, "tricks": [6, 1, 5, 1]}, hall.token_of("Jets")
    assert match.put(1, mended, was=WINNING, token=token).status_code == 200
    clock.advance(minutes=2)
    assert match.put(1, WINNING, was=mended, token=token).status_code == 403


def test_an_entry_that_waited_while_its_table_moved_on_goes_to_the_organiser(hall):
    phone, match = hall.scan(1), playing_at(hall, 1)
    hall.beats("Sharks>Jets")
    assert phone.tap(match, **first_bids(match)).json()["held"]
    assert playing_at(hall, 1).read()["hands"] == []
    hall.organiser().get(hall.desk).follow("Sharks v Jets").press("Accept")
    assert len(match.read()["hands"]) == 1


def test_entries_for_a_pairing_that_was_undone_go_in_when_it_is_made_again(hall):
    _, match = win_by_the_card(hall, 1)
    phone, undone = hall.scan(1), playing_at(hall, 1)
    entry = first_bids(undone)
    reopen(match, hall.token)
    assert phone.tap(undone, **entry).json()["held"]
    assert len(hall.beats("Sharks>Jets").between("Crows", "Deer").read()["hands"]) == 1


def test_entries_for_a_dropped_rematch_never_go_into_the_earlier_meeting(clock):
    hall = Hall(OPEN_PLAY, entrants=2).draw().beats("Sharks>Jets")
    first, phone, dropped = hall.match(1), hall.scan(1), playing_at(hall, 1)
    entry = first_bids(dropped)
    hall.call("POST", "/close")
    assert phone.tap(dropped, **entry).json()["held"]
    hall.organiser().get(hall.desk).follow("Sharks v Jets").press("Put it back")
    assert (first.read()["hands"], len(playing_at(hall, 1).read()["hands"])) == ([], 1)


def test_when_time_is_up_matches_with_no_entry_are_dropped_and_the_rest_finish(hall, clock):
    playing_at(hall, 2).put(1, BIDS, token=hall.token)
    assert hall.call("POST", "/rounds").status_code == 409
    clock.advance(minutes=60)
    assert (hall.room(), hall.read()["queue"]) == (["2: Owls v Bears"], [])
    assert hall.call("POST", "/entrants", {"name": "Late"}).status_code == 409
    assert hall.beats("Bears>Owls").room() == []
    hall.organiser().get(hall.desk).press("Start the play-offs")
    assert hall.room() == ["1: Bears v Sharks"]


def test_a_result_after_the_time_starts_nothing_though_nobody_has_looked(hall, clock):
    match = playing_at(hall, 1)
    match.put(1, BIDS, token=hall.token)
    late, card = playing_at(hall, 2), hall.card(2).token
    clock.advance(minutes=61)
    assert late.put(1, BIDS, token=card).status_code == 403
    match.put(1, WINNING, was=BIDS, token=hall.token)
    assert hall.event.rounds.get().fixtures.count() == 1


def test_a_match_on_paper_that_the_close_dropped_is_put_back(hall):
    desk = hall.organiser().get(hall.desk).press("Close open play now")
    desk.press("Put back")
    desk.press("Put back")
    assert (hall.room(), hall.beats("Jets>Sharks").standing("Jets")["won"]) == (["1: Sharks v Jets"], 1)


def test_it_can_be_opened_again_and_given_more_time(hall, clock):
    clock.advance(minutes=60)
    assert (hall.call("DELETE", "/close").status_code, hall.room()) == (409, [])
    desk = hall.organiser().get(hall.desk).press("Play for 15 more minutes").press("Close open play")
    desk.follow("Format and rules").press("Save", tables="3").press("Let open play go on")
    clock.advance(minutes=14)
    assert len(hall.room()) == 3
    clock.advance(minutes=2)
    assert hall.room() == []


def test_the_desk_says_when_the_seed_will_settle_who_goes_on(hall):
    hall.beats("Sharks>Jets", "Owls>Bears", "Crows>Deer").call("POST", "/close")
    assert "Sharks, Owls and Crows are level" in hall.organiser().get(hall.desk).text


def test_a_late_undo_is_shown_with_the_score_that_it_would_leave(hall):
    phone, match = hall.scan(1), playing_at(hall, 1)
    phone.tap(match, **first_bids(match) | {"hand": {"key": "h1", **WINNING}})
    playing_at(hall, 1).put(1, BIDS, token=hall.token)
    assert phone.tap(match, id="back", undo=f"tap-{match.id}").json()["held"]
    page = hall.organiser().get(hall.desk).follow("Sharks v Jets")
    assert "win" not in page.text.partition("If you accept:")[2].partition("Accept")[0]
    page.press("Accept")
    assert hall.room()[-1] == "-: Sharks v Jets"


def test_two_who_have_just_met_are_seated_after_five_minutes_by_any_look(clock):
    hall = Hall(OPEN_PLAY).draw()
    phone, match = hall.scan(1), playing_at(hall, 1)
    hall.beats("Sharks>Jets")
    answer = phone.client.get(f"{match.path}whereabouts")
    assert (round(int(answer["Whereabouts"]), -3), "for a new opponent" in answer.text) == (300_000, True)
    clock.advance(minutes=5, seconds=1)
    assert "Table 1, against Jets." in phone.get(f"{match.path}whereabouts").text


def test_entrants_join_pause_and_leave_at_any_time(hall):
    hall.call("POST", "/entrants", {"name": "Late"})
    page = hall.own_page("Sharks").press("Take a break")
    assert (hall.room()[0], hall.read()["queue"]) == ("1: Jets v Crows", ["Deer", "Elks", "Late"])
    assert "4th in the queue." in page.press("Back in the queue").text
    hall.change("Deer", paused=True).withdraw("Owls")
    assert (hall.room()[1], hall.read()["queue"], hall.standing("Bears")["won"]) == (
        "2: Elks v Late",
        ["Sharks", "Bears"],
        1,
    )


def test_an_earlier_walkover_stays_when_its_winner_leaves_too(clock):
    hall = Hall(OPEN_PLAY, entrants=3).draw()
    hall.withdraw("Jets")
    hall.beats("Sharks>Owls").change("Sharks", paused=True).withdraw("Sharks")
    assert (hall.standing("Sharks")["won"], hall.standing("Sharks")["place"]) == (2, 1)


def test_sign_up_stays_open_and_leads_to_the_entrants_own_page(clock):
    hall = Hall(OPEN_PLAY, sign_up=True, tables=2).draw()
    form = Phone().get(f"{hall.path}sign-up/")
    pages = [form.press("Sign up", player_0="Ann", player_1="Bob") for _ in range(2)]
    assert {each.path for each in pages} == {f"/entrant/{hall.token_of('Ann & Bob')}"}
    assert "1st in the queue." in pages[0].text


def test_an_evening_in_play_imports_with_its_seats_its_queue_and_its_time(hall, clock):
    for result in ("Sharks>Jets", "Owls>Bears"):
        clock.advance(minutes=10)
        hall.beats(result)
    hall.change("Owls", paused=True)
    file = json.loads(content_of(Phone().client.get(f"{hall.path}export.json")))
    copy = Hall.of(type(hall.event).objects.get(link=call("POST", "/api/events", file).json()["id"]))
    assert (copy.room(), copy.read()["queue"]) == (hall.room(), ["Jets", "Bears"])
    clock.advance(minutes=40)
    assert copy.room() == []

"""A room with few tables, the door, and a knockout's series."""

import json

import pytest

from tests.events.halls import KNOCKOUT, SWISS, Hall, first_bids, plan
from tests.events.test_pages import FOUR, made
from tests.play.phones import Phone, call, content_of

BIDS = {"bids": [3, 3, 3, 3]}
SERIES = {**KNOCKOUT, "best_of": 3}


def test_a_match_beyond_the_tables_waits_and_is_told_so():
    hall = Hall(SWISS, entrants=8, tables=2).draw()
    assert (hall.room()[2:], len(hall.read()["cards"])) == (["-: Owls v Elks", "-: Bears v Foxes"], 2)
    assert "2nd in the queue for a table, against Foxes." in hall.own_page("Bears").text
    assert hall.beats("Jets>Deer").room()[1] == "2: Owls v Elks"
    assert hall.between("Owls").read()["title"] == "Block party · round 1, table 2"


def test_more_tables_seat_those_who_wait():
    hall = Hall(SWISS, entrants=8, tables=2).draw()
    hall.organiser().get(f"{hall.desk}plan/").press("Save", tables="")
    assert [each[0] for each in hall.room()] == ["1", "2", "3", "4"]


def test_a_match_that_lost_its_table_keeps_what_its_phone_had_waiting():
    hall = Hall(SWISS, tables=1).draw().beats("Sharks>Owls")
    phone, match = hall.scan(1), hall.between("Jets")
    call("DELETE", f"/api/matches/{hall.between('Sharks').id}/result", token=hall.token)
    assert phone.tap(match, **first_bids(match)).status_code == 200
    assert (hall.room(), len(match.read()["hands"])) == (["1: Sharks v Owls", "-: Jets v Bears"], 1)


def test_later_matches_have_their_own_clocks_and_a_pause_stops_them_all(clock):
    hall = Hall(SWISS, entrants=8, tables=2, rules={"minutes": 40}).draw()

    def minutes(name):
        used, since, _ = hall.between(name).stored.clock or (0, None, False)
        return round((used + (clock.now.timestamp() - since if since else 0)) / 60)

    hall.between("Sharks").put(1, BIDS, token=hall.token)
    clock.advance(minutes=20)
    hall.beats("Sharks>Crows").between("Owls").put(1, BIDS, token=hall.token)
    clock.advance(minutes=5)
    desk = hall.organiser().get(hall.desk).press("Pause the clock")
    clock.advance(minutes=30)
    assert [minutes(each) for each in ("Jets", "Owls", "Bears")] == [25, 5, 0]
    hall.beats("Jets>Deer").between("Bears").put(1, BIDS, token=hall.token)
    clock.advance(minutes=30)
    hall.organiser().get(desk.path).press("Start the tables’ clocks")
    clock.advance(minutes=1)
    assert [minutes(each) for each in ("Owls", "Bears")] == [6, 1]


def test_those_who_are_not_here_are_left_out_and_can_come_late():
    hall = Hall({"format": "swiss"}, entrants=6, fit_rounds=True)
    for name in ("Sharks", "Jets", "Owls", "Deer"):
        hall.change(name, here=True)
    hall.organiser().get(hall.desk).press("Start with the 4 who are here")
    assert (hall.sides(), hall.read()["stages"][0]["rounds"]) == (["Sharks v Owls", "Jets v Deer"], 2)
    hall.bring_back("Bears")
    second = hall.finish_round().draw().read()["rounds"][1]
    assert ("Bears" in str(second), "Crows" in str(second)) == (True, False)


def test_too_few_here_leaves_nobody_out():
    hall = Hall().change("Sharks", here=True)
    assert hall.call("POST", "/rounds?only_here=true").status_code == 409
    assert not any(each["withdrawn"] for each in hall.read()["entrants"])


def test_ticks_and_notes_are_the_organisers_alone():
    hall = Hall().draw()
    hall.entrant_page("Sharks").press("Save the note", note="owes <b>five</b>").press("Paid")
    assert {key: hall.read()["entrants"][0][key] for key in ("here", "paid", "note")} == {
        "here": False,
        "paid": True,
        "note": "owes <b>five</b>",
    }
    public = [
        hall.path,
        f"{hall.path}projector/",
        f"{hall.path}export.json",
        f"/api/events/{hall.id}",
        f"/entrant/{hall.token_of('Sharks')}",
    ]
    assert not [path for path in public if b"five" in content_of(Phone().client.get(path))]


def test_a_series_is_played_in_one_round_at_one_table():
    hall = Hall(SERIES, entrants=2).draw().beats("Sharks>Jets", "Jets>Sharks")
    assert [each["table"] for each in hall.drawn()] == [1, 1, 1]
    assert "best of 3, 1–1" in Phone().get(hall.path).text
    assert (hall.beats("Jets>Sharks").read()["winner"], len(hall.read()["rounds"])) == ("Jets", 1)


@pytest.mark.parametrize(("has_entry", "status", "matches"), [(False, 200, 2), (True, 409, 3)])
def test_a_correction_that_decides_a_series_removes_only_a_match_with_no_entry(has_entry, status, matches):
    hall = Hall(SERIES, entrants=2).draw().beats("Sharks>Jets", "Jets>Sharks")
    if has_entry:
        hall.between("Jets").put(1, BIDS, token=hall.token)
    assert (hall.settle(1, 100, 500).status_code, len(hall.drawn())) == (status, matches)


def test_a_correction_that_reopens_a_series_takes_back_the_round_after():
    hall = Hall(SERIES).draw().beats("Sharks>Bears", "Sharks>Bears", "Jets>Owls", "Jets>Owls").draw()
    assert hall.settle(1, 100, 500, number=1).status_code == 200
    assert (len(hall.read()["rounds"]), hall.room()) == (1, ["1: Sharks v Bears"])


def test_the_final_has_its_own_length_and_rules_and_third_place_has_not(phone):
    page = phone.get("/events/new/").press("Show the rounds", format="knockout")
    hall, _ = made(
        page, entrants=FOUR, rule_target="300", third_place="yes", final_best_of="3", final_target="500"
    )
    hall.draw().finish_round().draw().finish_round()
    assert [(each["table"], hall.match(each["id"]).read()["rules"]["target"]) for each in hall.drawn()] == [
        (1, 500),
        (2, 300),
        (1, 500),
    ]
    file = json.loads(content_of(Phone().client.get(f"{hall.finish_round().path}export.json")))
    copy = call("GET", f"/api/events/{call('POST', '/api/events', file).json()['id']}").json()
    assert ([each["place"] for each in copy["standings"]], copy["status"]) == ([1, 2, 3, 4], "finished")


def test_pools_are_shown_apart_and_told_in_the_api():
    hall = Hall({"format": "round_robin", "groups": 2}, {**KNOCKOUT, "entrants": 4}, entrants=8).draw()
    assert {each["name"] for each in hall.read()["first_stage"] if each["group"] == 0} == {
        "Sharks",
        "Bears",
        "Crows",
        "Foxes",
    }
    assert all(words in Phone().get(hall.path).text for words in ("Pool 1", "Pool 2", "The top 2 go on"))


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"tables": 0}, 422),
        ({"tables": "many"}, 400),
        ({"stages": [{**SWISS, "final": {"best_of": 3}}]}, 422),
        ({"stages": [{**KNOCKOUT, "final": {"rules": {"partners": False}}}]}, 422),
        ({"stages": [{"format": "league", "dates": ["Tuesday"]}]}, 400),
        ({"stages": [{"format": "league", "dates": ["9999-12-31"]}], "days_between": 7}, 400),
        ({"stages": [{"format": "league", "groups": 0, "dates": ["2031-01-07"]}], "days_between": 7}, 422),
        ({"stages": [{"format": "league"}], "days_between": 7}, 422),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(fields, status):
    assert call("POST", "/api/events", plan() | fields).status_code == status

"""A season, as its secretary and its pairs meet it."""

import json
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from icalendar import Calendar

from tests.events.halls import Hall, first_bids, pairs
from tests.events.test_pages import FOUR, made
from tests.play.phones import Phone, call, content_of

DATES = ["2031-01-07", "2031-01-14", "2031-01-21"]
LEAGUE, FINAL = {"format": "league", "dates": DATES}, {"format": "knockout", "entrants": 2}
BIDS = {"bids": [3, 3, 3, 3]}


@pytest.fixture
def league(clock):
    clock.set(datetime(2031, 1, 2, 12, tzinfo=UTC))
    return Hall(LEAGUE, FINAL).draw()


def sections(page):
    """Each heading over matches, with how many there are."""
    (section,) = page.root.all(id="tables")
    return {
        title.text: len(tiles.all("li"))
        for title, tiles in zip(section.all("h2"), section.all("ul"), strict=True)
    }


def feed(path):
    response = Phone().client.get(path)
    assert (response.status_code, response["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    return {
        str(each["UID"]): (each.start, str(each.summary))
        for each in Calendar.from_ical(response.content).events
    }


def test_one_draw_publishes_every_round_with_its_date_and_no_tables(league):
    rounds = league.read()["rounds"]
    assert [each["date"] for each in rounds] == DATES
    assert {(match["table"], match["status"]) for each in rounds for match in each["matches"]} == {
        (None, "playing")
    }
    assert (league.call("POST", "/rounds").status_code, league.read()["cards"]) == (409, [])


def test_matches_are_played_in_any_order_and_the_last_result_ends_the_stage(league):
    league.beats("Sharks>Jets", "Owls>Bears", "Sharks>Owls", "Jets>Bears", "Jets>Owls")
    assert "Start the play-offs" not in league.organiser().get(league.desk).text
    league.beats("Sharks>Bears").organiser().get(league.desk).press("Start the play-offs")
    assert league.beats("Jets>Sharks").read()["winner"] == "Jets"


def test_closing_leaves_unplayed_matches_out_and_can_be_undone(league):
    league.beats("Bears>Sharks", "Owls>Jets")
    match, token = league.between("Sharks", "Jets"), league.token_of("Sharks")
    assert league.call("POST", "/close").status_code == 200
    assert (
        {each["played"] for each in league.read()["standings"]},
        match.put(1, BIDS, token=token).status_code,
    ) == ({1}, 403)
    assert len(feed(f"{league.path}calendar.ics")) == 2
    league.organiser().get(league.desk).press("Open the league again")
    assert match.put(1, BIDS, token=token).status_code == 200
    league.call("POST", "/close")
    assert (league.draw().sides(), league.call("DELETE", "/close").status_code) == (["Owls v Bears"], 409)


def test_only_open_play_or_a_league_can_be_closed():
    assert [each.call("POST", "/close").status_code for each in (Hall().draw(), Hall(LEAGUE))] == [409, 409]


def test_an_entrants_token_scores_its_own_matches_and_no_others(league):
    token = league.token_of("Sharks")
    assert league.between("Sharks", "Jets").put(1, BIDS, token=token).status_code == 200
    assert league.give("Sharks", "Owls", token=token).status_code == 200
    assert league.between("Jets", "Owls").put(1, BIDS, token=token).status_code == 403
    assert league.give("Jets", "Owls", token=token).status_code == 403
    assert league.give("Sharks", "Bears", token=Hall(LEAGUE).token_of("Sharks")).status_code == 403


def test_totals_alone_are_for_a_league_only():
    hall = Hall().draw()
    assert hall.give("Sharks", "Owls", token=hall.token_of("Sharks")).status_code == 403


def test_a_match_closes_to_its_entrants_a_day_after_its_result(league, clock):
    sharks, jets = league.token_of("Sharks"), league.token_of("Jets")
    league.give("Sharks", "Jets", token=sharks)
    clock.advance(hours=23)
    assert league.give("Jets", "Sharks", token=jets).status_code == 200
    clock.advance(hours=1)
    assert (
        league.give("Sharks", "Jets", token=sharks).status_code,
        league.give("Sharks", "Jets").status_code,
    ) == (403, 200)


def test_what_the_secretary_settles_is_closed_at_once(league):
    assert (
        league.beats("Sharks>Jets").give("Jets", "Sharks", token=league.token_of("Jets")).status_code == 403
    )


def test_a_match_is_dated_when_it_is_played_and_has_its_own_clock(clock):
    league = Hall(LEAGUE, rules={"minutes": 40}).draw()
    clock.set(played := datetime(2031, 1, 20, 19, tzinfo=UTC))
    league.beats("Owls>Bears").between("Sharks", "Jets").put(1, BIDS, token=league.token)
    begun, given, unplayed = (
        league.between(*two).stored for two in (("Sharks", "Jets"), ("Owls", "Bears"), ("Sharks", "Owls"))
    )
    assert (begun.played_at, given.played_at, round(begun.clock[1]), unplayed.clock) == (
        played,
        played,
        played.timestamp(),
        [],
    )


def test_the_groups_history_has_only_the_matches_that_have_begun(league):
    league.beats("Sharks>Jets").between("Owls", "Bears").put(1, BIDS, token=league.token)
    page = Phone().get(league.event.table.get_absolute_url())
    assert sum(each.attrs["href"].startswith("/m/") for each in page.root.all("a")) == 2


def test_the_page_shows_this_week_what_is_overdue_and_the_table(league, clock):
    assert sections(Phone().get(league.path)) == {"This week": 2}
    league.beats("Sharks>Bears")
    clock.set(datetime(2031, 1, 9, 12, tzinfo=UTC))
    page = Phone().get(league.path)
    assert (sections(page), "Standings" in page.text) == (
        {"This week": 2, "Overdue": 1, "Latest results": 1},
        True,
    )
    clock.set(datetime(2030, 12, 1, 12, tzinfo=UTC))
    assert sections(Phone().get(league.path)) == {"Next: Tue 7 Jan": 1, "Latest results": 1}


def test_a_moved_match_moves_in_calendars_and_stays_put_when_its_round_moves(league):
    before = feed(f"{league.path}calendar.ics?entrant=sharks")
    assert [str(day) for day, _ in before.values()] == DATES
    match = league.between("Sharks", "Bears")
    desk = league.organiser().get(f"{league.desk}matches/{match.stored.fixture.pk}/")
    desk.follow("Move it").press("Save the date", day="2031-02-04").follow("Dates").press(
        "Save", round_1="2031-01-08"
    )
    after = feed(f"{league.path}calendar.ics?entrant=Sharks")
    assert after == before | {next(iter(before)): (date(2031, 2, 4), "Sharks v Bears")}
    assert [each["date"] for each in league.drawn(1)] == ["2031-02-04", "2031-01-08"]
    assert (
        league.call("PATCH", f"/matches/{match.id}", {"date": None}).json()["rounds"][0]["matches"][0]["date"]
        == "2031-01-08"
    )


def test_two_pages_of_dates_do_not_undo_each_other(league):
    page = league.organiser().get(f"{league.desk}dates/")
    league.call("PATCH", "/rounds/3", {"date": "2031-03-01"})
    page.press("Save", round_1="2031-01-08")
    assert [each["date"] for each in league.read()["rounds"]] == ["2031-01-08", DATES[1], "2031-03-01"]
    assert "Give the day" in page.press("Save", round_2="soon").error_beside("round_2")


def test_a_calendar_keeps_names_as_text_and_outlives_a_rename():
    names = ['A, "B"; C\\n', "END:VEVENT", "Zoë <b>", "שלום"]
    league = Hall(LEAGUE, title="Ligue; d’hiver, 1", entrants=[{"name": each} for each in names]).draw()
    assert {
        name for _, title in feed(f"{league.path}calendar.ics").values() for name in title.split(" v ")
    } == {*names}
    address = next(
        each.attrs["href"] for each in league.own_page(names[2]).root.all("a") if each.text == "this address"
    )
    league.entrant_page(names[2]).press("Save the names", team="Zed")
    assert (len(feed(address)), Phone().get(f"{league.path}calendar.ics?entrant=Nobody").status) == (3, 404)


def test_a_pair_gives_the_totals_from_its_own_page(league):
    page = league.own_page("Sharks")
    assert "Next: at home to Bears, Tue 7 Jan." in page.text
    done = page.press("Give the totals").press("Save the result", total_0="510", total_1="220")
    assert (league.standing("Sharks")["won"], "Next: away to Owls" in done.follow("Your matches").text) == (
        1,
        True,
    )


def test_totals_do_not_replace_a_result_that_came_while_the_form_was_open(league):
    form = league.own_page("Sharks").press("Give the totals")
    league.give("Bears", "Sharks", token=league.token_of("Bears"))
    asked = form.press("Save the result", total_0="510", total_1="220")
    assert (
        "Since you opened this: Bears win" in asked.error_beside("winner"),
        league.standing("Bears")["won"],
    ) == (True, 1)
    for _ in range(2):
        assert asked.press("Save the result").status == 200
    assert league.standing("Sharks")["won"] == 1


def test_every_result_that_is_still_theirs_can_be_corrected_from_their_page(league, clock):
    token = league.token_of("Sharks")
    league.between("Sharks", "Jets").put(1, BIDS, token=token)
    for loser in ("Owls", "Jets"):
        clock.advance(minutes=5)
        league.give("Sharks", loser, token=token)
    page = league.beats("Sharks>Bears").own_page("Sharks")
    assert corrections(page) == ["Correct Sharks v Jets", "Correct Owls v Sharks"]
    assert page.press("Correct Owls").path == league.between("Sharks", "Owls").path
    clock.advance(hours=23, minutes=57)
    assert corrections(league.own_page("Sharks")) == ["Correct Sharks v Jets"]


def corrections(page):
    return [each.text for each in page.root.all("button") if each.text.startswith("Correct")]


def test_new_rules_and_a_new_title_reach_every_match_that_has_not_begun(league):
    league.between("Sharks", "Jets").put(1, BIDS, token=league.token_of("Sharks"))
    was = league.read()["title"]
    desk = league.organiser().get(f"{league.desk}plan/").press("Save", rule_target="300", title="Winter")
    assert "The rules are for every match that has not begun." in desk.text
    begun, waiting = (league.between("Sharks", other).read() for other in ("Jets", "Bears"))
    assert (begun["rules"]["target"], begun["title"]) == (500, f"{was} · round 3")
    assert (waiting["rules"]["target"], waiting["title"]) == (300, "Winter · round 1")


def test_a_forfeited_match_comes_back_under_the_new_rules(league):
    league.withdraw("Bears")
    league.organiser().get(f"{league.desk}plan/").press("Save", rule_target="300")
    assert league.between("Sharks", "Bears").read()["score"]["status"] == "won"
    league.bring_back("Bears")
    back = league.between("Sharks", "Bears").read()
    assert (back["score"]["status"], back["rules"]["target"]) == ("playing", 300)


def test_the_table_says_why_a_leavers_matches_do_not_count(league):
    league.beats("Jets>Sharks", "Owls>Bears").withdraw("Sharks")
    assert "their matches count for nobody else" in Phone().get(league.path).text


def test_an_entrants_link_can_be_pasted_into_the_app(league, phone):
    path = f"/entrant/{league.token_of('Sharks')}"
    assert (
        phone.send(reverse("open-link"), {"link": f"Yours: https://cards.example{path}"})["Location"] == path
    )


def test_an_entrants_page_opens_no_other_match(league):
    phone, other = Phone(), league.between("Jets", "Owls")
    league.own_page("Sharks", phone)
    phone.send(f"/entrant/{league.token_of('Sharks')}", {"score": other.stored.fixture.pk})
    assert phone.send(f"{other.path}end/", {"ended": "called"}).status_code == 403


def test_a_leavers_forfeits_return_with_them(league):
    league.beats("Sharks>Jets", "Sharks>Owls").withdraw("Sharks")
    assert (league.standing("Bears")["won"], league.standing("Sharks")["place"]) == (1, 4)
    league.bring_back("Sharks")
    assert (
        league.standing("Bears")["played"],
        league.between("Sharks", "Bears").read()["score"]["status"],
    ) == (0, "playing")


def test_leaving_after_the_last_match_keeps_a_walkover_and_the_place(league):
    league.beats("Jets>Owls", "Jets>Bears", "Sharks>Owls", "Sharks>Bears").withdraw("Jets")
    league.withdraw("Sharks")
    assert (league.standing("Sharks")["won"], league.standing("Sharks")["place"]) == (3, 1)


def test_the_fixtures_are_taken_back_together_and_only_with_no_entry(league):
    assert league.take_back().read()["status"] == "open"
    league.draw().between("Sharks", "Bears").put(1, BIDS, token=league.token)
    assert league.call("DELETE", "/rounds/3").status_code == 409


def test_a_late_entry_to_a_closed_match_waits_for_the_secretary(league):
    phone, match = league.take_up("Sharks"), league.between("Sharks", "Bears")
    league.beats("Sharks>Bears")
    assert phone.tap(match, **first_bids(match)).json()["held"]
    assert "Round 1, Sharks v Bears sent 1 tap" in league.organiser().get(league.desk).text


def test_a_season_exports_and_imports_whole():
    league = Hall(
        {"format": "league", "groups": 2, "meetings": 2, "dates": DATES[:1]},
        FINAL,
        entrants=7,
        days_between=7,
    ).draw()
    league.call("PATCH", f"/matches/{league.between('Jets', 'Owls').id}", {"date": "2031-05-05"})
    league.beats("Sharks>Bears").change("Jets", paid=True, note="owes a fiver").call("POST", "/close")
    file = content_of(Phone().client.get(f"{league.path}export.json"))
    copy = call("GET", f"/api/events/{call('POST', '/api/events', json.loads(file)).json()['id']}").json()

    def told(event):
        drawn = [
            {**each, "matches": [{**one, "id": ""} for one in each["matches"]]} for each in event["rounds"]
        ]
        return drawn, event["first_stage"], event["stages"]

    assert (told(copy), b"fiver" in file) == (told(league.read()), False)


def test_set_up_dates_the_rounds_for_whoever_has_entered_by_the_draw(phone):
    page = phone.get("/events/new/").press("Show the rounds", span="season")
    assert not {"tables", "rounds"} & {each.attrs.get("name") for each in page.root.all("input")}
    league, desk = made(page, entrants=FOUR, first_day="2031-01-07", days_between="14")
    assert "3 rounds, 7 Jan to 4 Feb" in desk.text
    league.call("POST", "/entrants", {"name": "Crows"})
    desk.press("Publish the fixtures").follow("Format and rules").press("Save", title="Winter league")
    assert [each["date"] for each in league.read()["rounds"]][3:] == ["2031-02-18", "2031-03-04"]


def test_saving_the_plan_keeps_dates_that_were_given_one_by_one():
    league = Hall({**LEAGUE, "dates": [*DATES[:2], "2031-04-01"]}, tables=2)
    page = league.organiser().get(f"{league.desk}plan/")
    page.press("Save", first_day="2031-01-08")
    assert league.read()["stages"][0]["dates"] == ["2031-01-08", "2031-01-15", "2031-04-02"]
    assert league.read()["tables"] == 2


def test_divisions_that_cannot_be_played_say_why_beside_the_field(phone):
    page = phone.get("/events/new/").press("Show the rounds", span="season")
    assert "3 divisions need 6 entrants" in page.press(
        "Make the event", entrants=FOUR, groups="3"
    ).error_beside("groups")
    page = page.press("Show the rounds", then="knockout").press(
        "Make the event", entrants=FOUR, groups="2", finalists="3"
    )
    assert "a multiple of 2" in page.error_beside("finalists")


def test_a_league_can_be_the_second_stage_and_is_seeded_again():
    hall = Hall({"format": "swiss", "rounds": 1}, {"format": "league", "entrants": 3}, entrants=pairs(6))
    hall.draw().finish_round().draw().settle(1, 100, 500, number=1)
    later = hall.read()["rounds"][1:]
    assert (len(later), {side[0] for each in later for one in each["matches"] for side in one["sides"]}) == (
        3,
        {"Bears", "Jets", "Owls"},
    )


def test_a_published_league_offers_only_what_can_still_change():
    league = Hall({"format": "league", "groups": 2, "meetings": 2}).draw()
    page = league.organiser().get(f"{league.desk}plan/")
    assert [each for each in ("Everyone meets", "Divisions", "Entrants are") if each in page.text] == []
    assert "Saved." in page.press("Save", rule_target="300").text
    assert [league.read()["stages"][0][name] for name in ("groups", "meetings")] == [2, 2]

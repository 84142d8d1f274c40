"""The pages say what is holding things up, and offer only what can be done."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.events.models import Event
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone

ONE_ROUND = SWISS | {"rounds": 1}


def test_a_level_knockout_match_is_named_while_other_tables_still_play():
    hall = Hall(KNOCKOUT).draw()
    hall.settle(2, 400, 400)
    page = hall.organiser().get(hall.desk).follow("Round 1, table 2")
    assert "Table 2 Semi-finals" in page.text


def test_a_reopened_match_of_an_earlier_round_is_named_in_place_of_next_round():
    hall = Hall(SWISS | {"rounds": 2}).play_out()
    earlier = hall.organiser().get(hall.desk).follow("Correct an earlier round")
    first = earlier.phone.get(earlier.root.all("li")[-1].all("a")[0].attrs["href"])
    desk = first.press("Reopen the match")
    assert ("Round 1, table 2 is open again" in desk.text, "Next round" in desk.text) == (True, False)


def test_the_round_in_play_is_not_among_the_earlier_ones():
    hall = Hall().draw().finish_round().draw()
    page = hall.organiser().get(hall.desk).follow("Correct an earlier round")
    assert [each.text for each in page.root.all("h2")] == ["Round 1 of 3"]


def test_a_paper_result_given_after_a_withdrawal_counts_as_given():
    hall = Hall().draw()
    hall.withdraw("Sharks")
    hall.settle(1, 510, 140)
    lines = [hall.standing(name) for name in ("Sharks", "Owls")]
    assert [(each["won"], each["points_for"]) for each in lines] == [(1, 510), (0, 140)]


def test_ranked_by_points_a_forfeit_still_has_a_winner():
    hall = Hall(ONE_ROUND, entrants=2, rank_by="points").draw()
    assert hall.withdraw("Sharks").json()["winner"] == "Jets"


def test_the_line_under_those_who_go_on_passes_over_a_leaver(phone):
    hall = Hall(ONE_ROUND, KNOCKOUT | {"entrants": 2}).draw().finish_round()
    hall.withdraw("Sharks")
    (line,) = [each for each in phone.get(hall.path).root.all("tr") if each.attrs.get("class") == "last-in"]
    assert line.all("th")[0].text.split()[0] == hall.draw().drawn()[0]["sides"][1][0]


@pytest.mark.parametrize("closing", [lambda hall: hall.settle(1, 500, 0), lambda hall: hall.withdraw("Owls")])
def test_a_match_tells_its_card_and_not_its_organiser_that_it_has_closed(closing):
    hall = Hall().draw()
    phones, path = (hall.scan(), hall.organiser()), f"{hall.match().path}whereabouts"
    assert "Tell the organiser" not in phones[0].client.get(path).text
    closing(hall)
    assert ["Tell the organiser" in each.client.get(path).text for each in phones] == [True, False]


def test_a_card_whose_table_is_not_in_use_says_why(phone):
    hall = Hall(KNOCKOUT)
    card = hall.card(2).get_absolute_url()
    assert "Leave this page open" in phone.get(card).text
    hall.draw().finish_round().draw()
    assert phone.get(card).link("Find your table") == hall.path
    hall.finish_round()
    assert "The event is over" in phone.get(card).text


def test_home_leads_back_to_the_desk_or_the_keypad_while_they_are_in_use():
    hall = Hall(ONE_ROUND).draw()
    phones = hall.organiser(), hall.scan(2)
    assert [each.get("/").link("Carry on:") for each in phones] == [hall.desk, hall.match(2).path]
    hall.finish_round()
    assert ["Carry on:" in each.get("/").text for each in phones] == [False, False]


def test_home_does_not_press_last_weeks_unfinished_event_on_anyone():
    organiser = Hall().organiser()
    Event.objects.update(created_at=timezone.now() - timedelta(days=7))
    assert "Carry on:" not in organiser.get("/").text


def test_players_who_were_named_after_their_team_are_not_listed(phone):
    hall = Hall(KNOCKOUT, entrants=["Owls", {"name": "Jets", "players": ["Ann", "Cat"]}])
    text = phone.get(hall.path).text
    assert ("Owls 1" in text, "Ann & Cat" in text) == (False, True)


def test_the_results_give_each_stages_target(phone):
    hall = Hall(SWISS, KNOCKOUT | {"entrants": 2, "rules": {"target": 500}}, rules={"target": 350})
    assert "A knockout for the top 2 · Play to: 500" in phone.get(f"{hall.path}results/").text


def test_a_keypad_is_headed_by_what_its_match_is_for():
    hall = Hall(ONE_ROUND, KNOCKOUT | {"entrants": 4, "third_place": True})

    def heading(table):
        return hall.scan(table).get(f"/m/{hall.match(table).id}/").root.all("h1")[0].text.split(" Block")[0]

    hall.draw()
    assert heading(1) == "Table 1 · Round 1"
    hall.finish_round().draw()
    assert heading(2) == "Table 2 · Semi-finals"
    hall.finish_round().draw()
    assert [heading(1), heading(2)] == ["Table 1 · Final", "Table 2 · Third place"]


def test_a_result_that_was_reopened_at_the_desk_can_be_put_back_there():
    hall = Hall().draw()
    hall.settle(1, 533, 122)
    page = hall.organiser().get(hall.desk).follow("Sharks").press("Reopen the match").follow("Sharks")
    assert "Put its result back" not in hall.organiser().get(hall.desk).follow("Sharks").text
    for _ in range(2):
        desk = page.press("Put its result back")
    assert (hall.standing("Sharks")["points_for"], hall.drawn()[0]["status"]) == (533, "won")
    assert "Put its result back" not in desk.follow("Sharks").text


def test_the_desk_offers_a_swap_only_where_one_can_be_made():
    def is_offered(hall):
        return "Swap two" in hall.organiser().get(hall.desk).text

    hall = Hall(KNOCKOUT, entrants=8).draw()
    assert is_offered(hall)
    assert not is_offered(hall.finish_round().draw())
    assert not is_offered(Hall().draw().beats("Sharks>Owls"))
    assert is_offered(Hall(ONE_ROUND, entrants=3).draw())
    assert is_offered(Hall({"format": "mixer", "rounds": 2}, entrants=lone(4)).draw())


def test_the_desk_offers_no_correction_before_the_draw():
    hall = Hall()
    assert "Correct an earlier" not in hall.organiser().get(hall.desk).text


def test_a_winner_by_seed_alone_is_said_to_be_level():
    hall = Hall({"format": "mixer", "rounds": 3}, entrants=lone(4)).draw()
    hall.withdraw("P4")
    assert "Won by P1, level but seeded higher" in hall.organiser().get(hall.desk).text
    hall = Hall(KNOCKOUT).play_out()
    assert "level" not in hall.organiser().get(hall.desk).text

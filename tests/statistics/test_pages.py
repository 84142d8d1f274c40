"""standings.json, the table on the statistics page, hidden players, and a match's effect on the ratings."""

import re

import pytest

from scorekeeper.tables.models import Table
from tests.play.phones import Played
from tests.statistics.figures import add, result
from tests.tables.scorers import MADE, written

US, THEM = "Ann,Cat", "Bob,Dan"


def standings(phone, match, query=""):
    return phone.get(f"{match.table_path}standings.json?{query}").response.json()["players"]


def rows(page):
    (table,) = page.root.all("table", **{"class": "figures standings"})
    return [[cell.text for cell in row.all("th", "td")] for row in table.all("tbody")[0].all("tr")]


def order(page):
    return [row[1] for row in rows(page)]


@pytest.fixture
def league(match):
    """Ann has won 3 of 4, Bob 1 of 4 with a draw, and Cat has a draw and no totals."""
    add(match.table, *[result("Ann", "Bob", totals=[500, 400])] * 3, result("Bob", "Ann", totals=[500, 0]))
    add(match.table, *[result("Cat", "Bob", winner=None)] * 2)
    return match


def test_the_json_is_in_rank_order_with_the_unranked_last(league, phone):
    add(league.table, result("Eve", "Ann"))
    found = standings(phone, league)
    assert [list(each) for each in found] == [["name", "played", "won", "drawn", "rating"]] * 4
    assert [each["rating"] for each in found[:3]] == sorted((e["rating"] for e in found[:3]), reverse=True)
    assert found[3]["rating"] > found[0]["rating"]
    counts = {each["name"]: (each["played"], each["won"], each["drawn"]) for each in found}
    assert counts == {"Ann": (5, 3, 0), "Bob": (6, 1, 2), "Cat": (2, 0, 2), "Eve": (1, 1, 0)}


def test_the_json_goes_by_game(match, phone):
    assert standings(phone, match) == []
    add(match.table, result(US, THEM), result("Eve", "Fay", game="nines"))
    assert [len(standings(phone, match, query)) for query in ("game=spades", "game=nines", "")] == [4, 2, 2]


def test_days_are_the_tables_and_both_are_included(match, phone):
    Table.objects.update(time_zone="Asia/Tokyo")
    moments = ("02-29T14:59", "02-29T15:00", "03-02T14:59", "03-02T15:00")
    add(match.table, *(result(US, THEM, at=f"2024-{moment}Z") for moment in moments))
    asked = (
        "from=2024-03-01&to=2024-03-02",
        "from=2024-03-01",
        "to=2024-02-29",
        "from=0001-01-01&to=9999-12-31",
    )
    assert [standings(phone, match, query)[0]["played"] for query in asked] == [2, 3, 1, 4]


def test_a_rating_rests_on_everything_up_to_the_last_day(match, phone):
    add(match.table, result(US, THEM, at=None), result(US, THEM), result(US, THEM, at="2024-04-01T20:00Z"))
    in_april = standings(phone, match)[0]["rating"]
    add(match.table, result(US, THEM, at="2024-05-01T20:00Z"))
    ann = standings(phone, match, "from=2024-04-01&to=2024-04-30")[0]
    assert (ann["played"], ann["rating"]) == (1, in_april)
    assert standings(phone, match)[0]["rating"] > in_april


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("game=whist", '"game" must be one of: spades, board, nines, oh-hell, '),
        ("from=1/3/2024", '"from" must be a day'),
        ("to=2024-02-30", '"to" must be a day'),
        ("from=2024-03-02&to=2024-03-01", "must not be later"),
        ("season=year&to=2024-03-01", "not both"),
        ("season=77", '"season" must be one of: all, year.'),
    ],
)
def test_a_bad_question_is_told_what_is_wrong(match, phone, query, words):
    page = phone.get(f"{match.table_path}standings.json?{query}")
    assert (page.status, words in page.response.json()["error"]) == (400, True)


def test_the_table_has_every_figure_and_a_dash_for_what_is_not_known(league, phone):
    figures = {row[1]: row[2:8] for row in rows(phone.get(f"{league.table_path}statistics/"))}
    assert figures == {
        "Ann": ["4", "3", "0", "1", "75%", "−200"],
        "Bob": ["6", "1", "2", "3", "25%", "+200 in 4"],
        "Cat": ["2", "0", "2", "0", "–", "–"],
    }


def test_a_heading_sorts_the_table_and_a_second_tap_turns_it_round(league, phone):
    page = phone.get(f"{league.table_path}statistics/")
    places = {row[1]: row[0] for row in rows(page)}
    assert order(page.follow("Played")) == ["Bob", "Ann", "Cat"]
    assert order(page.follow("Played").follow("Played")) == ["Cat", "Ann", "Bob"]
    falling = page.follow("Points difference")
    rising = falling.follow("Points difference")
    assert (order(falling), order(rising)) == (["Bob", "Ann", "Cat"], ["Ann", "Bob", "Cat"])
    assert "Points difference" in rising.root.all("th", **{"aria-sort": "ascending"})[0].text
    assert {row[1]: row[0] for row in rows(falling)} == places
    assert order(phone.get(f"{page.path}?sort=nonsense&page=x")) == order(page)


def test_a_player_with_only_results_is_shown_no_figure_of_hands(league, phone):
    text = phone.get(f"{league.table_path}statistics/").follow("Cat").text
    assert "need a match that was scored hand by hand" in text
    assert [words for words in ("Nils made", "Best score", "Points difference") if words in text] == []


def test_a_players_page_charts_their_rating(league, phone):
    page = phone.get(f"{league.table_path}statistics/").follow("Ann")
    heights = [float(point.split(",")[1]) for point in page.root.all("polyline")[0].attrs["points"].split()]
    assert (len(heights), heights[0] > heights[1] > heights[2] > heights[3] < heights[4]) == (5, True)
    rating = next(each["rating"] for each in standings(phone, league) if each["name"] == "Ann")
    assert f"Rating {rating} from 4 matches" in page.text
    assert "A rating estimates strength" in page.text


def offered(page, group):
    return [button.text for each in page.root.all(**{"aria-label": group}) for button in each.all("button")]


def test_a_hidden_player_leaves_the_lists_and_their_matches_still_count(league, scorer):
    statistics, before = f"{league.table_path}statistics/", standings(scorer, league)
    settings = scorer.get(f"{league.table_path}settings/").follow("Bob").press("Hide Bob")
    assert standings(scorer, league) == [each for each in before if each["name"] != "Bob"]
    assert "Bob" not in order(scorer.get(statistics))
    assert "Bob" in order(scorer.get(statistics).follow("Show 1 hidden player"))
    assert offered(scorer.get(f"{league.table_path}new/"), "Known players") == ["Ann", "Cat", "Dan"]
    assert len(standings(scorer, league, "to=2024-12-31")) == 3  # What is over stays as it ended.
    settings.follow("Bob").press("Show Bob again")
    assert standings(scorer, league) == before


def test_the_picker_has_the_regulars_first_and_the_rest_under_more(match, scorer):
    guests = [f"Guest {number:02}" for number in range(30)]
    add(match.table, *(result("Zed", guest) for guest in guests))
    page = scorer.get(f"{match.table_path}new/")
    usual, more = offered(page, "Known players"), offered(page, "More players")
    assert (len(usual), "Zed" in usual) == (24, True)
    assert sorted(usual + more) == ["Ann", "Bob", "Cat", "Dan", *guests, "Zed"]


def test_a_finished_match_shows_how_it_moved_each_player(league, phone):
    before = {each["name"]: each["rating"] for each in standings(phone, league)}
    played = league.another(MADE, ended="called")
    after = {each["name"]: each["rating"] for each in standings(phone, league)}
    add(league.table, result(THEM, US, at="2099-01-01T20:00Z"))
    page = phone.get(f"{played.path}ratings/")
    for name, new in after.items():
        old = before.get(name, 1000)
        assert f"{name} {old} {new - old:+} {new}".replace("-", "−") in page.text
    assert league.table.link not in page.response.text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Ratings move when the match is finished"),
        ({"ended": "abandoned"}, "An abandoned match moves no rating"),
        ({"ended": "conceded", "conceded_by": 1}, "conceded before a hand was counted"),
    ],
)
def test_a_match_that_moves_no_rating_says_why(match, phone, fields, words):
    page = phone.get(f"{match.another(**fields).path}ratings/")
    assert (words in page.text, page.root.all("table")) == (True, [])


def preview(phone, path):
    tags = {
        each.attrs.get("property"): each.attrs.get("content") for each in phone.get(path).root.all("meta")
    }
    return tags["og:title"], tags["og:description"]


def test_a_shared_link_gives_the_score_as_it_stands(match, phone):
    match.put(1, written(MADE))
    for words in preview(phone, match.path):
        assert re.search("Ann & Cat 70.*Bob & Dan 60", words)
    (stored,) = add(match.table, result('"><b>,Cat', THEM, totals=[512, 340]))
    title, description = preview(phone, Played(stored.link).path)
    assert re.search('"><b> & Cat 512.*Bob & Dan 340', title)
    assert '"><b> & Cat win' in description


def test_ratings_and_records_wait_for_the_fifth_match(match, phone):
    def shown():
        headings = [each.text for each in phone.get(f"{match.table_path}statistics/").root.all("h2")]
        return "Ratings" in headings, "Records" in headings

    add(match.table, *[result(US, THEM, totals=[500, 100])] * 4)
    assert shown() == (False, False)
    add(match.table, result(US, THEM))
    assert shown() == (True, True)

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.formats.reader import read_match
from scorekeeper.imports.plans import with_keys
from tests.events.halls import Hall
from tests.play.phones import created
from tests.play.routes import paths
from tests.statistics.figures import import_into
from tests.tables.scorers import MADE, match_of, written


def add_history(match, count):
    """Finished matches titled by the day, each with a guest of its own."""
    days = [
        match_of(
            MADE,
            players=["Ann", "Bob", "Cat", f"Guest {day}"],
            title=f"Day {day}",
            ended="called",
            started_at=f"2024-01-{day:02}T23:30:00Z",
        )
        for day in range(1, count + 1)
    ]
    matches = with_keys([read_match(each) for each in days])
    import_into(match.table, matches)


def history(page):
    return [item.text for item in page.root.all("ul", **{"class": "list"})[0].all("small")]


def test_the_table_shows_the_match_last_changed(match, phone):
    second = match.another()
    assert phone.get(match.table_path).link("Open the match") == second.path
    match.put(1, written(MADE))
    assert phone.get(match.table_path).link("Open the match") == match.path


def test_a_group_that_has_only_events_leads_to_them(phone):
    table = Hall({"format": "knockout"}).draw().event.table
    page = phone.get(table.get_absolute_url())
    (main_action,) = page.root.all("a", **{"class": "button primary"})
    assert main_action.attrs["href"] == f"{table.get_absolute_url()}events/"
    assert "The next match that the group starts will show here." in page.text


def test_history_is_newest_first_in_pages_that_keep_the_filter(match, phone):
    add_history(match, 22)
    match.another(game="nines", started_at="2020-01-01T00:00:00Z")
    first = phone.get(f"{match.table_path}?game=spades")
    assert (len(history(first)), "Day 22 ·" in history(first)[1]) == (20, True)
    assert [line.split(" · ")[1] for line in history(first.follow("Older"))] == ["Day 3", "Day 2", "Day 1"]


def test_history_is_filtered_by_player_and_dated_in_the_tables_zone(match, scorer):
    add_history(match, 3)
    scorer.get(f"{match.table_path}settings/").press("Save", name="Fridays", time_zone="Asia/Tokyo")
    page = scorer.get(f"{match.table_path}?player={match.table.players.get(name='Guest 2').pk}")
    assert history(page) == ["Wed 3 Jan 2024, 08:30 · Day 2 · Spades to 500"]
    assert page.root.all("title")[0].text == "Fridays"


def test_another_tables_player_is_no_filter(match, phone):
    assert phone.get(f"{match.table_path}?player={created().table.players.first().pk}").status == 400


def test_statistics_say_what_each_figure_rests_on(match, phone):
    assert "The figures begin" in phone.get(f"{match.table_path}statistics/").text
    add_history(match, 3)
    page = phone.get(match.table_path).follow("Statistics")
    assert "From 3 finished matches" in page.text
    assert "Ann & Cat 3 of 3 100% 100% 3 of 3 0.0 3 hands" in page.text
    bob = page.follow("Bob")
    assert "Matches won 0% 0 of 3" in bob.text
    assert not bob.root.all("polyline")
    add_history(match, 5)
    assert phone.get(bob.path).root.all("polyline")
    assert "No finished match of this game" in phone.get(bob.path.partition("?")[0] + "?game=nines").text


def test_renaming_and_merging_players(match, scorer):
    add_history(match, 1)
    form = scorer.get(f"{match.table_path}settings/").follow("Guest 1")
    assert "merge them" in form.press("Rename", name="dan").error_beside("name")
    assert [option.text for option in form.root.all("option")] == ["Choose…", "Dan"]
    page = form.press("Merge", into=match.table.players.get(name="Dan").pk)
    assert "Guest 1 is now Dan, in every match." in page.text
    assert "Merge" not in page.follow("Ann").text
    page.follow("Dan").press("Rename", name="Daniel")
    assert [each.record["players"][3] for each in match.table.matches.all()] == ["Daniel"] * 2


@pytest.mark.parametrize("route", ["table", "statistics", "player", "table-settings", "home", "table-export"])
def test_the_number_of_queries_does_not_grow_with_the_history(match, scorer, route):
    path, counts = paths(match)[route], []
    scorer.get(path)  # A worker's first look at the statistics has nothing to compare.
    for matches in (2, 30):
        add_history(match, matches)
        with CaptureQueriesContext(connection) as queries:
            assert scorer.get(path).status == 200
        counts.append(len(queries))
    # An export also reads the seasons, the named rules and the hidden players.
    assert counts[0] == counts[1] <= (9 if route == "table-export" else 7)


def test_a_draw_is_neither_a_win_nor_a_loss(match, phone):
    for line in ("4 3 3 2 / 8 5 & &", "3 3 3 3 / 6 7 & &"):
        match.another(line, ended="called", start={"totals": [1, 0]})
    match.another("4 3 3 2 / 8 5 & &", ended="called")
    match.another(game="nines")
    page = phone.get(f"{match.table_path}statistics/")
    assert "Ann 2 of 2 100% 1 drawn" in page.text
    assert "Wins in a row 2 now" in page.follow("Ann").text


def test_a_seat_that_never_played_is_in_no_statistics(match, phone):
    match.another(
        {"bids": [4, 3, None], "tricks": [4, 5, None], "out": [2]},
        game="nines",
        players=["Ann", "Bob", "Zed"],
        ended="called",
    )
    page = phone.get(f"{match.table_path}statistics/")
    assert ("Ann 1 of 1" in page.text, "Zed" in page.text) == (True, False)


def test_named_pairs_say_who_played(match, phone):
    named = match.another(side_names=["Us", ""])
    for path in (match.table_path, f"{named.path}print/", f"{named.path}export/"):
        assert "Us (Ann & Cat)" in phone.get(path).text


def test_names_are_listed_as_a_dictionary_would(match, scorer):
    match.another(players=["Zed", "Émile", "Øle", "eve"])
    for path in (match.table_path, f"{match.table_path}settings/"):
        listed = re.findall("Dan|Zed|Émile|Øle|eve", scorer.get(path).text.rpartition("Player")[2])
        assert listed[:5] == ["Dan", "Émile", "eve", "Øle", "Zed"]


def test_the_owner_finds_delete_the_table_in_settings(match):
    assert match.owner().get(f"{match.table_path}settings/").follow("Delete the group").status == 200

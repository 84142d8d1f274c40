"""Undo this import."""

from itertools import permutations

import pytest

from scorekeeper.imports.models import Displaced, Import
from scorekeeper.rules.match import Result
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.writes import match_writes, players
from scorekeeper.tables.writes.write_path import write
from tests.imports.importers import WEEK_1, WEEK_2, Importer, results, sheet
from tests.play.phones import content_of
from tests.tables.scorers import MADE, written

SLIP = WEEK_2.replace("263", "236")


@pytest.fixture
def bring(match, scorer):
    return lambda *rows: Importer(scorer, sheet(*rows), match.table_path)


def exported(match):
    return content_of(match.owner().get(f"{match.table_path}export.json").response)


def correct(stored, *totals):
    write(stored, Writer(token=stored.table.scorer_token), match_writes.set_result(Result(totals)))


def test_it_takes_away_the_matches_and_the_players_who_came_only_with_them(match, bring):
    before, done = exported(match), bring(WEEK_1, WEEK_2).press("Import")
    asked = done.page.follow("Undo this import")
    assert "2 added 2 matches are taken away. These came only with it, and go too: Eve." in asked.text
    for _ in range(2):
        assert "That import has been undone." in asked.press("Undo").text
    assert (exported(match), match.table.players.count(), StoredMatch.objects.count()) == (before, 4, 1)
    assert "2 new matches" in bring(WEEK_1, WEEK_2).text


def test_an_earlier_import_can_be_undone_and_a_player_of_a_later_one_stays(match, scorer, bring):
    bring(WEEK_2).press("Import")
    bring("2024-04-01,Eve,Bob,1,2").press("Import")
    earlier = scorer.get(f"{match.table_path}import/").root.all("a")[-1].attrs["href"]
    scorer.get(earlier).press("Undo")
    assert (results(), match.table.players.count()) == ([(["Eve", "Bob"], [1, 2])], 5)


def test_a_table_that_has_nothing_else_goes_too(phone):
    asked = Importer(phone, sheet(WEEK_1)).press("Import").page.follow("Undo this import")
    assert "The group has nothing else" in asked.text
    assert [asked.press("Undo").path for _ in range(2)] == ["/", "/"]
    assert not Table.every.exists()


def test_a_match_that_was_corrected_since_can_be_brought_back(phone):
    done = Importer(phone, sheet(WEEK_1, WEEK_2)).press("Import")
    correct(StoredMatch.objects.latest("pk"), 1, 2)
    assert "1 has been changed here since" in done.page.follow("Undo this import").text
    done.undo()
    assert [(each.is_deleted, each.summary["totals"]) for each in StoredMatch.objects.all()] == [
        (True, [1, 2])
    ]
    assert not Table.objects.get().players.present().exists()


def test_an_update_is_put_back_under_todays_names_and_then_the_first_import_can_go_whole(match, bring):
    first = bring(SLIP.removeprefix("2024-03-15")).press("Import")
    second = bring(WEEK_2).keeping("file")
    players.rename(match.table.players.get(name="Eve"), Writer(token=match.table.scorer_token), "Ivy")
    second.undo()
    assert results() == [(["Ann", "Cat", "Bob", "Ivy"], [-210, 236])]
    assert not StoredMatch.objects.latest("pk").is_dated
    first.undo()
    assert (StoredMatch.objects.count(), Import.objects.count(), Displaced.objects.count()) == (1, 0, 0)


def test_what_was_said_after_an_update_stays(bring):
    bring(SLIP).press("Import")
    done = bring(WEEK_2).keeping("file")
    correct(StoredMatch.objects.latest("pk"), 1, 2)
    assert "1 match stays" in done.page.follow("Undo this import").text
    done.undo()
    assert results()[0][1] == [1, 2]


def test_a_match_file_is_undone_with_its_seasons_and_what_it_brought_back(match, scorer):
    match.put(1, written(MADE))
    season = {"name": "Spring", "first_day": "2026-03-01"}
    file = {"table": {"seasons": [season]}, "matches": [{**match.row.record, "hands": [written(MADE)] * 2}]}
    scorer.send(f"{match.path}delete/")
    preview = Importer(scorer, file, match.table_path)
    assert "1 of them had been deleted here, and will come back." in preview.text
    preview.press("Import")
    assert (len(match.lines), match.table.seasons.count()) == (2, 1)
    preview.undo()
    stored = StoredMatch.objects.get()
    assert (stored.is_deleted, len(stored.record["hands"]), stored.table.seasons.count()) == (True, 1, 0)


def test_only_the_owner_and_the_device_that_made_it_can_undo_it(match, bring):
    link, other = bring(WEEK_1).press("Import").page.link("Undo this import"), match.scorer()
    assert "Only the group's owner, or the device" in other.get(link).text
    assert (other.send(link).status_code, len(results())) == (403, 1)
    match.owner().get(link).press("Undo")
    assert results() == []


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_imports_can_be_undone_in_any_order(match, bring, order):
    done = [
        bring(WEEK_1).press("Import"),
        *(bring(WEEK_1.replace("512", each)).keeping("file") for each in ("521", "531")),
    ]
    for at, which in enumerate(order):
        done[which].undo()
        left = order[at + 1 :]
        assert [totals[0] for _, totals in results()] == ([(512, 521, 531)[max(left)]] if 0 in left else [])
    assert (StoredMatch.objects.count(), Displaced.objects.count()) == (1, 0)

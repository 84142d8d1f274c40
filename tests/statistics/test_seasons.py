import io
from zipfile import ZipFile

import pytest
from django.utils import timezone

from scorekeeper.statistics import writes
from tests.play.phones import content_of, created
from tests.statistics.figures import add, result

SPRING = {"name": "Spring", "first_day": "2024-03-01", "last_day": "2024-03-31"}


def new_season(scorer, match, **typed):
    return scorer.get(f"{match.table_path}seasons/").follow("New season").press("Save", **SPRING | typed)


@pytest.fixture
def spring(match, scorer):
    """Its query. Ivy and Jon played in it, on its first day and its last, and the others did not."""
    add(
        match.table,
        result("Undated", "Jon", at=None),
        result("Early", "Jon", at="2024-02-29T23:59Z"),
        result("Ivy", "Jon", at="2024-03-01T00:00Z"),
        result("Ivy", "Jon", at="2024-03-31T23:59Z"),
        result("Late", "Jon", at="2024-04-01T00:00Z"),
    )
    new_season(scorer, match)
    return f"?season={match.table.seasons.get().pk}"


def named(text):
    return [name for name in ("Undated", "Early", "Ivy", "Late") if name in text]


def test_a_season_filters_the_history_and_the_statistics(match, phone, spring):
    history = phone.get(match.table_path + spring).root.all(id="matches")[0].text
    assert (named(history), "Export 2 matches" in history) == (["Ivy"], True)
    page = phone.get(f"{match.table_path}statistics/{spring}")
    assert (named(page.text), named(page.follow("Jon").text)) == (["Ivy"], ["Ivy"])
    assert "Export 2 matches" in page.follow("These matches").text
    assert len(named(phone.get(f"{match.table_path}statistics/?season=all").text)) == 4


@pytest.mark.parametrize("button", ["Excel", "CSV", "Text", "JSON"])
def test_a_season_filters_every_export(match, phone, spring, button):
    def exported(query):
        response = phone.client.get(phone.get(match.table_path + query).link(button))
        content = content_of(response)
        if button == "Excel":
            with ZipFile(io.BytesIO(content)) as workbook:
                content = b"".join(workbook.read(name) for name in workbook.namelist() if "theme" not in name)
        return named(content.decode()), "spring" in response["Content-Disposition"]

    assert exported(spring) == (["Ivy"], True)
    assert exported("") == (["Undated", "Early", "Ivy", "Late"], False)


def test_this_year_is_built_in(match, phone):
    add(match.table, result("Early", "Jon"), result("Ivy", "Jon", at=timezone.now().isoformat()))
    assert named(phone.get(f"{match.table_path}statistics/?season=year").text) == ["Ivy"]


def test_a_season_has_a_champion_only_once_it_has_ended(match, scorer, spring):
    statistics, listed = f"{match.table_path}statistics/{spring}", scorer.get(f"{match.table_path}seasons/")
    assert "Champion: Ivy" in listed.text
    assert "Champion of Spring Ivy" in scorer.get(statistics).text
    listed = listed.follow("Change").press("Save", last_day="", fewest_matches="2")
    assert ("Leading: Ivy" in listed.text, "Champion" in scorer.get(statistics).text) == (True, False)


def test_a_champion_must_have_played_the_seasons_minimum(match, scorer, spring):
    listed = scorer.get(f"{match.table_path}seasons/").follow("Change").press("Save", fewest_matches="3")
    assert "Nobody has enough matches" in listed.text
    page = listed.follow("Nobody has enough")
    assert ("A place needs 3 matches" in page.text, "Champion" in page.text) == (True, False)


def test_a_champion_who_leaves_is_still_the_champion(match, scorer, spring):
    scorer.get(f"{match.table_path}settings/").follow("Ivy").press("Hide")
    assert "Champion: Ivy" in scorer.get(f"{match.table_path}seasons/").text


def test_the_statistics_open_on_the_season_under_way_once_it_has_a_match(match, scorer):
    add(match.table, result("Early", "Jon"))
    new_season(scorer, match, first_day="2025-01-01", last_day="")
    assert named(scorer.get(f"{match.table_path}statistics/").text) == ["Early"]
    add(match.table, result("Ivy", "Jon", at="2025-01-02T20:00Z"))
    assert named(scorer.get(f"{match.table_path}statistics/").text) == ["Ivy"]


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("name", "", "cannot be blank"),
        ("name", "SPRING", "already has a season called"),
        ("first_day", "soon", "like 2026-03-06"),
        ("first_day", "0024-03-01", "Give a year from"),
        ("last_day", "2024-02-01", "cannot end before it begins"),
        ("fewest_matches", "0", "whole number from 1"),
    ],
)
def test_a_slip_is_named_beside_its_field_and_nothing_typed_is_lost(match, scorer, field, typed, words):
    new_season(scorer, match)
    said = SPRING | {"name": "Summer", "fewest_matches": "4", field: typed}
    page = new_season(scorer, match, **said)
    assert (page.status, words in page.error_beside(field)) == (422, True)
    assert said.items() <= page.values.items()
    assert match.table.seasons.count() == 1


def test_a_table_is_told_when_it_has_too_many(match, scorer, monkeypatch):
    monkeypatch.setattr(writes, "MOST_SEASONS", 1)
    listed = new_season(scorer, match)
    assert "Remove one first" in new_season(scorer, match, name="Summer").text
    assert "Lent is saved" in listed.follow("Change").press("Save", name="Lent").text


def test_removing_a_season_keeps_its_matches_and_its_links_say_so(match, scorer, spring):
    scorer.get(f"{match.table_path}seasons/").follow("Change").press("Remove")
    assert "Ivy" in scorer.get(match.table_path).text
    assert "no such season" in scorer.get(f"{match.table_path}statistics/{spring}").text
    assert scorer.get(f"{match.table_path}export.csv{spring}").status == 400


def test_another_tables_season_is_out_of_reach(match, spring):
    other, season = created(), match.table.seasons.get()
    scorer = other.scorer()
    assert scorer.get(f"{other.table_path}statistics/{spring}").status == 404
    assert scorer.get(f"{other.table_path}seasons/{season.pk}/").status == 404
    scorer.send(f"{other.table_path}seasons/{season.pk}/remove/")
    assert match.table.seasons.exists()

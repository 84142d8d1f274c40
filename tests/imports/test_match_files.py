import json

import pytest
from django.db import OperationalError

from scorekeeper.tables import summaries
from scorekeeper.tables.models import Player, StoredMatch, Table
from scorekeeper.tables.writes.players import Roster
from tests.play.phones import call, content_of, upload
from tests.tables.scorers import MADE, match_of, written

FILE = {
    "format": 1,
    "matches": [match_of(MADE, ended="called"), match_of(players=["ANN", "Eve"], game="nines")],
}


def imported(phone, path, content):
    preview = phone.get(f"{path}import/").press("Preview", file=upload(content))
    return preview.press("Import", file=upload(content))


def exported(phone, path, suffix="json"):
    return content_of(phone.get(f"{path}export.{suffix}").response)


def test_a_match_with_no_date_and_no_entry_does_not_take_the_board(phone):
    in_play = match_of(MADE, key="in play", started_at="2026-03-06T20:00Z")
    imported(phone, "/", {"matches": [in_play, match_of(key="a league's, still to come")]})
    assert Table.objects.get().current_match().key == "in play"


def test_the_preview_saves_nothing(phone):
    page = phone.get("/import/").press("Preview", file=upload(FILE))
    assert "2 new matches Ann & Cat win by 10 Ann & Cat 70, Bob & Dan 60" in page.text
    assert not Table.objects.exists()


def test_a_new_table_belongs_to_the_importer_and_matches_players_in_any_case(phone):
    page = imported(phone, "/", {**FILE, "table": {"name": "Fridays", "time_zone": "Europe/Paris"}})
    table = Table.objects.get()
    assert (page.path, "Imported 2 matches." in page.text) == (table.get_absolute_url(), True)
    assert (table.name, table.time_zone, table.grants.get().is_owner) == ("Fridays", "Europe/Paris", True)
    assert table.players.count() == 5


def test_export_import_and_export_again_give_the_same_file(match, phone):
    fine = [{"side": 1, "points": -10, "note": "misdeal"}]
    match.put(1, written("nil 3 3 3 / 0 3 5 5", adjustments=fine, dealer=2))
    match.another(
        MADE, title="Été", side_names=["Us", ""], start={"totals": [450, 0], "bags": [9, 0], "hands": 6}
    )
    match.another(
        written("4 4 . / 4 5 .", out=[2], trump="none"), game="nines", players=["Ann", "Bob", "Zoë"]
    )
    match.scorer().get(f"{match.path}end/").press("Abandon it")
    first = exported(phone, match.table_path)
    page = imported(phone, "/", first)
    assert (page.path != match.table_path, exported(phone, page.path)) == (True, first)
    assert summaries.rewrite(StoredMatch.objects.all()) == 0


def test_no_match_is_added_twice_with_a_key_or_without(match, scorer):
    imported(scorer, match.table_path, FILE)
    for content in (FILE, exported(scorer, match.table_path)):
        page = scorer.get(f"{match.table_path}import/").press("Preview", file=upload(content))
        assert "Nothing new" in page.text
        scorer.send(page.path, {"file": upload(content), "confirm": ""})
    assert StoredMatch.objects.count() == 3


def test_the_preview_counts_the_matches_that_are_here_already(match, scorer):
    imported(scorer, match.table_path, {"matches": FILE["matches"][:1]})
    page = scorer.get(f"{match.table_path}import/").press("Preview", file=upload(FILE))
    assert "1 new match 1 more is here already" in page.text


def test_confirming_twice_makes_one_table_and_another_file_makes_another(phone):
    preview = phone.get("/import/").press("Preview", file=upload(FILE))
    first, second = (preview.press("Import", file=upload(FILE)).path for _ in range(2))
    assert (first, Table.objects.count()) == (second, 1)
    other = preview.press("Import", file=upload(match_of(MADE))).press("Import", file=upload(match_of(MADE)))
    assert (other.path != first, Table.objects.count()) == (True, 2)


def test_two_matches_that_only_look_alike_are_both_kept(phone):
    imported(phone, "/", {"matches": [match_of(MADE)] * 2})
    assert StoredMatch.objects.count() == 2


def test_importing_a_deleted_match_brings_it_back(match, scorer):
    file = exported(scorer, match.path)
    scorer.send(f"{match.path}delete/")
    imported(scorer, match.table_path, file)
    assert (scorer.get(match.path).status, StoredMatch.objects.count()) == (200, 1)


def test_an_import_does_not_take_over_from_the_match_in_play(match, scorer):
    assert imported(scorer, match.table_path, FILE).link("Open the match") == match.path


def test_one_bad_hand_refuses_the_whole_file_and_is_named(phone):
    content = {"matches": [match_of(MADE), match_of(MADE, "4 3 3 3 / 3 3 3 3")]}
    response = phone.send("/import/", {"file": upload(content), "confirm": ""})
    assert (response.status_code, Table.objects.exists()) == (422, False)
    assert "Match 2: Hand 2: That makes 12 tricks" in response.text


@pytest.mark.django_db(transaction=True)
def test_a_failure_half_way_leaves_nothing(phone, monkeypatch):
    def full_once_the_matches_are_in(*arguments):
        assert StoredMatch.objects.exists()
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Roster, "seats", full_once_the_matches_are_in)
    assert imported(phone, "/", FILE).status == 503
    assert not any(model.objects.exists() for model in (Table, Player, StoredMatch))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_spreadsheet_is_recognised(match, phone, suffix):
    page = phone.get("/import/").press("Preview", file=upload(exported(phone, match.path, suffix)))
    assert "Use the JSON export" in page.error_beside("file")


def test_a_file_that_has_been_through_an_editor_reads_the_same(match, scorer):
    imported(scorer, match.table_path, FILE)
    edited = json.dumps(FILE, indent=2).replace("\n", "\r\n").replace(" 4,", ' "4",').replace("game", "Game")
    page = scorer.get(f"{match.table_path}import/").press("Preview", file=upload(edited.encode("utf-16")))
    assert "Every match in that file is here already" in page.text


def preview_of(scorer, match, content):
    return scorer.get(f"{match.table_path}import/").press("Preview", file=upload(content))


def later_copy(match):
    return {**match.row.record, "hands": [written(MADE), written(MADE)], "ended": "called"}


@pytest.mark.parametrize(
    ("keep", "totals"), [("table", [[70, 60]]), ("file", [[140, 120]]), ("both", [[70, 60], [140, 120]])]
)
def test_a_copy_that_differs_is_shown_beside_the_tables_and_the_person_chooses(match, scorer, keep, totals):
    match.put(1, written(MADE))
    file = later_copy(match)
    page = preview_of(scorer, match, file)
    assert "differs in its hands and ending" in page.text
    assert "Ann & Cat 70, Bob & Dan 60 · 1 hand Use the file’s instead Ann & Cat win by 20" in page.text
    (name,) = (name for name in page.values if name.startswith("keep_"))
    assert page.values[name] == "file"
    for _ in range(2):
        assert page.press("Import", file=upload(file), **{name: keep}).path == match.table_path
        assert [each.summary["totals"] for each in StoredMatch.objects.order_by("pk")] == totals
    assert ("Nothing new" in preview_of(scorer, match, file).text) == (keep != "table")


def test_an_older_copy_is_not_taken_unless_it_is_chosen(match, scorer):
    file = exported(scorer, match.path)
    match.put(1, written(MADE))
    preview_of(scorer, match, file).press("Import", file=upload(file))
    scorer.send(f"{match.table_path}import/", {"file": upload(file), "confirm": ""})
    assert match.lines == [MADE]


def test_a_deleted_match_comes_back_as_it_was_previewed(match, scorer):
    file = {**later_copy(match), "finished_at": "2026-03-06T21:00:00+00:00"}
    scorer.send(f"{match.path}delete/")
    imported(scorer, match.table_path, file)
    assert (match.read()["score"]["totals"], match.read()["finished_at"]) == ([140, 120], file["finished_at"])


def test_nothing_is_stored_that_was_not_previewed(match, scorer):
    file = later_copy(match)
    page = preview_of(scorer, match, file)
    assert "has changed since the preview" in page.press("Import", file=upload(FILE)).text
    match.put(1, written("1 . . ."))
    assert "has changed since the preview" in page.press("Import", file=upload(file)).text
    assert (match.lines, StoredMatch.objects.count()) == (["1 . . ."], 1)


def test_many_differing_copies_are_chosen_for_together(match, scorer):
    first, second = ({"matches": [match_of(key=str(n), title=title) for n in range(23)]} for title in "ab")
    imported(scorer, match.table_path, first)
    preview_of(scorer, match, second).press("Import", file=upload(second), keep_rest="file")
    assert StoredMatch.objects.filter(summary__title="b").count() == 3


def test_two_different_matches_with_one_key_are_both_kept(match, scorer):
    file = {"matches": [match_of(MADE, key="k"), match_of(MADE, MADE, key="k"), match_of(MADE, key="k")]}
    assert "Imported 2 matches." in imported(scorer, match.table_path, file).text
    assert "Nothing new" in preview_of(scorer, match, file).text


def test_importing_ones_own_table_from_home_warns(match, scorer, phone):
    own, others = (
        each.get("/import/").press("Preview", file=upload(exported(phone, match.path)))
        for each in (scorer, phone)
    )
    assert own.link("Import into that one") == f"{match.table_path}import/"
    assert match.table.link not in others.response.text


def test_a_stored_name_that_cannot_be_seen_still_imports_but_no_new_one_starts(phone):
    body = match_of(players=["Ann", "\u200d\u2800"])
    assert call("POST", "/api/matches", body).json() == {"error": "Player 2 has no name."}
    assert "Imported 1 match." in imported(phone, "/", body).text


def test_a_bad_hand_late_in_a_long_file_is_named_when_it_is_imported(phone, monkeypatch):
    monkeypatch.setattr("scorekeeper.imports.workflow.HANDS_CHECKED_FIRST", 5)
    content = {"matches": [match_of(MADE)] * 70 + [match_of("4 3 3 3 / 3 3 3 3")]}
    preview = phone.get("/import/").press("Preview", file=upload(content))
    assert "its later hands are checked when you import it" in preview.text
    refused = preview.press("Import", file=upload(content))
    assert refused.error_beside("file").startswith("Match 71: Hand 1: That makes 12 tricks")
    assert (Table.every.count(), StoredMatch.objects.count()) == (0, 0)

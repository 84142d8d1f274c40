"""A sheet that is brought again adds only what is new, and starts from what was said of it."""

from datetime import date

import pytest

from scorekeeper.imports.models import Import
from scorekeeper.rules.match import Result
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.writes import match_writes, players
from scorekeeper.tables.writes.write_path import write
from tests.formats.sheets import HEADER, workbook
from tests.imports.importers import ANNS, WEEK_1, WEEK_2, Importer, results, sheet
from tests.play.phones import upload
from tests.tables.scorers import MADE


@pytest.fixture
def bring(match, scorer):
    return lambda *rows, **header: Importer(scorer, sheet(*rows, **header), match.table_path)


def correct(stored, operation):
    write(stored, Writer(token=stored.table.scorer_token), operation)


def test_importing_again_adds_only_the_new_rows_and_a_twin_is_one(match, scorer):
    Importer(scorer, sheet(WEEK_1), match.table_path).press("Import")
    again = Importer(scorer, sheet(WEEK_2, WEEK_1, WEEK_1), match.table_path)
    assert "2 new matches 1 row is here already" in again.text
    again.press("Import")
    assert "Nothing new 3 rows are here already" in Importer(scorer, again.content, match.table_path).text
    assert len(results()) == 3


def test_the_same_rows_are_known_in_another_form(match, scorer):
    Importer(scorer, sheet(WEEK_1), match.table_path).press("Import")
    Table.objects.update(time_zone="Pacific/Kiritimati")
    book = workbook({"All": [HEADER.split(","), [date(2024, 3, 8), "dan / BOB", "Cat and Ann", 340, 512]]})
    assert "Nothing new" in Importer(scorer, book, match.table_path).text


def test_a_join_is_remembered_and_so_is_putting_the_sheet_right(match, scorer):
    Importer(scorer, sheet(*ANNS), match.table_path).join("Anne", "Ann").press("Import")
    corrected = sheet(*ANNS).replace(b"Anne", b"Ann")
    assert "Nothing new" in Importer(scorer, corrected, match.table_path).text
    Importer(scorer, sheet(*ANNS, "2024-04-01,Anne,Bob,1,2"), match.table_path).press("Import 1 match")
    assert results()[4:] == [(["Ann", "Bob"], [1, 2])]


def test_new_rows_follow_a_player_who_was_renamed(match, scorer):
    Importer(scorer, sheet(WEEK_2), match.table_path).press("Import")
    players.rename(match.table.players.get(name="Eve"), Writer(token=match.table.scorer_token), "Ivy")
    Importer(scorer, sheet(WEEK_2, "2024-04-01,Eve,Bob,1,2"), match.table_path).press("Import 1 match")
    assert results()[1] == (["Ivy", "Bob"], [1, 2])


def test_a_deleted_row_stays_deleted(match, scorer):
    Importer(scorer, sheet(WEEK_1), match.table_path).press("Import")
    scorer.send(f"{StoredMatch.objects.latest('pk').get_absolute_url()}delete/")
    again = Importer(scorer, sheet(WEEK_1, WEEK_2), match.table_path)
    assert "1 new match The match in row 2 had been deleted here" in again.text


def test_a_match_that_was_scored_here_is_not_added_from_the_sheet(match, scorer):
    match.another(MADE, ended="called", started_at="2024-03-08T21:00:00Z")
    row = "2024-03-08,Ann & Cat,Bob & Dan,70,60"
    assert "1 new match 1 row is here already" in Importer(scorer, sheet(row, row), match.table_path).text


NINES = ["2024-03-08,Ann,Bob,52,41", "2024-03-15,Ann,Bob,30,44"]


@pytest.mark.parametrize("is_from_release_2", [False, True])
def test_a_nines_sheet_is_not_stored_again_as_spades(bring, match, scorer, is_from_release_2):
    bring(NINES[0]).choose(game="nines").press("Import")
    if is_from_release_2:
        Import.objects.all().delete()
    scorer.send(f"{match.table_path}import/", {"file": upload(sheet(*NINES)), "confirm": "1"})
    assert [each.game for each in StoredMatch.objects.filter(summary__is_result=True)] == ["nines"] * 2


def test_a_game_that_was_wrong_can_be_put_right(bring):
    bring(*NINES).press("Import")
    bring(*NINES).choose(game="nines").keeping("file", "file")
    assert [each.game for each in StoredMatch.objects.filter(summary__is_result=True)] == ["nines"] * 2


def test_the_next_sheet_with_that_header_starts_from_the_last_answers(match, scorer):
    def week(row):
        return Importer(scorer, f"wann,żółte,x,y,z\n{row}".encode("cp1250"), match.table_path)

    roles = dict(
        zip((f"column_{at}" for at in range(5)), ["date", "side2", "side1", "total2", "total1"], strict=True)
    )
    first = week("03/04/2024,Łukasz,Annie,5,3").choose(encoding="cp1250").choose(**roles, game="nines")
    first.choose(dates="mdy").join("Annie", "Ann").press("Import")
    week("05/06/2024,Łukasz,Annie,7,9").press("Import 1 match")
    last = StoredMatch.objects.latest("pk")
    assert results() == [(["Ann", "Łukasz"], [3, 5]), (["Ann", "Łukasz"], [9, 7])]
    assert (last.game, last.played_at.date()) == ("nines", date(2024, 5, 6))


def test_a_date_that_can_be_read_only_one_way_overrules_the_last_answer(bring):
    bring("03/04/2024,Ann,Bob,5,3").choose(dates="mdy").press("Import")
    assert "Sat 13 Apr 2024" in bring("13/04/2024,Eve,Fay,7,1").text


MENDED = {
    "date": (",Ann & Cat,Bob & Dan,512,340", WEEK_1),
    "date ": ("2024-08-03,Ann & Cat,Bob & Dan,512,340", WEEK_1),
    "totals": ("2024-03-08,Ann & Cat,Bob & Dan,521,340", WEEK_1),
    "totals and winner": ("2024-03-08,Ann & Cat,Bob & Dan,340,512", WEEK_1),
    "players": ("2024-03-08,Ann & Kitty,Bob & Dan,512,340", WEEK_1),
    "date and totals": (",Bob & Dan,Ann & Cat,340,521", WEEK_1),
}


@pytest.mark.parametrize("difference", MENDED)
@pytest.mark.parametrize(("keep", "matches"), [("table", 1), ("file", 1), ("both", 2)])
def test_a_mended_row_is_asked_about_once(bring, difference, keep, matches):
    slip, right = MENDED[difference]
    bring(slip).press("Import")
    again = bring(right)
    assert f"Row 2 · differs in its {difference.strip()}" in again.text
    assert "Say which to keep" in again.press("Import").text
    again.keeping(keep)
    last = StoredMatch.objects.latest("pk")
    totals = dict(zip(last.summary["sides"], last.summary["totals"], strict=True))
    is_right = (totals, last.played_at.date()) == ({"Ann & Cat": 512, "Bob & Dan": 340}, date(2024, 3, 8))
    assert (len(results()), is_right) == (matches, keep != "table")
    assert "Nothing new 1 row is here already" in (text := bring(right).text)
    assert "differs" not in text


def test_a_row_that_is_mended_back_is_asked_about_again(bring):
    slip = WEEK_1.replace("512", "521")
    bring(WEEK_1).press("Import")
    for row in (slip, WEEK_1, slip):
        assert "Updated 1 match." in bring(row).keeping("file").text
    bring(slip, WEEK_1).press("Import 1 match")
    assert [totals for _, totals in results()] == [[521, 340], [512, 340]]
    assert "Nothing new 2 rows" in bring(slip, WEEK_1).text


def test_a_script_cannot_settle_a_mended_row(bring, match, scorer):
    bring(WEEK_1).press("Import")
    scorer.send(f"{match.table_path}import/", {"file": upload(sheet(WEEK_1[:-1], WEEK_2)), "confirm": "1"})
    assert len(results()) == 1


def test_many_mended_rows_take_one_answer(bring):
    rows = [f"Ann,Bob,{500 + n},{n}" for n in range(30)]
    bring(*rows, header="Team 1,Team 2,Score 1,Score 2").press("Import")
    again = bring(*(f"2024-03-{n + 1:02},{row}" for n, row in enumerate(rows)))
    assert "Updated 30 matches." in again.press("Import", keep_rest="file").text
    dated = StoredMatch.objects.filter(summary__is_result=True)
    assert [each.played_at.day - each.summary["totals"][1] for each in dated] == [1] * 30


def test_next_weeks_rows_are_not_taken_for_mended_ones(bring):
    bring(WEEK_1, WEEK_2).press("Import")
    later = ["2024-03-15,Ann & Cat,Bob & Eve,500,263", "2024-03-22,Ann & Cat,Bob & Dan,512,100"]
    for rows in (later[1:], [WEEK_1, WEEK_2, *later]):
        assert "differs" not in bring(*rows).text


def test_a_match_that_was_corrected_here_stays_so_unless_the_sheets_is_chosen(bring):
    bring(WEEK_1).press("Import")
    correct(StoredMatch.objects.latest("pk"), match_writes.set_result(Result((500, 340))))
    again = bring(WEEK_1, WEEK_2)
    assert "Row 2 · differs in its totals" in again.text
    again.press("Import")
    assert [totals for _, totals in results()] == [[500, 340], [-210, 263]]
    assert "differs" not in bring(WEEK_1, WEEK_2).text


def test_a_match_that_was_scored_here_keeps_its_hands_when_it_is_updated(bring, match):
    played = match.another(MADE, ended="called", started_at="2024-03-08T21:00:00Z")
    bring("2024-03-08,Dan & Bob,Ann & Cat,80,70").keeping("file")
    assert (played.lines, played.row.summary["totals"], played.row.summary["winner"]) == ([MADE], [70, 80], 1)
    assert (StoredMatch.objects.count(), played.row.played_at.hour) == (2, 21)


def test_one_corrected_seat_is_no_rename(bring, scorer):
    first = "2024-03-08,Zed,Bob,5,3"
    bring(first).press("Import")
    stored = StoredMatch.objects.latest("pk")
    scorer.get(f"{stored.get_absolute_url()}seats/").press("Save", name_0="Cat")
    bring(first, "2024-03-15,Zed,Bob,9,1").press("Import")
    assert results() == [(["Cat", "Bob"], [5, 3]), (["Zed", "Bob"], [9, 1])]


def test_a_mended_row_whose_match_was_deleted_can_bring_it_back(bring, scorer):
    bring(WEEK_1).press("Import")
    scorer.send(f"{StoredMatch.objects.latest('pk').get_absolute_url()}delete/")
    again = bring(WEEK_1.replace("512", "521"))
    assert "Leave it deleted" in again.text
    assert "Imported 1 match." in again.keeping("file").text
    assert (results()[0][1], StoredMatch.objects.count()) == ([521, 340], 2)


@pytest.mark.parametrize(
    ("header", "row", "key"),
    [
        (HEADER, WEEK_1, "5554c03b15efad03"),
        ("Date,Winner,Loser", "2024-03-08,Zoë,BOB", "f1208f030606a4b1"),
        ("Title,Ann,Bob,Cat", "Final,5,5,1", "c3093923472fd4aa"),
    ],
)
def test_a_row_has_the_key_that_release_2_gave_it(bring, header, row, key):
    bring(row, header=header).press("Import")
    assert StoredMatch.objects.latest("pk").key == key


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_former_name_is_followed_in_a_sheet_that_has_only_new_rows(bring, match, is_merged):
    bring("2024-03-08,Liz,Bob,5,3").press("Import")
    liz, writer = match.table.players.get(name="Liz"), Writer(token=match.table.scorer_token)
    if is_merged:
        players.merge(liz, writer, match.table.players.get(name="Ann"))
    else:
        players.rename(liz, writer, "Ivy")
    bring("2024-04-01,Liz,Bob,1,2").press("Import")
    assert results()[1][0] == ["Ann" if is_merged else "Ivy", "Bob"]


def test_a_join_can_be_taken_back(bring):
    bring(*ANNS).join("Anne", "Ann").press("Import")
    bring(*ANNS).join("Anne", "").keeping("file")
    assert results()[3][0] == ["Anne", "Bob"]


def test_two_games_under_one_header_each_keep_their_own(bring):
    bring(NINES[0]).choose(game="nines").press("Import")
    bring("2024-05-01,Ann,Bob,500,300").choose(game="spades").press("Import")
    bring(*NINES).press("Import 1 match")
    assert StoredMatch.objects.latest("pk").game == "nines"


def test_the_last_worksheet_is_read_again_until_the_workbook_gains_another(match, scorer):
    years = {"2023": [["Ann", "Bob"], [5, 3]], "2024": [["Ann", "Bob", "Cat"], [9, 8, 7]]}
    for name in years:
        Importer(scorer, workbook(years), match.table_path).choose(worksheet=name).press("Import")
    years["2024"].append([1, 2, 4])
    assert "1 new match 1 row is here already" in Importer(scorer, workbook(years), match.table_path).text
    assert (
        "have different headers"
        in Importer(scorer, workbook(years | {"2025": years["2024"]}), match.table_path).text
    )


def test_a_worksheets_name_says_its_game(phone):
    book = workbook({"Spades": [["Ann", "Bob"], [500, 3]], "Nines": [["Ann", "Bob"], [9, 8]]})
    Importer(phone, book).choose(worksheet="Spades").choose(worksheet="Nines").press("Import")
    assert StoredMatch.objects.get().game == "nines"


def test_a_mended_date_is_noticed_without_totals_if_the_other_rows_are_there(bring):
    header, first = "Date,Winner,Loser", "2024-02-01,Eve,Fay"
    bring(first, "2024-03-01,Ann,Bob", header=header).press("Import")
    assert "Row 3 · differs in its date" in bring(first, "2024-03-02,Ann,Bob", header=header).text


def test_a_sheet_whose_y_was_read_as_one_name_before_it_was_asked_keeps_that_reading(phone):
    content = sheet("2024-03-08,Ana y Luis,Eva y Juan,512,340")
    Importer(phone, content).choose(y="name").press("Import")
    record = Import.objects.get()
    del record.answers["y"]
    record.save()
    assert "1 row is here already" in Importer(phone, content, record.table.get_absolute_url()).text


def test_a_game_of_its_own_is_still_that_game_the_next_time(phone):
    rows, header = ["2024-03-08,50,40,30", "2024-03-09,10,20,30"], "Date,Ann,Bob,Cat"
    Importer(phone, sheet(rows[0], header=header)).choose(game="wizard").press("Import")
    again = Importer(phone, sheet(*rows, header=header), Table.objects.get().get_absolute_url())
    assert "Sat 9 Mar 2024 · Wizard" in again.text

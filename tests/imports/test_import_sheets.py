"""Importing a spreadsheet of results, through the preview."""

import json
from datetime import date

import pytest

from scorekeeper.tables.models import StoredMatch, Table
from tests.formats.sheets import HEADER, workbook
from tests.imports.importers import ANNS, WEEK_1, WEEK_2, Importer, results, sheet
from tests.play.phones import content_of, upload


def test_the_preview_shows_how_everything_was_read_and_saves_nothing(phone):
    preview = Importer(phone, sheet(WEEK_1, WEEK_2))
    assert (
        "2 new matches Game Spades Board Nines Oh Hell Up and Down the River Wizard Pocha "
        "Ann & Cat win by 172 Ann & Cat 512, Bob & Dan 340 Row 2 · Fri 8 Mar" in preview.text
    )
    values = preview.page.values
    assert [values[f"column_{at}"] for at in range(5)] == ["date", "side1", "side2", "total1", "total2"]
    assert (values["encoding"], values["separator"], Table.objects.exists()) == ("utf_8", "comma", False)


def test_a_sheet_makes_a_table_in_the_browsers_time_zone(phone):
    done = Importer(phone, sheet(WEEK_1, WEEK_2)).press("Import 2", time_zone="Pacific/Auckland")
    table = Table.objects.get()
    assert "Imported 2 matches." in done.text
    assert results() == [
        (["Ann", "Bob", "Cat", "Dan"], [512, 340]),
        (["Ann", "Cat", "Bob", "Eve"], [-210, 263]),
    ]
    first = table.matches.earliest("played_at").played_at.astimezone(table.zone)
    assert (table.time_zone, first.date()) == ("Pacific/Auckland", date(2024, 3, 8))


def test_pasted_rows_stay_in_their_field_and_need_no_file(phone):
    rows = "\tAnn\tBob\tZoë\r\n8 Mar 2024\t52\t41\t13\r\n"
    preview = phone.get("/import/").press("Preview", pasted=rows)
    assert rows in preview.response.text
    assert "Imported 1 match." in preview.press("Import", pasted=rows, game="nines").text
    assert (results(), StoredMatch.objects.get().game) == ([(["Ann", "Bob", "Zoë"], [52, 41, 13])], "nines")


def test_a_fault_in_pasted_rows_is_told_beside_them(phone):
    page = phone.get("/import/").press("Preview", pasted="Hand,We bid,We took\n1,4,5")
    assert "a row for each hand" in page.error_beside("pasted")
    assert "We bid" in page.root.all("textarea")[0].text


def test_a_column_can_be_given_another_role(phone):
    Importer(phone, sheet(WEEK_1)).choose(column_3="total2", column_4="total1").press("Import")
    assert results()[0][1] == [340, 512]


def test_roles_that_make_no_match_are_kept_and_explained(phone):
    preview = Importer(phone, sheet(WEEK_1)).choose(column_2="-")
    assert "No column says who played on side 2." in preview.text
    assert (preview.page.values["column_2"], preview.page.root.all(name="confirm")) == ("-", [])


@pytest.mark.parametrize(("header", "role"), [(HEADER, "total2"), ("Date,Us,Them,Score 1,Score 2", "total1")])
def test_choices_are_carried_over_only_to_a_file_with_the_same_header(phone, header, role):
    preview = Importer(phone, sheet(WEEK_1)).choose(column_3="total2", column_4="total1")
    preview.content = sheet(WEEK_2, header=header)
    assert "Nothing was imported" in preview.press("Import").text
    assert (preview.page.values["column_3"], results()) == (role, [])


def test_the_order_of_dates_is_asked_and_can_be_changed(phone):
    preview = Importer(phone, sheet("03/04/2024,Ann,Bob,5,3"))
    assert "03/04/2024 could have the day or the month first" in preview.text
    assert "Wed 3 Apr 2024" in preview.choose(dates="dmy").text
    preview.choose(dates="mdy").press("Import")
    assert StoredMatch.objects.get().played_at.date() == date(2024, 3, 4)


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("Ťuk", "cp1250")])
def test_another_encoding_can_be_chosen_even_where_none_fitted(phone, name, encoding):
    preview = Importer(phone, f"{HEADER}\n2024-03-08,{name},Bob,5,3".encode(encoding))
    assert [name in each.text for each in preview.page.root.all("option", value=encoding)] == [True]
    preview.choose(encoding=encoding).press("Import")
    assert results() == [([name, "Bob"], [5, 3])]


def test_text_that_is_not_unicode_is_not_imported_until_its_names_have_been_seen(phone):
    content = sheet("2024-03-08,Łukasz,Bob,5,3").decode().encode("cp1250")
    preview = Importer(phone, content)
    assert all(each in preview.text for each in ("£ukasz · Western", "Łukasz · Central European"))
    assert "Answer the question first" in preview.press("Import").text
    assert phone.send("/import/", {"file": upload(content), "confirm": "1"}).status_code == 200
    assert not Table.objects.exists()


def test_what_is_left_out_or_goes_against_the_totals_comes_before_the_button(phone):
    text = Importer(phone, sheet(f"{WEEK_1},Bob,7", header=f"{HEADER},Winner,Bags")).text
    before = text[: text.index("Import 1 match")]
    assert "Row 2: the winner is Bob & Dan, against the totals: Ann & Cat 512, Bob & Dan 340." in before
    assert 'Column G, "Bags", is left out. It holds "7".' in before


@pytest.mark.parametrize("names", [("Liz", "Elizabeth"), ("Elizabeth", "Liz")])
def test_any_two_names_can_be_joined(phone, names):
    preview = Importer(phone, sheet("2024-03-08,Liz,Bob,5,3", "2024-03-09,Elizabeth,Bob,5,3"))
    preview.choose(one_name=names[0]).choose(other_name=names[1]).choose().press("Import")
    assert [players for players, _ in results()] == [[names[1], "Bob"]] * 2


def test_another_worksheet_can_be_chosen(phone):
    book = workbook(
        {"2024": [HEADER.split(","), WEEK_1.split(",")], "2023": [["Winner", "Loser"], ["Eve", "Fay"]]}
    )
    Importer(phone, book).choose(worksheet="2023").press("Import")
    assert results() == [(["Eve", "Fay"], [])]


def test_unusable_rows_are_named_and_left_out_only_by_choice(phone):
    preview = Importer(phone, sheet(WEEK_1, "2024-03-09,Ann,Bob,<b>,3", "", "2024-03-09,Ann,ann,1,3"))
    assert 'Row 3: "<b>" is not a total.' in preview.text
    assert "Row 5: ann is in it twice." in preview.text
    assert "Tick this to go on" in preview.press("Import").page.error_beside("skip")
    assert not Table.objects.exists()
    assert "Imported 1 match." in preview.press("Import", skip=preview.skip).text


def test_leave_to_skip_some_rows_does_not_cover_others(phone):
    preview = Importer(phone, sheet(WEEK_1, "2024-03-09,Ann,Bob,x5,3", "2024-03-09,Ann,Bob,5,3"))
    assert "Tick this" in preview.press("Import", skip=preview.skip, game="nines").page.error_beside("skip")


def test_a_script_cannot_confirm_a_guess(phone):
    content = sheet("a,b,c,d", header="w,x,y,z")
    assert "Nothing was imported" in phone.send("/import/", {"file": upload(content), "confirm": ""}).text
    assert phone.send("/import/", {"file": upload(sheet(WEEK_1)), "confirm": ""}).status_code == 302


def test_near_names_are_joined_only_by_choice(phone):
    preview = Importer(phone, sheet(*ANNS))
    assert "“ann” is read as Ann." in preview.text
    assert "New: Bob, Ann and Anne" in preview.text
    preview.join("Anne", "Ann").press("Import")
    assert [players for players, _ in results()] == [["Ann", "Bob"]] * 4


def test_a_join_that_seats_someone_twice_makes_the_row_unusable(phone):
    preview = (
        Importer(phone, sheet(*ANNS, "2024-04-01,Anne,Anna,1,2")).join("Anne", "Ann").join("Anna", "Ann")
    )
    assert "Row 6: With those names joined, Ann is in it twice." in preview.text


def test_undated_rows_come_first_in_their_own_order_and_survive_an_export(phone):
    done = Importer(phone, sheet(WEEK_1, ",Zed,Bob,1,2", ",Abe,Bob,1,2")).press("Import")
    exported = content_of(phone.get(f"{done.page.path}export.json").response)
    matches = json.loads(exported)["matches"]
    assert [(each["players"][0], "started_at" in each) for each in matches] == [
        ("Zed", False),
        ("Abe", False),
        ("Ann", True),
    ]
    moved = Importer(phone, exported).press("Import").page.path
    assert "Nothing new" in Importer(phone, done.content, moved).text


def test_a_sheet_of_another_shape_is_told_so(phone):
    preview = Importer(phone, sheet("2024-03-08,Ann,5", "2024-03-08,Bob,3", header="Date,Player,Score"))
    assert "This sheet seems to have a row for each player." in preview.text
    assert not preview.page.root.all(name="confirm")


def test_the_limits_are_stated_and_kept(phone):
    assert (
        "10,000 rows, 100 columns and 5 MB, and a workbook 50 MB once unpacked" in phone.get("/import/").text
    )
    assert "The limit is 5 MB." in Importer(phone, sheet(WEEK_1).ljust(5_000_001)).page.error_beside("file")

"""The preview of a spreadsheet follows each choice, and keeps the file."""

import os

from playwright.sync_api import expect

SHEET = """Fridays
Date,Team 1,Team 2,Score 1,Score 2,Notes
03/04/2024,Ann & Hélène,Bob & Dan,512,340,Close
10/04/2024,ann & Bob,Hélène & Dan,-210,263,
01/05/2024,Anne & Dan,Bob & Hélène,505,471,
08/05/2024,Ann & Dan,Bob & Hélène,lots,471,
"""


def test_a_sheet_is_put_right_in_its_preview(phone, audit):
    page = phone.open("/import/").page
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.get_by_label("Spreadsheet or match file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text(
        ["which alphabet", "could have the day or the month first"]
    )
    audit(phone, "a question")
    page.get_by_label("The names should read").select_option(label="Hélène · Western")
    expect(page.get_by_role("alert")).to_have_count(1)
    page.get_by_label("Dates have the").focus()
    page.get_by_label("Dates have the").select_option("dmy")
    expect(page.locator("#preview")).to_contain_text("Wed 3 Apr 2024")
    expect(page.get_by_label("Dates have the")).to_be_focused()
    page.get_by_text("What each column holds").click()
    page.get_by_label("F · Notes").select_option("title")
    expect(page.locator("#preview")).not_to_contain_text("is left out")
    expect(page.get_by_label("F · Notes")).to_be_visible()
    page.get_by_label("Anne", exact=True).select_option("Ann")
    expect(page.locator("#preview")).not_to_contain_text("and Anne")
    phone.press("Import 3 matches")
    expect(page.locator("#id_skip_error")).to_be_visible()
    assert audit(phone, "an unusable row") == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Go on without this row").check()
    expect(page.locator(".htmx-request")).to_have_count(0)
    phone.press("Import 3 matches")
    expect(page.locator("body")).to_contain_text("Imported 3 matches.")
    expect(page.locator("body")).not_to_contain_text("Anne")
    page.get_by_role("link", name="Undo this import").click()
    assert audit(phone, "undoing an import") == []
    phone.press("Undo this import")
    expect(page.locator("body")).to_contain_text("That import has been undone.")


def test_a_fold_opened_while_the_preview_is_on_its_way_stays_open_and_keeps_the_focus(phone):
    page, waiting = phone.open("/import/").page, []
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("Spreadsheet or match file").set_input_files(file)
    expect(page.get_by_label("Dates have the")).to_be_visible()
    page.route("**/import/", lambda route: waiting.append(route))
    with page.expect_request("**/import/"):
        page.get_by_label("Dates have the").select_option("dmy")
    page.get_by_text("What each column holds").click()
    page.get_by_label("F · Notes").focus()
    waiting[0].continue_()
    expect(page.locator("#preview")).to_contain_text("Wed 3 Apr 2024")
    expect(page.get_by_label("F · Notes")).to_be_focused()


def test_a_file_that_changed_on_disk_is_not_blamed_on_the_wifi(phone, tmp_path):
    (file := tmp_path / "results.csv").write_text("Winner,Loser\nAnn,Bob\n")
    page = phone.open("/import/").page
    page.get_by_label("Spreadsheet or match file").set_input_files(file)
    expect(page.locator("#confirm")).to_be_visible()
    file.write_text("Winner,Loser\nAnn,Bob\nBob,Cat\n")
    os.utime(file, (0, file.stat().st_mtime + 60))
    phone.press("Import 1 match")
    expect(page.get_by_role("alert")).to_have_text(
        "That file has changed since you chose it. Choose it again."
    )
    phone.errors[:] = [each for each in phone.errors if not each.startswith("htmx:")]  # It logs the failure.
    page.get_by_label("Spreadsheet or match file").set_input_files(file)
    phone.press("Import 2 matches")
    expect(page.locator("body")).to_contain_text("Imported 2 matches.")


def test_entrants_are_shown_as_they_are_typed(phone, audit):
    page = phone.open("/events/new/").page
    page.get_by_label("Entrants, one to a line").fill("Village hall\nAnn & Cat 555-0101\nBob & Dan")
    expect(page.locator("#list-read li")).to_have_text(["Ann & Cat", "Bob & Dan"])
    assert audit(phone, "a list with a question") == []
    page.get_by_label("could be a heading").select_option("entrant")
    expect(page.locator("#list-read li")).to_have_count(3)
    phone.press("Make the event")
    page.get_by_role("link", name="Entrants").click()
    page.get_by_label("Add entrants").fill("Eve & Flo, Owls")
    page.get_by_label("could be the team").select_option("team")
    expect(page.locator("#list-read li")).to_have_text(["Owls Eve & Flo"])
    phone.press("Add them")
    expect(page.get_by_role("heading", level=1)).to_have_text("4 entrants")


def test_pasted_rows_are_previewed_at_once(phone):
    page = phone.open("/import/").page
    page.get_by_text("Paste instead").click()
    page.get_by_label("Rows copied").fill("Winner\tLoser\nAnn\tBob\n")
    phone.press("Import 1 match")
    expect(page.locator("body")).to_contain_text("Imported 1 match.")

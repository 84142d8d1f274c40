import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.live.probe import probed

# Playwright cannot look into a page that is waiting for the next, so the page says what it shows.
TELL = """() => setInterval(() => {
  const panel = document.getElementById("progress");
  if (!panel.hidden) console.log(panel.innerText.trim(), panel.querySelector("progress").position > 0);
}, 50)"""


def shows(page, words, on_clicking):
    page.evaluate(TELL)
    with page.expect_console_message(lambda message: message.text == words):
        on_clicking.evaluate("(each) => { setTimeout(() => each.click()); }")


def test_a_long_rename_and_a_long_download_show_how_they_are_going(new_server, new_phone):
    server = new_server(**probed({"tables.writes.respelling.AT_ONCE": 1})).start()
    match, phone = server.new_match(), new_phone(at=server)
    server.new_match(match.token)
    phone.join(match.scorer_path)
    page = phone.open(f"{match.table_path}players/1/edit/").page
    page.locator("[name=name]").fill("Anne")
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as obstacle:
        obstacle.execute("BEGIN IMMEDIATE")
        shows(page, "Working… false", page.get_by_role("button", name="Rename in every match"))
    expect(page.get_by_text("Ann is now Anne, in every match.")).to_be_visible()

    link = phone.open(match.table_path).page.locator(".downloads a").first
    link.evaluate("(each) => (each.href = each.href.replace(/export\\..*/, 'probe/export.csv'))")
    shows(page, "Counting… true", link)

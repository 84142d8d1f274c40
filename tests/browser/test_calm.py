"""How much each screen shows, and that no name on it is cut."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, TELEVISION
from tests.servers import ApiEvent

LAPTOP = {"width": 1280, "height": 800}
PAPER = {"width": 700, "height": 1000}  # Inside the margins of A4.
FAMILY = ["Loretta", "Christopher", "Earl", "Bernadette", "Maximilian", "Josephine"]
# Text that stands out of a box which hides it, or a word that is broken across lines.
CUT_NAMES = """(names) => {
  const cut = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) for (const name of names) {
    const text = walker.currentNode, at = text.data.indexOf(name), parent = text.parentElement;
    if (at < 0 || !parent.checkVisibility() || !parent.closest(".totals, #seats, th")) continue;
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + name.length);
    const [box, ...more] = range.getClientRects();
    let isHidden = false;
    for (let each = parent; each !== document.body; each = each.parentElement) {
      const outer = each.getBoundingClientRect();
      isHidden ||= /hidden|clip/.test(getComputedStyle(each).overflowX) && box.right > outer.right + 1;
    }
    if (more.length || isHidden) cut.push([name, parent.outerHTML.slice(0, 80)]);
  }
  return cut;
}"""


def entries(phone):
    phone.menu()
    shown = phone.page.locator(".menu nav > :is(a, button, details)").filter(visible=True)
    expect(shown.first).to_be_visible()
    return shown.count()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


@pytest.mark.parametrize(
    "match",
    [{"rules": {"minutes": 40}}, {"game": "nines"}, {"hands": [A_HAND], "rules": {"target": 70}}],
    ids=["spades", "nines", "finished"],
)
def test_the_menu_has_at_most_eight_entries(scoring, phone, match):
    scoring(**match)
    assert entries(phone) <= 8


def test_so_has_an_organisers(server, phone):
    event = ApiEvent(server, 2, {"format": "knockout"})
    phone.open(event.organiser_path).press("Organise on this device")
    assert entries(phone.open(event.draw()[0].path).saved()) <= 8


def test_the_finish_has_the_sheet_and_at_most_seven_controls(server, phone):
    match = server.new_match(hands=[A_HAND] * 7, rules={"target": 490})
    for _ in range(4):
        server.new_match(match.token, started_at="2020-06-01T20:00Z", result={"winner": 0})
    phone.open(match.owner_path).submit("Own the group")
    page = phone.open(match.path).saved().page
    expect(page.locator(".result a")).to_contain_text("Ratings")
    assert page.locator("a:not(.sheet a), button, summary").filter(visible=True).count() <= 7
    for row in page.locator(".sheet tbody tr").all()[-3:]:
        expect(row).to_be_in_viewport(ratio=0.95)


def test_each_pair_stays_under_its_own_total(scoring, phone):
    scoring()
    seats = phone.page.get_by_role("group", name="Seats")
    for keys in ((4, 3, 3, 2, 8, 5), (3, 3, 2, 4, 5, 8)):
        phone.keys(*keys)
        phone.saved()
        is_left = [
            middle(seats.get_by_role("button", name=name)) < 180 for name in ("Ann", "Cat", "Bob", "Dan")
        ]
        assert is_left == [True, True, False, False]


@pytest.mark.parametrize(("game", "players"), [("spades", 4), ("spades", 6), ("nines", 4), ("nines", 6)])
def test_no_name_is_cut_at_half_as_large_again_or_in_print(server, scoring, phone, game, players):
    names = FAMILY[:players]
    match = scoring(game=game, players=names)
    server.new_match(match.token, game=game, players=names, result={"winner": 0})
    for path in (match.path, f"{match.table_path}statistics/?game={game}", f"{match.path}print/"):
        page = phone.open(path).page
        if "print" in path:
            page.emulate_media(media="print")
            page.set_viewport_size(PAPER)
        page.evaluate('document.documentElement.style.fontSize = "150%"')
        expect(page.get_by_text("Christopher").filter(visible=True).first).to_be_visible()
        assert page.evaluate(CUT_NAMES, names) == [], path


def test_a_television_shows_whole_rows_and_the_leader_among_six(server, new_phone):
    hand = {"bids": [1, 1, 1, 1, 1, 3], "tricks": [1, 1, 1, 1, 1, 3]}
    rules = {"cards": 8, "target": None}
    match = server.new_match(game="nines", players=FAMILY, rules=rules, hands=[hand] * 20)
    page = new_phone(TELEVISION).open(match.table_path).page
    expect(page.locator(".totals > li", has_text="leads")).to_contain_text("Josephine")
    page.wait_for_function(
        """() => {
          const edge = document.querySelector(".sheet th[scope=col]").getBoundingClientRect().bottom;
          const rows = [...document.querySelectorAll("tbody tr")].map((row) => row.getBoundingClientRect());
          return rows[0].bottom < edge && !rows.some((row) => row.top < edge - 2 && row.bottom > edge + 2);
        }"""
    )


def test_on_a_laptop_the_keypad_is_under_the_sheet_and_a_group_shows_its_history(server, new_phone):
    match = server.new_match(hands=[A_HAND])
    laptop = new_phone(LAPTOP).join(match.scorer_path)
    assert middle(laptop.keypad) == pytest.approx(middle(laptop.page.locator(".sheet")), abs=2)
    expect(laptop.open(match.table_path).page.locator("#history .list li").first).to_be_in_viewport()

"""Every page in a made-up language: a Latin word was not marked, and long words show what no longer fits."""

import re
from collections import deque
from pprint import pformat
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.clipping import CLIPPED
from tests.browser.phones import A_HAND, TELEVISION
from tests.languages import pseudo
from tests.play import routes
from tests.servers import ApiEvent, Server, eventually

PLAYERS = ["Аня", "Боря", "Катя", "Даня"]
NIL_HAND = {"bids": ["nil", 6, 5, 4], "tricks": [1, 6, 6, "partner"]}
# What is the same in every language: the product's name, kinds of file, addresses, codes to type, a
# guide's sample player, the name of a group that the API made, and an imported sheet's headers.
UNTRANSLATED = re.compile(
    r"Scorekeeper|JSON|CSV|Excel|UTC|Chrome|Linux|Español|English|\bCat\b|'s group"
    r"|Fecha|Nosotros|Ellos|Puntos"
    r"|\S*\.(?:csv|json|xlsx|tsv|txt|ods)\b|\S*/\S*/\S*|card-table\S*|\b[B-Z]{3,6}\b"
)
WORDS = """() => {
  const found = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (!parentElement.closest("script, noscript, [name=time_zone]")) found.push(data);
  }
  for (const each of document.querySelectorAll(":not(option)")) {
    for (const name of ["aria-label", "title", "alt", "placeholder", "label"]) {
      found.push(each.getAttribute(name));
    }
    for (const side of ["::before", "::after"]) {
      found.push(getComputedStyle(each, side).content.match(/^"(.*)"/)?.[1]);
    }
  }
  found.push(document.querySelector("[name=description]")?.content);
  return found.filter(Boolean);
}"""
SPILLING = """() => [...document.querySelectorAll("button, .button, summary, h1, h2, label")]
  .filter((each) => each.checkVisibility() && each.clientWidth > 1)
  .filter((each) => getComputedStyle(each).textOverflow !== "ellipsis")
  .filter((each) => {
    const [box, range] = [each.getBoundingClientRect(), document.createRange()];
    const walker = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { overflowX } = getComputedStyle(walker.currentNode.parentElement);
      if (walker.currentNode.parentElement !== each && overflowX === "hidden") continue;
      range.selectNode(walker.currentNode);
      const text = range.getBoundingClientRect();
      if (text.width && (text.left < box.left - 1 || text.right > box.right + 1)) return true;
    }
  })
  .concat(document.documentElement.scrollWidth > innerWidth ? [document.querySelector("title")] : [])
  .map((each) => each.outerHTML.slice(0, 120))"""
LINKS = """(all) => all.map((each) => new URL(each.href ?? each.value, location.href))
  .filter((url) => url.origin === location.origin).map((url) => url.pathname + url.search)"""
NO_PAGES = re.compile(
    r"^api-|-(live|board|export|code|calendar)$|^(health|manifest|service-worker|progress|prices|preset-prices)$"
    r"|^(standings|script-words|scorer-details|begun-offline|whereabouts)$"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    pseudo.write_catalogue(folder / f"{pseudo.CODE}.po")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.languages.pseudo_settings", "MORE_CATALOGUES": str(folder)}
    with Server(folder, **settings) as running:
        running.http.headers["Accept-Language"] = pseudo.CODE
        yield running


class Proofreader:
    def __init__(self, phone):
        self.phone, self.faults, self.routes = phone, {}, set()

    def read(self, where):
        page = self.phone.page
        page.locator("main details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
        unmarked = (each.strip() for each in page.evaluate(WORDS))
        for text in (each for each in unmarked if re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", each))):
            self.faults.setdefault(f"Not marked: {text[:100]}", where)
        for html in page.evaluate(SPILLING):
            self.faults.setdefault(f"Does not fit: {html}", where)

    def browse(self, *paths):
        """These pages and all that they lead to, but one of each kind for each link."""
        waiting, seen = deque(paths), set()
        while waiting:
            path = waiting.popleft()
            route = resolve(urlsplit(path).path)
            kind = route.url_name, route.kwargs.get("link"), route.kwargs.get("game"), path in paths and path
            is_known = path not in paths and "link" not in route.kwargs and route.url_name in self.routes
            if kind not in seen and not is_known and not NO_PAGES.search(route.url_name):
                seen.add(kind)
                self.routes.add(route.url_name)
                assert self.phone.page.goto(self.phone.origin + path).status in (200, 403), path
                self.read(f"{route.url_name}: {path}")
                links = self.phone.page.locator("a[href]:not([download]), input[value^=http]").evaluate_all(
                    LINKS
                )
                # A group's or an event's other matches are like the ones that were given.
                given = tuple(each for each in paths if each.startswith("/m/"))
                waiting += [each for each in links if not each.startswith("/m/") or each.startswith(given)]

    def send(self, path, typed):
        page = self.phone.open(path).page
        (field := page.locator("main form[method=post] input[type=text]").first).fill(typed)
        with page.expect_navigation():
            field.press("Enter")
        self.read(f"sent: {path}")

    def assert_all_well_in(self, pages):
        assert not self.faults, pformat(self.faults, width=300)
        assert not (unread := {name for name in pages - self.routes if not NO_PAGES.search(name)}), str(
            unread
        )


@pytest.fixture
def reader(new_phone):
    return Proofreader(new_phone(locale=pseudo.CODE))


def take_up(phone, path):
    with phone.open(path).page.expect_navigation():
        phone.page.locator("main button.primary").first.click()


def new_match(server, token=None, **fields):
    return server.new_match(token, **{"players": PLAYERS, "first_dealer": 3, **fields})


def new_event(server, *stages, pairs=6, **plan):
    entrants = [{"name": f"Пара {at}", "players": [f"Юля {at}", f"Яша {at}"]} for at in range(pairs)]
    return ApiEvent(server, 0, *stages, **{"entrants": entrants, "title": "Турнир", **plan})


def import_a_sheet(reader, table_path):
    page = reader.phone.open(f"{table_path}import/").page
    reader.read("an import")
    rows = [
        "Fecha,Nosotros,Puntos,Ellos,Puntos",
        "2025-04-03,Аня & Катя,500,Боря & Даня,320",
        "2025-04-05,Аня & Катя,510,,",
    ]
    page.locator("#id_pasted").fill("\n".join(rows))
    expect(page.locator("#confirm")).to_be_visible()
    reader.read("an import's preview")
    with page.expect_response(re.compile("/import/")):
        page.locator("#id_pasted").fill("\n".join(rows[:2]))
    with page.expect_navigation():
        page.locator("#confirm").click()
    reader.read("imported")


def test_a_groups_pages(server, reader, new_phone):
    finished = new_match(server, rules={"target": 100}, hands=[A_HAND, NIL_HAND, A_HAND])
    for day in range(1, 7):
        new_match(
            server,
            finished.token,
            result={"totals": [300, 200 + 20 * day]},
            started_at=f"2026-03-0{day}T20:00Z",
        )
    one_card = {"bids": [1, 0, 0, 1], "tricks": [1, 0, 0, 0]}
    nines = new_match(server, finished.token, game="nines", rules={"deals": [1, 2, 3]}, hands=[one_card])
    open_match = new_match(server, finished.token, rules={"minutes": 30, "min_bid": 8}, hands=[A_HAND])
    reader.browse("/", finished.scorer_path, finished.owner_path, finished.table_path, finished.path)
    reader.phone.open("/no-such-page/")
    reader.read("no such page")
    take_up(reader.phone, finished.owner_path)
    take_up(new_phone(), finished.scorer_path)
    reader.send(f"{finished.table_path}seasons/new/", "Зима")
    import_a_sheet(reader, finished.table_path)
    reader.browse(*(finished.table_path + page for page in ("import/", "seasons/", "television/", "links/")))
    reader.browse("/", finished.path, open_match.path, nines.path, finished.table_path, "/?game=nines")
    reader.browse(
        *(
            finished.path + page
            for page in ("tv/", "hands/1/", "hands/1/arithmetic", "print/", "next/", "ratings/")
        )
    )
    reader.browse("/how-to-play/spades/", "/how-to-play/nines/", "/how-to-play/nines/?preset=wizard")
    reader.browse("/tv/", "/offline/", "/offline/keypad/", "/rules/?game=spades&preset=tournament")
    for path in ("/open/", f"{open_match.path}paper/", f"{finished.table_path}seasons/new/"):
        reader.send(path, "§" * 300)
    reader.assert_all_well_in({name for name, (role, _) in routes.ROUTES.items() if role is not None})


def test_an_events_pages(server, reader, new_phone):
    television = Proofreader(new_phone(TELEVISION, locale=pseudo.CODE))
    television.faults = reader.faults
    events = [
        new_event(server, {"format": "swiss", "rounds": 1}, {"format": "knockout", "entrants": 4}, pairs=7),
        new_event(server, {"format": "double_knockout"}, tables=1),
        new_event(server, {"format": "league", "dates": ["2030-01-07"]}, days_between=7, sign_up=True),
        new_event(server, {"format": "open_play", "minutes": 60}, tables=2),
    ]
    for event in events:
        reader.browse(event.organiser_path)
        take_up(reader.phone, event.organiser_path)
        reader.browse(event.path, f"{event.path}desk/")
        watch_projector(television, event)
        if event is events[0]:
            event.draw()
            server.http.delete(f"/api/events/{event.id}/rounds/1", headers=event.headers).raise_for_status()
            reader.browse(f"{event.path}desk/former/1/")
        matches = event.draw()
        event.settle(matches if event is events[0] else matches[:1])
        reader.browse(event.path, f"{event.path}desk/", matches[-1].path)
        watch_projector(television, event)
    while server.http.get(f"/api/events/{events[0].id}").json()["status"] != "finished":
        events[0].settle(events[0].draw())
        watch_projector(television, events[0])
    reader.browse(events[0].path, f"{events[0].path}desk/")
    of_events = routes.EVENT_ROUTES | routes.DESK_ROUTES
    reader.assert_all_well_in({name for name, (is_page, _) in of_events.items() if is_page})


def watch_projector(television, event):
    television.phone.open(f"{event.path}projector/")
    television.read(f"projector of {event.path}")
    for html in television.phone.page.evaluate(CLIPPED):
        television.faults[f"Does not fit: {html}"] = event.path


def test_the_keypad_with_a_server_and_without(server, reader):
    match = new_match(server, rules={"target": 100, "min_bid": 4, "blind_min": 6})
    take_up(phone := reader.phone, match.scorer_path)
    page = phone.with_prices().page

    def tap(*numbers):
        for number in numbers:
            phone.ready().tap(page.locator("#numbers button").nth(number))
            reader.read(f"after tapping {number}")

    tap(4, 3, 3, 2, 8, 6, 5)
    for ruling in ("offerRenege", "offerDocking", "offerTime", "offerConceding"):
        page.locator(f"[data-ruling={ruling}]").dispatch_event("click")
        reader.read(ruling)
        page.reload()
        phone.with_prices()
    page.context.set_offline(True)
    tap(3, 4, 3, 3, 6, 7)
    expect(page.locator("#ending")).to_be_visible()
    reader.read("the end, with no server")
    page.context.set_offline(False)
    eventually(lambda: match.read()["score"]["status"] == "won")
    expect(page.locator(".result")).to_be_visible()
    reader.read("the end")
    reader.assert_all_well_in(set())

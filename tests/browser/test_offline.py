"""The network goes away, and nothing is lost."""

import shutil
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.phones import said
from tests.servers import ROOT, Server, eventually

TWO_HANDS = (4, 3, 3, 2, 8, 5, 1, 2, 3, 4, 4, 9)
AS_STORED = [([4, 3, 3, 2], [8, 5, "p", "p"]), ([4, 1, 2, 3], ["p", 4, 9, "p"])]


def cut_off(phone):
    """Pages still load, but no entry gets through."""
    phone.page.context.route("**/entries", lambda route: route.abort())


def withhold_prices(phone):
    """Waiting hands then stay in a list of their own, instead of joining the sheet."""
    phone.page.context.route("**/prices/**", lambda route: route.abort())


def test_whole_hands_wait_while_the_server_is_gone(own_server, new_phone):
    match = own_server.new_match(first_dealer=3)
    phone = new_phone(at=own_server)
    withhold_prices(phone)
    phone.join(match.scorer_path)
    own_server.kill()
    expect(phone.status).to_have_text("Saved, offline")
    phone.keys(*TWO_HANDS, 7)
    phone.undo()
    expect(phone.status).to_have_text("14 waiting")
    expect(phone.page.locator("#waiting")).to_contain_text("Totals not yet updated")
    expect(phone.page.locator("#waiting")).to_contain_text(
        "Hand 1: bid Ann 4, Bob 3, Cat 3, Dan 2; took Ann & Cat 8"
    )
    phone.reckons(0, 0)
    own_server.start()
    phone.saved().shows(134, 90)
    assert said(match) == AS_STORED


def test_waiting_entries_survive_a_reload_and_a_closed_tab(scoring, phone, new_phone):
    match = scoring()
    cut_off(phone)
    phone.keys(*TWO_HANDS[:7])
    phone.page.reload()
    phone.keys(*TWO_HANDS[7:])
    again = new_phone(beside=phone)
    phone.page.close()
    assert said(match) == []
    again.page.context.unroute("**/entries")
    again.open(match.path).saved()
    assert said(match) == AS_STORED


def test_a_waiting_hand_can_be_corrected(scoring, phone):
    withhold_prices(phone)
    match = scoring()
    cut_off(phone)
    phone.keys(*TWO_HANDS[:6])
    phone.press("Hand 1: bid")
    phone.seat("Ann")
    phone.keys(5)
    phone.page.context.unroute("**/entries")
    phone.saved()
    assert said(match) == [([5, 3, 3, 2], [8, 5, "p", "p"])]


def test_two_tabs_neither_double_nor_lose_entries(scoring, phone, new_phone):
    match = scoring()
    other = new_phone(beside=phone).open(match.path).saved()
    cut_off(phone)
    phone.keys(*TWO_HANDS[:6])
    expect(other.status).to_have_text("6 waiting")
    other.keys(*TWO_HANDS[6:])
    expect(phone.status).to_have_text("12 waiting")
    phone.page.context.unroute("**/entries")
    for tab in (phone, other):
        tab.saved().shows(134, 90)
    assert said(match) == AS_STORED
    assert match.read()["score"]["version"] == 13


def test_failures_and_sign_in_pages_are_retried(scoring, phone):
    match = scoring()
    replies = [(503, '{"error": "Not now."}'), (429, '{"error": "Slow."}'), (200, "<h1>Hotel Wi-Fi</h1>")]

    def answer(route):
        if not replies:
            return route.continue_()
        status, body = replies.pop()
        return route.fulfill(status=status, body=body)

    phone.page.route("**/entries", answer)
    phone.keys(4)
    phone.saved()
    assert not replies
    assert said(match)[0][0] == [4, None, None, None]


def test_the_keypad_says_why_the_server_puts_its_entries_off(scoring, phone):
    scoring()
    notes = phone.page.locator(".notes")
    phone.page.route("**/entries", lambda route: route.fulfill(status=429, json={"error": "Try tomorrow."}))
    phone.keys(4)
    expect(notes).to_contain_text("Try tomorrow.")
    phone.page.unroute("**/entries")
    phone.saved()
    expect(notes).not_to_contain_text("Try tomorrow.")


def test_entries_stored_by_the_first_release_are_still_sent(scoring, phone):
    match = scoring()
    phone.page.evaluate(
        """(stored) => {
          const { id } = JSON.parse(document.querySelector("#board script").textContent);
          for (const [key, value] of Object.entries(JSON.parse(stored))) {
            localStorage.setItem(key.replace("MATCH", id), JSON.stringify(value));
          }
        }""",
        (ROOT / "tests/fixtures/release-1/unsent-entries.json").read_text(),
    )
    phone.page.reload()
    phone.saved()
    assert said(match) == [([4, 5, None, None], [None] * 4)]


def test_blocked_storage_gets_a_message_and_scoring_still_works(server, phone):
    phone.page.add_init_script(
        'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("Denied"); } })'
    )
    phone.join(server.new_match(first_dealer=3).scorer_path)
    expect(phone.page.get_by_role("alert")).to_contain_text("This browser blocks storage")
    phone.keys(*TWO_HANDS)
    phone.shows(134, 90)


def test_blocked_cookies_get_a_message(phone):
    phone.open("/").page.context.clear_cookies()
    phone.press("Start the match")
    expect(phone.page.locator("main")).to_contain_text("This browser is blocking cookies")


class Installed(Server):
    """Runs from a copy of the code, which the test can then upgrade."""

    def __init__(self, folder):
        super().__init__(folder)
        self.code = folder / "code"
        for name in ("scorekeeper", "templates", "static"):
            shutil.copytree(ROOT / name, self.code / name)
        shutil.copy(ROOT / "manage.py", self.code)

    def command(self):
        return [sys.executable, str(self.code / "manage.py"), *super().command()[2:]]


@contextmanager
def old_worker_kept_busy(page):
    """Under a debugger, Chromium hands over with a request on its way to the old worker, and loses it."""
    [worker] = page.context.service_workers
    hold = "(event) => event.waitUntil(new Promise((resolve) => (self.release = resolve)))"
    worker.evaluate(f"addEventListener('message', {hold}, {{ once: true }})")
    page.evaluate("navigator.serviceWorker.controller.postMessage(location.pathname)")
    eventually(lambda: worker.evaluate("'release' in self"))
    yield
    worker.evaluate("void setTimeout(release)")


def let_the_old_worker_rest(page, old_cache):
    """Chromium hands over when the old worker stops, and under a debugger never stops an idle one."""
    registration = "navigator.serviceWorker.getRegistration()"
    eventually(lambda: page.evaluate("caches.keys()") != [old_cache])
    eventually(lambda: page.evaluate(f"{registration}.then((found) => !found.installing)"))
    deadline = time.monotonic() + 5
    while page.evaluate(f"{registration}.then((found) => Boolean(found.waiting))"):
        if time.monotonic() > deadline:
            debugger = page.context.new_cdp_session(page)
            debugger.send("ServiceWorker.enable")
            debugger.send("ServiceWorker.stopAllWorkers")
            return
        page.wait_for_timeout(50)


def test_the_service_worker_opens_a_match_offline_and_never_serves_stale_code(new_phone, tmp_path):
    with Installed(tmp_path) as server:
        match = server.new_match(first_dealer=3)
        # Browsers trust the loopback address as they do https.
        phone = new_phone(at=server, host="127.0.0.1").join(match.scorer_path)
        [old_cache] = phone.with_offline_copy().page.evaluate("caches.keys()")
        phone.keys(*TWO_HANDS[:6])
        phone.saved()

        server.kill()
        phone.open("/").press("Keep scoring")
        phone.shows(71, 50)
        phone.keys(*TWO_HANDS[6:])
        phone.page.reload()
        expect(phone.status).to_have_text("6 waiting")

        with (server.code / "static/bundles/score.js").open("a") as script:
            script.write('document.body.dataset.release = "new";')
        with old_worker_kept_busy(phone.page):
            server.start()
            expect(phone.page.locator("body")).to_have_attribute("data-release", "new")
            phone.saved().shows(134, 90)
        assert said(match) == AS_STORED

        let_the_old_worker_rest(phone.page, old_cache)
        only_the_new = "caches.keys().then((names) => names.length === 1 && caches.match(location.href))"
        is_new = f"{only_the_new}.then((page) => page && page.text()).then((text) => text?.includes?.('134'))"
        eventually(lambda: phone.page.evaluate(is_new))
        server.kill()
        phone.page.reload()
        expect(phone.page.locator("body")).to_have_attribute("data-release", "new")


def test_a_page_that_only_the_outgoing_worker_kept_is_kept_by_the_new_one(server, new_phone):
    match, phone = server.new_match(), new_phone(host="127.0.0.1")
    page = phone.join(match.scorer_path).with_offline_copy().page
    [current] = page.evaluate("caches.keys()")
    page.evaluate("(name) => caches.open(name).then((cache) => cache.delete(location.href))", current)
    page.evaluate("caches.open('outgoing').then((cache) => cache.add(location.href))")

    with phone.past_the_worker():
        page.reload()
        phone.with_offline_copy(current)

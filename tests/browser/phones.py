"""A person with a phone."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.servers import eventually

# On localhost, browsers offer features that a phone on the Wi-Fi does not get, which would hide faults.
HOST = "card-table.test"
SMALL_PHONE = {"width": 360, "height": 640}
LARGE_PHONE = {"width": 430, "height": 932}
TELEVISION = {"width": 1920, "height": 1080}
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    # Each new phone would otherwise start more processes, for an address bar and for each site.
    "--disable-site-isolation-trials",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # That flag replaces Playwright's own, so these repeat what matters here of its list.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,LensOverlay,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,DestroyProfileOnBrowserClose,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect",
]
# Playwright turns this cache off. Every real browser has it, and Back then restores a page as it was left.
UNWANTED_FLAGS = ["--disable-back-forward-cache"]
NO_FAULT = (
    "Failed to load resource",  # Tests refuse and drop requests on purpose.
    # htmx logs both when a newer request replaces one. A request that fails has a line of its own.
    *("htmx:afterRequest", "htmx:sendAbort"),
)

expect.set_options(timeout=15_000)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Phone:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.taps = 0
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        self.keypad = page.get_by_role("group", name="Keypad")
        self.question, self.hint, self.status = (
            page.locator(f"#{name}") for name in ("question", "hint", "status")
        )
        self.totals = page.locator(".total")

    def _note(self, message):
        if message.type == "error" and not message.text.startswith(NO_FAULT):
            self.errors.append(message.text)

    @property
    def match_id(self):
        return re.search(r"/m/(\w+)/", self.page.url)[1]

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    def join(self, path):
        self.open(path).page.get_by_role("button").click()
        expect(self.status).to_contain_text("Saved")
        self.taps = 0
        return self

    def back(self):
        """Playwright's own waits for a load, which a page from the back/forward cache never has."""
        self.page.go_back(wait_until="commit")
        return self

    def tap(self, locator):
        self.taps += 1
        locator.click()

    def double_tap(self, locator):
        """As a thumb does it: the second lands on the same spot, whatever is there by then."""
        expect(locator).to_be_enabled()
        locator.hover()  # A trial click would reach the page's guard, which would take it for a first tap.
        box = locator.bounding_box()
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def ready(self):
        """A screen that has just changed takes no tap."""
        expect(self.page.locator("body")).not_to_contain_class("is-held")
        return self

    def press(self, name):
        self.tap(
            self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first
        )

    def submit(self, name):
        """Waits for the next page, since a form may first ask whether the server is there."""
        with self.page.expect_navigation():
            self.press(name)

    def keys(self, *names):
        for name in names:
            self.tap(self.keypad.get_by_role("button", name=str(name), exact=True))

    def seat(self, name):
        self.tap(self.page.get_by_role("group", name="Seats").get_by_role("button", name=name))

    def hand(self, number):
        row = self.page.locator(
            ".sheet tr", has=self.page.get_by_role("link", name=re.compile(rf"^Hand {number}\b"))
        )
        self.tap(row.locator("td").first)

    def undo(self):
        self.press(re.compile("^Undo"))

    def menu(self, *names):
        """An entry, or a task and then one of its entries."""
        self.tap(self.page.locator(".menu > summary"))
        for name in names:
            entries = self.page.get_by_role("navigation", name="Menu").locator("a, summary, button")
            self.tap(entries.filter(has_text=name, visible=True).first)

    def redrawn(self, change):
        """Do something that makes the server redraw the set-up screen, and wait for it."""
        old = self.page.locator("#choices").element_handle()
        change()
        old.wait_for_element_state("hidden")

    def set_up(self, names, game=None, preset=None, target=None):
        page = self.page
        if game:
            self.redrawn(lambda: self.tap(page.locator(f"#game-{game}")))
        if preset:
            self.tap(page.locator("#presets summary"))
            self.redrawn(lambda: self.tap(page.locator(f"#preset-{preset}")))
        if page.locator(".seat").count() != len(names):
            self.redrawn(lambda: page.get_by_label("Players", exact=True).select_option(str(len(names))))
        for seat, name in enumerate(names):
            page.locator(f"#id_name_{seat}").fill(name)
        page.get_by_label("First dealer").select_option(str(len(names) - 1))
        if target:
            page.get_by_label("Play to", exact=True).fill(str(target))

    def start(self, names, **choices):
        self.open("/").set_up(names, **choices)
        self.press("Start the match")
        return self.saved()

    def with_prices(self):
        """They come a moment after the keypad."""
        expect(self.page.locator("body")).to_contain_class("is-reckoned")
        return self

    def with_offline_copy(self, cache=None):
        is_kept = "(where) => caches.match(location.href, where).then(Boolean)"
        eventually(lambda: self.page.evaluate(is_kept, {"cacheName": cache} if cache else {}))
        return self

    @contextmanager
    def past_the_worker(self):
        """The service worker sees none of the requests made meanwhile."""
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.send("Network.setBypassServiceWorker", {"bypass": True})
        yield
        network.send("Network.setBypassServiceWorker", {"bypass": False})

    def saved(self):
        expect(self.status).to_have_text("Saved")
        return self

    def shows(self, *totals):
        """As the server has scored them."""
        self.reckons(*totals)
        expect(self.status).not_to_have_text(re.compile("Saving|waiting|On this phone"))
        self.reckons(*totals)

    def reckons(self, *totals):
        expect(self.totals).to_have_text([str(total).replace("-", "−") for total in totals])


def said(match):
    """The stored hands, as (bids, tricks), with "partner" shortened to "p"."""
    return [
        tuple(["p" if cell == "partner" else cell for cell in hand[field]] for field in ("bids", "tricks"))
        for hand in match.read()["hands"]
    ]


# Ann & Cat make 7 with a bag, for 71; Bob & Dan make 5, for 50.
A_HAND = {"bids": [4, 3, 3, 2], "tricks": [8, 5, "partner", "partner"]}


def download(phone, name, folder):
    with phone.page.expect_download() as waited:
        phone.press(name)
    waited.value.save_as(path := folder / waited.value.suggested_filename)
    return path

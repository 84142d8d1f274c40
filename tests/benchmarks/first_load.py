"""How long a phone with an empty cache waits for the keypad, on a bad connection."""

import asyncio
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig import ENDLESS, Measured, ratio, sample_hands
from tests.browser.phones import FLAGS, HOST, SMALL_PHONE, Phone, find_chromium

LOADS = 5
BYTES_A_SECOND = 400_000 // 8
BAD_CONNECTION = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# By the page's own clock, which starts when the page is asked for.
NOTE_THE_KEYS = """new MutationObserver(() => {
  if (document.querySelector("#numbers button")) window.keysAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
ROUND_TRIP = """async () => {
  const began = performance.now();
  await fetch("/healthz");
  return performance.now() - began;
}"""


def load(browser, url, cookies):
    """Milliseconds until there are keys, and those of one bare round trip."""
    with browser.new_context(viewport=SMALL_PHONE, storage_state={"cookies": cookies}) as context:
        page = context.new_page()
        page.add_init_script(NOTE_THE_KEYS)
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", BAD_CONNECTION)
        page.goto(url)
        page.locator("#numbers button").first.wait_for()
        keys_at = page.evaluate("keysAt")
        page.goto(urljoin(url, "/healthz"))  # Where the line is idle.
        return keys_at, page.evaluate(ROUND_TRIP)


def figures(server):
    match = server.new_match(hands=sample_hands(15), rules=ENDLESS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = Phone(browser.new_page(), f"http://{HOST}:{server.port}").join(match.scorer_path).page
        loads = [load(browser, page.url, page.context.cookies()) for _ in range(LOADS)]
    keys, trip = map(median, zip(*loads, strict=True))
    return [ratio("Until the keypad, with an empty cache, against a round trip", keys, trip, "ms", at_most=6)]


async def first_load(folder):
    with Measured(folder) as server:
        return await asyncio.to_thread(figures, server)

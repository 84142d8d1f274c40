"""What the second release left on a phone must reach every later server."""

import json

from playwright.sync_api import expect

from tests.servers import eventually
from tests.test_release_1 import with_its_database
from tests.test_release_2 import FIXTURES, HISTORY, KNOWN, SCORER_LINK


def test_its_unsent_entries_and_matches_arrive_whole(new_server, new_phone):
    """With no server, it had corrected a bid, begun a rematch, and begun Nines from the home page."""
    server = with_its_database(new_server(), FIXTURES)
    phone = new_phone(at=server).join(SCORER_LINK).open("/how-to-play/spades/")
    kept = json.loads((FIXTURES / "phone.json").read_text(encoding="utf-8"))
    phone.page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    phone.open("/")
    eventually(lambda: "outbox:" not in phone.page.evaluate("Object.keys(localStorage).join()"))

    before = {each["key"] for each in HISTORY["matches"]}
    matches = server.http.get(f"{KNOWN['table']}export.json").json()["matches"]
    spades, nines = sorted(
        (each for each in matches if each["key"] not in before), key=lambda each: -len(each["players"])
    )
    assert matches[0]["score"]["totals"] == [200, 51]
    assert (spades["players"], spades["score"]["totals"]) == (["Ann", "Bob", "Cat", "Zoë"], [50, 71])
    assert spades["hands"][1]["adjustments"] == [{"side": 0, "points": -30, "note": "table talk"}]
    assert (nines["players"], nines["score"]["totals"]) == (["Ann", "Bob", "Zoë"], [0, 14, 15])

    phone.open(KNOWN["table"]).press("Ann & Cat 50")
    expect(phone.question).to_have_text("One too many: whose?")

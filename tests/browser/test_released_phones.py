"""What a release left on a phone must reach every later server."""

import json

from playwright.sync_api import expect

from tests import test_release_1 as first
from tests import test_release_2 as second
from tests import test_release_3 as third
from tests.releases import in_the_api
from tests.servers import eventually


def sent_from(phone, kept, page="/"):
    phone.open("/how-to-play/spades/").page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    phone.open(page)
    eventually(lambda: "outbox:" not in phone.page.evaluate("Object.keys(localStorage).join()"))


def with_cookie(phone, secret):
    phone.page.context.add_cookies([{"name": "scorekeeper_device", "value": secret, "url": phone.origin}])
    return phone


def new_matches(server, known):
    """The one with the most players first."""
    before = {each["key"] for each in known.HISTORY["matches"]}
    matches = server.http.get(f"{known.KNOWN['table']}export.json").json()["matches"]
    new = (each for each in matches if each["key"] not in before)
    return sorted(new, key=lambda each: -len(each["players"]))


def test_release_1s_entries_join_the_hand_in_play(upgraded, new_phone):
    server, match = upgraded(first.RELEASE), first.KNOWN["match"]
    kept = {
        slot.replace("MATCH", first.HANDLE): json.dumps(entry).replace('"h1"', '"h3"')
        for slot, entry in first.RELEASE.read("unsent-entries").items()
    }
    sent_from(with_cookie(new_phone(at=server), first.KNOWN["device"]), kept, match)
    assert server.http.get(in_the_api(match)).json()["hands"][2]["bids"] == [4, 5, None, 5]


def test_release_2s_entries_and_matches_arrive_whole(upgraded, new_phone):
    """With no server, it had corrected a bid, begun a rematch, and begun Nines from the home page."""
    server, table = upgraded(second.RELEASE), second.KNOWN["table"]
    sent_from(phone := new_phone(at=server).join(second.SCORER_LINK), second.RELEASE.read("phone"))
    spades, nines = new_matches(server, second)
    assert server.http.get(f"{table}export.json").json()["matches"][0]["score"]["totals"] == [200, 51]
    assert (spades["players"], spades["score"]["totals"]) == (["Ann", "Bob", "Cat", "Zoë"], [50, 71])
    assert spades["hands"][1]["adjustments"] == [{"side": 0, "points": -30, "note": "table talk"}]
    assert (nines["players"], nines["score"]["totals"]) == (["Ann", "Bob", "Zoë"], [0, 14, 15])

    phone.open(table).press("Ann & Cat 50")
    expect(phone.question).to_have_text("One too many: whose?")


def test_release_3s_entries_and_matches_arrive_whole(upgraded, new_phone):
    """With no server, it had finished a match, begun a rematch, and begun Wizard from the home page."""
    server, known = upgraded(third.RELEASE), third.KNOWN
    sent_from(phone := with_cookie(new_phone(at=server), known["phone_device"]), third.RELEASE.read("phone"))
    finished = server.http.get(in_the_api(known["in_play"])).json()["score"]
    assert (finished["totals"], finished["status"]) == ([71, 50], "won")
    spades, wizard = new_matches(server, third)
    assert [hand["bids"] for hand in spades["hands"]] == [[2, 4, 3, 3]]
    assert (wizard["players"], wizard["score"]["totals"]) == (["Ann", "Bob", "Zoë"], [20, 30, -10])

    phone.open(known["table"]).press("Ann & Cat 0")
    expect(phone.question).to_have_text("One too many: whose?")

"""axe-core on every screen and state, in both themes."""

from playwright.sync_api import expect

from tests.browser.phones import A_HAND, TELEVISION

NIL_HAND = {"bids": ["nil", 6, 5, 4], "tricks": [0, 7, 6, "partner"]}
NINES_HAND = {"bids": [1] * 9 + ["nil"], "tricks": [1] * 9 + [0]}


def test_the_keypad_in_each_state(server, phone, audit):
    match = server.new_match(first_dealer=3, rules={"min_bid": 4, "target": 300, "blind_min": 6})
    audit(phone.join(match.owner_path), "empty")
    for number, hand in enumerate([A_HAND, NIL_HAND], 1):
        match.put(number, hand)
    phone.shows(222, -50)
    phone.keys(1)
    phone.press("Blind")
    audit(phone, "choices")
    phone.keys("Cancel", 3)
    audit(phone, "forbidden keys")
    phone.keys(7, 3, 8)
    audit(phone, "last count")
    phone.keys(6)
    audit(phone, "miscount")
    phone.keys(5)
    expect(phone.page.get_by_role("button", name="Rematch")).to_be_visible()
    expect(phone.page.locator("#ending")).not_to_have_attribute("inert", "")
    audit(phone, "finished")
    phone.hand(1)
    expect(phone.page.locator(".arithmetic")).to_be_visible()
    audit(phone, "past hand")
    phone.page.context.set_offline(True)
    phone.seat("Ann")
    phone.keys(1)
    expect(phone.page.locator("#waiting")).to_be_visible()
    audit(phone, "waiting")
    match.put(1, {"bids": [2, 3, 3, 2]}, was=A_HAND)
    phone.page.context.set_offline(False)
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    assert audit(phone, "disagreement") == []


def test_the_boards(server, new_phone, audit):
    match = server.new_match(game="nines", players=list("ABCDEFGHIJ"), hands=[NINES_HAND] * 2)
    phone = new_phone()
    audit(phone.open(match.path), "watching")
    audit(new_phone(TELEVISION).open(match.table_path), "television")
    phone.join(match.scorer_path).page.locator(".menu > summary").click()
    assert audit(phone, "ten players and the menu") == []


def test_every_other_page(server, phone, audit):
    match = server.new_match(rules={"target": 200}, hands=[A_HAND, NIL_HAND])
    server.new_match(match.token, rules={"target": 100}, hands=[NIL_HAND])
    nines = server.new_match(match.token, game="nines")
    audit(phone.open(match.scorer_path), "join")
    phone.join(match.owner_path)
    of_match = [
        "hands/1/",
        "hands/1/insert/",
        "hands/1/delete/",
        "changes/",
        "rules/",
        "rules/change/",
        "settings/",
        "share/",
        "export/",
        "print/",
        *("seats/", "paper/", "play-on/", "rules/keep/", "how-to-play/"),
    ]
    of_table = ["", "new/", "import/", "statistics/?game=spades", "settings/", "links/", "delete/"]
    of_table += ["rules/", "television/"]
    paths = [
        *(match.path + page for page in of_match),
        *(match.table_path + page for page in of_table),
        *(f"{nines.path}latecomer/", f"{nines.path}hands/1/"),
        *("/", "/how-to-play/spades/", "/how-to-play/nines/", "/offline/", "/no-such-page/"),
        *("/?game=nines", "/tv", "/open/", "/about/", "/rules/?game=spades&preset=tournament"),
    ]
    for path in paths:
        phone.open(path).page.locator("main details").evaluate_all(
            "(all) => all.forEach((a) => a.open = true)"
        )
        audit(phone, path)
    phone.open(f"{match.table_path}statistics/?game=spades").press("Ann")
    audit(phone, "player")
    phone.press("Rename, merge")
    audit(phone, "rename")
    phone.open(f"{match.path}rules/change/").page.get_by_label("Play to", exact=True).fill("500")
    phone.submit("Preview")
    audit(phone, "preview")
    phone.open("/").page.get_by_label("Play to", exact=True).fill("lots")
    phone.press("Start the match")
    expect(phone.page.get_by_role("alert")).to_be_visible()
    assert audit(phone, "set-up with an error") == []


def test_the_end_does_not_animate_for_those_who_ask_for_less_motion(server, new_phone):
    match = server.new_match(rules={"target": 50})
    viewers = [new_phone(reduced_motion=wish).open(match.path) for wish in ("no-preference", "reduce")]
    match.put(1, A_HAND)
    for viewer, animation in zip(viewers, ("arrive", "none"), strict=True):
        expect(viewer.page.locator(".result")).to_have_css("animation-name", animation)

import pytest

from scorekeeper.play import remembered
from scorekeeper.play.devices import COOKIE
from scorekeeper.server import addresses
from scorekeeper.tables.models import Change, Grant, Player, Seat, StoredMatch, Table
from tests.play.phones import Phone, Played, cells, everything, path_of
from tests.play.routes import MATCH_ROUTES, ROUTES, TABLE_ROUTES, paths
from tests.tables.scorers import MADE, written

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def shown_link(page, which):
    return page.root.all("input", id=f"{which}-link")[0].attrs["value"]


def test_the_scorer_link_grants_nothing_until_its_one_button_is_pressed(match, scorer, phone):
    page = phone.get(path_of(shown_link(scorer.get(match.path).follow("Share"), "scorer")))
    assert [button.text for button in page.root.all("button")] == ["Keep score on this device"]
    assert (Grant.objects.count(), "You are watching" in phone.get(match.path).text) == (1, True)
    match.another()
    match.put(1, written("4 . . ."))
    page = page.press("Keep score on this device")
    assert (page.path, page.values["bids_0"]) == (match.path, "4")


def test_the_scorer_link_neither_makes_nor_unmakes_an_owner(match, scorer):
    match.owner().join(f"/join/{match.table.scorer_token}")
    assert [grant.is_owner for grant in Grant.objects.order_by("pk")] == [False, True]


@pytest.mark.parametrize(
    ("which", "names"),
    [("group", TABLE_ROUTES), ("scorer", ["join"]), ("owner", ["own"]), ("match’s", MATCH_ROUTES)],
)
def test_a_replaced_link_stops_at_once(match, phone, which, names):
    owner, old = match.owner(), paths(match)
    assert phone.get(match.path).status == 200
    page = owner.get(f"{match.path}share/" if names is MATCH_ROUTES else old["links"])
    page = page.press(f"Replace the {which} link")
    holder = owner if which in ("scorer", "owner") else phone  # A scorer is led to a page's new link.
    assert {holder.get(old[name]).status for name in names if ROUTES[name][0] is not None} == {404}
    assert phone.get(path_of(shown_link(page, which.removesuffix("’s")))).status == 200


def test_replacing_the_scorer_link_stops_its_token_and_keeps_todays_scorers(match, scorer):
    token = match.table.scorer_token
    match.owner().get(f"{match.table_path}links/").press("Replace the scorer link")
    assert match.put(1, written(MADE), token=token).status_code == 403
    assert scorer.get(match.path).press("Save the hand", **cells(MADE)).status == 200


def test_a_withdrawn_device_cannot_save_the_page_that_it_has_open(match):
    form = match.scorer(HTTP_USER_AGENT=IPHONE).get(match.path)
    links = match.owner().get(f"{match.table_path}links/")
    assert "iPhone · Safari" in links.text
    asked = links.follow("Withdraw")
    assert ("Withdraw iPhone · Safari?" in asked.text, Grant.objects.filter(is_withdrawn=True).count()) == (
        True,
        0,
    )
    assert "Withdraw" not in asked.press("Withdraw it").text
    page = form.press("Save the hand", **cells(MADE))
    assert (page.status, match.lines, "has withdrawn this device" in page.text) == (403, [], True)


def test_the_owner_is_prompted_once(match, scorer):
    owner = match.owner()
    assert "Keep the owner link" not in scorer.get(match.table_path).text
    assert match.table.owner_token in shown_link(owner.get(match.table_path).press("Show"), "owner")
    assert "Keep the owner link" not in owner.get(match.table_path).text


def test_deleting_the_table_leaves_nothing(match):
    owner = match.owner()
    owner.send(f"{match.path}rematch/")
    assert "are deleted" in owner.get(f"{match.table_path}delete/").press("Delete everything").text
    assert not any(model.objects.exists() for model in (Table, Grant, Player, StoredMatch, Seat, Change))


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_share_never_says_localhost(match, monkeypatch, host):
    monkeypatch.setattr(addresses, "lan_host", lambda: "192.168.1.20")
    page = match.scorer(HTTP_HOST=host).get(f"{match.path}share/")
    assert shown_link(page, "match") == f"http://192.168.1.20:8000{match.path}"
    assert host not in page.response.text + page.follow("link, and rights").response.text


def test_share_uses_the_public_address(match, phone, settings):
    settings.PUBLIC_URL = "https://cards.example.com"
    assert shown_link(phone.get(f"{match.path}share/"), "match") == f"https://cards.example.com{match.path}"


@pytest.mark.parametrize("is_https", [False, True])
def test_the_cookies_are_guarded_and_each_visit_renews_the_devices(settings, is_https):
    settings.HTTPS_ONLY = settings.CSRF_COOKIE_SECURE = is_https
    phone = Phone()
    first = phone.get("/")
    match = Played.on(first.press("Start the match"))
    cookies = phone.get(match.path).response.cookies
    flags = [(each["httponly"], each["samesite"], bool(each["secure"])) for each in cookies.values()]
    assert flags == [(True, "Lax", is_https)] * 2
    assert (cookies[COOKIE].value, cookies[COOKIE]["max-age"]) == (
        first.response.cookies[COOKIE].value,
        400 * 86400,
    )
    assert cookies[COOKIE].value != match.table.grants.get().device


def test_a_viewer_is_given_no_identity_and_leaves_no_row(match, phone):
    before = everything()
    assert list(phone.get(match.path).response.cookies) == [remembered.COOKIE]
    assert everything() == before

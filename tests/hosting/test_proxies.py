import json
from http.client import HTTPSConnection

import httpx
import pytest

from tests.hosting import manual
from tests.hosting.load import hand
from tests.hosting.proxies import Caddy, Nginx
from tests.live.clients import Device
from tests.live.probe import probed
from tests.servers import PLAYERS, Server, eventually

pytestmark = pytest.mark.services

PUBLIC = "https://cards.example.com"
AT_THE_PUBLIC_NAME = {"Host": "cards.example.com", "Origin": PUBLIC}
A_MATCH = {"game": "spades", "players": PLAYERS}


@pytest.fixture(scope="module", params=[Nginx, Caddy])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def behind(kind, tmp_path_factory):
    # Heartbeats would in time fill a buffer and push a held event through.
    constants = {"live.hub.HEARTBEAT_SECONDS": 3600, "server.limits.STREAMS_PER_ADDRESS": 2}
    settings = {**manual.settings_of_the_unit(), **probed(constants)}
    with Server(tmp_path_factory.mktemp("behind"), **settings) as running:
        yield running


@pytest.fixture(scope="module")
def proxy(kind, behind, tmp_path_factory):
    with kind(tmp_path_factory.mktemp("proxy"), behind) as running:
        yield running


@pytest.fixture
def phone(proxy):
    with Device(proxy.url, verify=proxy.trust, headers=AT_THE_PUBLIC_NAME) as device:
        yield device


@pytest.fixture
def watch_through(proxy, watch):
    def open_stream(path, **headers):
        connection = HTTPSConnection("127.0.0.1", proxy.port, timeout=30, context=proxy.trust)
        return watch(proxy, path, {**AT_THE_PUBLIC_NAME, **headers}, connection)

    return open_stream


def test_a_visitor_cannot_choose_the_address_that_is_counted(behind, watch_through):
    path = behind.new_match().path
    viewers = [watch_through(path, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)]
    assert viewers[-1].status == 429


@pytest.mark.parametrize("coding", ["identity", "gzip"])
def test_streams_are_not_buffered(behind, watch_through, coding):
    match = behind.new_match()
    accepted = {"Accept-Encoding": coding}
    viewer = eventually(lambda: (opened := watch_through(match.path, **accepted)).status == 200 and opened)
    assert viewer.is_gzip == (coding == "gzip")
    assert viewer.board().id == "1"
    match.put(1, hand(1))
    assert viewer.board().id == "2"


def test_cookies_are_secure_and_a_form_can_be_sent(behind, phone):
    match = behind.new_match()
    page = phone.open_form(match.scorer_path)
    cookies = page.headers.get_list("Set-Cookie")
    assert len(cookies) == 2
    assert all(flag in cookie for cookie in cookies for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert phone.submit(match.scorer_path).headers["Location"] == match.path


def test_links_carry_the_public_address(behind, phone):
    made = phone.post("/api/matches", json=A_MATCH).json()
    assert all(made[name].startswith(f"{PUBLIC}/") for name in ("url", "table_url", "scorer_url"))
    assert made["url"] in phone.get(f"/m/{made['id']}/share/").text
    assert made["owner_url"] in behind.run("links").stdout


def test_plain_http_leads_to_https(proxy):
    with Device(f"http://127.0.0.1:{proxy.plain_port}", headers=AT_THE_PUBLIC_NAME) as phone:
        assert phone.get("/import/").headers["Location"] == f"{PUBLIC}/import/"


def test_an_import_of_100_mb_passes(phone):
    file = json.dumps({"format": 1, "matches": [A_MATCH]}).encode()
    phone.open_form("/import/")
    imported = phone.submit("/import/", {"file": ("all.json", file.ljust(100_000_000))}, confirm="")
    assert imported.status_code == 302
    refused = phone.submit("/import/", {"file": ("all.json", file.ljust(102_000_000))}, confirm="")
    assert (refused.status_code, "100 MB" in refused.text) == (413, True)


def test_no_link_reaches_the_logs_even_when_the_server_is_down(behind, proxy, phone):
    match = behind.new_match()
    paths = (match.path, match.table_path, match.scorer_path, match.owner_path)
    for path in paths:
        assert phone.get(path, headers={"Referer": PUBLIC + path}).status_code == 200
        plain = f"http://127.0.0.1:{proxy.plain_port}{path}"
        assert (
            httpx.get(plain, headers=AT_THE_PUBLIC_NAME, trust_env=False).status_code == proxy.redirect_status
        )
    behind.kill()
    try:
        assert phone.get(match.path).status_code == 502
    finally:
        behind.start()
    eventually(lambda: proxy.logged_outage in proxy.logs)
    assert [path for path in paths if path.split("/")[2] in proxy.logs + behind.log] == []


def test_without_the_settings_a_form_says_which_one_is_missing(kind, new_server, tmp_path):
    server = new_server().start()
    path = server.new_match().scorer_path
    with kind(tmp_path, server) as proxy, Device(proxy.url, proxy.trust, headers=AT_THE_PUBLIC_NAME) as phone:
        phone.open_form(path)
        assert "SCOREKEEPER_PUBLIC_URL" in phone.submit(path).text
    assert "SCOREKEEPER_PUBLIC_URL" in server.log

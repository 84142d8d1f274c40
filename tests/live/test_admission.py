"""Who gets a stream: the host check, the caps, and whose word is taken for an address."""

import pytest

from tests.live.probe import probed
from tests.servers import Server, eventually

PER_ADDRESS = 1_000
IN_ALL = PER_ADDRESS + 2


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    settings = {
        "SCOREKEEPER_PUBLIC_URL": "https://cards.example.com",
        "SCOREKEEPER_TRUSTED_PROXIES": "127.0.0.1",
        "SCOREKEEPER_MAX_STREAMS": str(IN_ALL),
    }
    with Server(tmp_path_factory.mktemp("public"), **settings) as running:
        yield running


def forwarded_for(addresses):
    return {"X-Forwarded-For": addresses}


@pytest.mark.parametrize(
    ("host", "status"), [("cards.example.com", 200), ("other.example.com", 400), ("", 400), ("a b", 400)]
)
def test_streams_check_the_host_as_pages_do(public, watch, host, status):
    match = public.new_match()
    assert watch(public, match.path, {"Host": host}).status == status
    assert public.http.get(match.path, headers={"Host": host}).status_code == status


def test_streams_are_capped_for_each_address_and_in_all(public, watch):
    match = public.new_match()

    def viewer_at(addresses):
        return watch(public, match.path, forwarded_for(addresses))

    crowd = [viewer_at("192.0.2.1") for _ in range(PER_ADDRESS)]
    assert {viewer.status for viewer in crowd} == {200}
    assert viewer_at("192.0.2.1").status == 429
    # Only the last address is the proxy's own word.
    assert viewer_at("192.0.2.7, 192.0.2.1").status == 429
    assert [viewer_at("192.0.2.2").status for _ in range(2)] == [200, 200]
    refused = viewer_at("192.0.2.3")
    assert (refused.status, refused.response.headers["Retry-After"]) == (503, "2")
    assert match.put(1, {"bids": [4, None, None, None]}).status_code == 200
    crowd[0].close()
    eventually(lambda: viewer_at("192.0.2.1").status == 200)


def test_guessing_links_by_stream_is_limited_and_right_ones_still_open(public, watch):
    match, guesser = public.new_match(), forwarded_for("192.0.2.9")
    # A dead link that is tried again is no new guess.
    links = [0, 0, *range(1_001)]
    statuses = [public.http.get(f"/m/guess{n}/live", headers=guesser).status_code for n in links]
    assert statuses == [404] * 1_002 + [429]
    assert public.http.get("/m/wrong/", headers=guesser).status_code == 429
    assert watch(public, match.path, guesser).status == 200
    assert public.http.get(match.path, headers=guesser).status_code == 200
    assert watch(public, "/m/wrong/", forwarded_for("192.0.2.10")).status == 404


@pytest.mark.parametrize("proxies", ["", "192.0.2.0/24"])
def test_forwarded_headers_from_anyone_else_count_for_nothing(new_server, watch, proxies):
    settings = probed({"server.limits.STREAMS_PER_ADDRESS": 1})
    server = new_server(**settings, SCOREKEEPER_TRUSTED_PROXIES=proxies).start()
    headers = {"Host": "kitchen", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "other.example.com"}
    made = server.http.post("/api/matches", json={"game": "nines", "players": list("ABC")}, headers=headers)
    assert made.json()["url"].startswith("http://kitchen/m/")
    path = f"/m/{made.json()['id']}/"
    assert [watch(server, path, forwarded_for(f"198.51.100.{n}")).status for n in (1, 2)] == [200, 429]


def test_visitors_through_a_proxy_on_loopback_have_their_own_limits_with_no_setting(new_server, watch):
    one_each = probed({"server.limits.STREAMS_PER_ADDRESS": 1})
    server = new_server(SCOREKEEPER_PUBLIC_URL="https://cards.example.com", **one_each).start()
    path = server.new_match().path
    assert [watch(server, path, forwarded_for(f"198.51.100.{n}")).status for n in (1, 2, 2)] == [
        200,
        200,
        429,
    ]

"""Requests that go wrong before any view sees them."""

import pytest


@pytest.mark.parametrize("parameter", ["charset=hex", "charset=nonsense", "a*=bad''%41"])
def test_a_content_type_with_odd_parameters_is_no_fault(server, parameter):
    assert server.http.get("/?a=b", headers={"Content-Type": f"text/plain; {parameter}"}).status_code == 200


def test_share_says_so_when_phones_cannot_reach_the_server(server):
    share = f"{server.new_match().path}share/"
    page = server.http.get(share, headers={"Host": f"localhost:{server.port}"}).text
    assert "localhost" not in page
    assert "this computer only" in page
    assert "this computer only" not in server.http.get(share, headers={"Host": "cards.test"}).text

"""A withdrawn device keeps no way in."""

import pytest

from scorekeeper.events.models import Event
from tests.events.halls import Hall
from tests.play.phones import Phone, call, created, path_of


def withdrawal(owner, match):
    """Of the device that joined last."""
    grant = match.table.grants.filter(is_withdrawn=False).latest("pk")
    return owner.get(f"{match.table_path}devices/{grant.pk}/withdraw/")


@pytest.mark.parametrize("was_owner", [False, True])
def test_the_links_that_it_has_seen_stop_working_and_other_scorers_go_on(match, was_owner):
    owner, other, before = match.owner(), match.scorer(), match.table
    leaver = match.owner() if was_owner else match.scorer()
    page = withdrawal(owner, match)
    assert ("The scorer link" in page.text, "The owner link" in page.text) == (True, was_owner)
    page.press("Withdraw it")
    assert leaver.send(f"/join/{before.scorer_token}").status_code == 404
    assert match.put(1, {"bids": [4, None, None, None]}, token=before.scorer_token).status_code == 403
    assert (match.table.owner_token != before.owner_token) == was_owner
    assert other.send(f"{match.path}end/", {"ended": "called"}).status_code == 302


def test_a_second_tap_does_not_replace_the_new_link(match):
    owner, _ = match.owner(), match.scorer()
    page = withdrawal(owner, match)
    page.press("Withdraw it")
    token = match.table.scorer_token
    assert (page.press("Withdraw it").status, match.table.scorer_token) == (200, token)


def test_it_stops_running_its_events_which_pass_to_the_owner(match):
    owner, leaver = match.owner(), match.scorer()
    hall, untouched = (Hall(token=match.table.scorer_token).draw() for _ in range(2))
    leaver.join(f"/organise/{hall.token}")
    owner.join(f"/organise/{untouched.token}")
    helper = Phone().join(f"/organise/{hall.token}")
    card, played = hall.read()["cards"][0], hall.drawn()[0]["id"]
    leaver.join(path_of(card["url"])).join(untouched.card().get_absolute_url())

    page = withdrawal(owner, match)
    assert page.text.count("The organiser’s link and the table cards of Block party") == 1
    page.press("Withdraw it")
    assert [each.get(hall.desk).status for each in (leaver, helper, owner)] == [403, 200, 200]
    for scanned in (hall, untouched):
        assert leaver.send(f"{scanned.match().path}end/", {"ended": "called"}).status_code == 403
    assert [leaver.send(link).status_code for link in (f"/organise/{hall.token}", path_of(card["url"]))] == [
        404
    ] * 2
    assert call("PUT", f"/api/matches/{played}/result", {"winner": 0}, hall.token).status_code == 403
    assert Event.objects.get(link=untouched.id).organiser_token == untouched.token


def test_it_stops_running_an_event_that_it_made_with_the_token(match):
    owner = match.owner()
    earlier = Hall(token=match.table.scorer_token)
    match.scorer()
    hall = Hall(token=match.table.scorer_token).draw()
    card, played = hall.read()["cards"][0], hall.drawn()[0]["id"]

    page = withdrawal(owner, match)
    assert page.text.count("Block party, which it could have made with that token") == 1
    page.press("Withdraw it")
    assert call("PUT", f"/api/matches/{played}/result", {"winner": 0}, hall.token).status_code == 403
    assert Phone().send(path_of(card["url"])).status_code == 404
    assert owner.get(hall.desk).status == 200
    assert Event.objects.get(link=earlier.id).organiser_token == earlier.token


def test_a_phones_own_id_does_not_fetch_a_strangers_match(match):
    said = {"game": "spades", "players": ["W", "X", "Y", "Z"]}
    theirs = call("POST", "/api/matches", said, match.table.scorer_token, key="1").json()
    ours = created().scorer().send("/scoring/", {"id": "1", "match": said}, content_type="application/json")
    assert ours.json()["url"] != path_of(theirs["url"])

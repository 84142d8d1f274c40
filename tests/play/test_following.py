"""Every screen is on the match in play."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.tables.models import StoredMatch
from tests.play.phones import Played, cells, created
from tests.tables.scorers import MADE, written

WAY_ON = "Watch the next match"


@pytest.fixture
def match():
    return created(MADE, rules={"target": 70})


def rematch(scorer, match):
    return Played.on(scorer.get(match.path).press("Rematch"))


def details(phone, match):
    return phone.client.get(f"/scoring/{match.row.handle}", HTTP_ACCEPT="application/json")


def test_a_fresh_visit_shows_the_old_result_and_a_way_to_the_latest_match(match, scorer, phone):
    second = rematch(scorer, match)
    assert (match.row.next_match_state, phone.get(match.path).follow(WAY_ON).path) == ("ready", second.path)
    second.put(1, written(MADE))
    third = Played.on(scorer.get(second.path).follow("New match").press("Start the match"))
    page = phone.get(match.path)
    assert ("Ann & Cat win by 10" in page.text, match.row.next_match_state) == (True, "begun")
    onward = page.follow(WAY_ON)
    assert (onward.path, match.table.link in page.response.text + onward.response.text) == (third.path, False)


def test_the_first_entry_is_heard_past_a_match_that_was_never_played(match, scorer):
    unplayed = rematch(scorer, match)
    scorer.get(unplayed.path).follow("New match").press("Start the match").press("Save the hand", bids_0=4)
    assert match.row.next_match_state == "begun"


@pytest.mark.parametrize(("hours", "leads_on"), [(11, True), (13, False)])
def test_it_leads_on_for_12_hours(phone, hours, leads_on):
    match = created(MADE, ended="called", finished_at=(timezone.now() - timedelta(hours=hours)).isoformat())
    rematch(match.scorer(), match)
    assert (WAY_ON in phone.get(match.path).text) == leads_on


@pytest.mark.parametrize(("which", "action"), [(0, "replace-link"), (1, "replace-link"), (1, "delete")])
def test_replacing_either_link_or_deleting_cuts_the_chain(match, phone, which, action):
    owner = match.owner()
    owner.send(f"{[match, rematch(owner, match)][which].path}{action}/")
    path = match.row.get_absolute_url()
    assert (WAY_ON in phone.get(path).text, phone.get(f"{path}next/").path) == (False, path)


def test_a_match_that_was_started_elsewhere_is_not_led_to(match, phone):
    other = created()
    other.scorer().get(f"{other.table_path}new/?after={match.id}").press("Start the match")
    match.another()
    assert WAY_ON not in phone.get(match.path).text


@pytest.mark.parametrize(
    ("path", "button", "typed"),
    [
        ("hands/1/", "Save the hand", {"bids_1": 2}),
        ("hands/1/", "Save the hand", {"bids_0": 5}),
        ("settings/", "Save the names", {"title": "Last week"}),
        ("end/", "Abandon it", {}),
        ("seats/", "Save the seats", {"name_0": "Eve"}),
    ],
)
def test_correcting_a_finished_match_does_not_make_it_the_current_one(match, scorer, path, button, typed):
    playing, news = match.another(), match.table.news
    scorer.get(match.path + path).press(button, **typed)
    assert (match.row.version, match.table.news > news) == (2, True)
    assert match.table.current_url() == scorer.get("/").link("Carry on") == playing.path


def test_playing_on_does(match, scorer):
    match.another()
    scorer.get(f"{match.path}play-on/").press("Play on")
    assert match.table.current_url() == match.path


def test_play_itself_is_no_news(match):
    playing, news = match.another(), match.table.news
    playing.put(1, written("4 . . ."))
    assert match.table.news == news


def test_a_scorer_is_told_of_a_newer_match_even_during_play(scorer, match):
    first = match.another()
    assert details(scorer, first).json()["newer"] is None
    second = match.another(game="nines")
    assert details(scorer, first).json()["newer"] == {"url": second.path, "title": "Nines to 50"}
    first.put(1, written("4 . . ."))
    assert details(scorer, second).json()["newer"] is None


def test_scorers_carry_on_by_a_replaced_link_and_nobody_else_does(match, scorer, phone):
    owner, withdrawn, page = match.owner(), match.scorer(), scorer.get(match.path)
    match.table.grants.filter(pk=match.table.grants.latest("pk").pk).update(is_withdrawn=True)
    owner.send(f"{match.path}replace-link/")
    owner.send(f"{match.table_path}links/table/replace/")
    assert scorer.get(f"{match.path}rules/").path == f"{match.row.get_absolute_url()}rules/"
    assert scorer.get(match.table_path).path == match.table.get_absolute_url()
    assert page.press("Rematch").path == owner.get(match.path).press("Rematch").path
    assert StoredMatch.objects.count() == 2
    for device in (phone, withdrawn, created().owner()):
        assert [device.get(path).status for path in (match.path, match.table_path)] == [404, 404]


@pytest.mark.parametrize("which", ["match’s", "group"])
def test_a_second_tap_on_replace_replaces_nothing_more(match, which):
    page = match.owner().get(f"{match.table_path}links/" if which == "group" else f"{match.path}share/")
    first, second = (page.press(f"Replace the {which} link") for _ in range(2))
    assert (second.status, second.path, page.phone.get(page.path).path) == (200, first.path, first.path)


def test_a_device_is_named_on_joining_by_itself_or_by_the_owner(match, phone):
    owner = match.owner()
    phone.get(f"/join/{match.table.scorer_token}").press("Keep score", label="Bob’s phone")
    phone.get(f"{match.path}hands/1/").press("Save the hand", **cells("5 3 3 3 / 4 3 3 3"))
    asked = owner.get(f"{match.table_path}links/").follow("Withdraw")
    assert ("Withdraw Bob’s phone?" in asked.text, "Ann bid 5, not 4" in asked.text) == (True, True)
    own, other = (f"{match.table_path}devices/{each.pk}/" for each in match.table.grants.order_by("-pk"))
    assert "Rob’s" in phone.get(own).press("Save the name", label="Rob’s").text
    assert "Cat’s" in owner.get(own).press("Save the name", label="Cat’s").text
    assert phone.send(other, {"label": "Mine now"}).status_code == 403
    asked.press("Withdraw it")
    assert (details(phone, match).status_code, details(owner, match).status_code) == (403, 200)


def test_nor_does_putting_it_right_with_undo():
    match = created("4 3 3 3", rules={"target": 70})
    page = match.scorer().get(match.path).press("Save the hand", **cells(MADE))
    playing = Played.on(page.press("Rematch"))
    page.press("Undo the change").press("Save the hand", **cells("4 3 3 3 / 5 3 3 2"))
    assert (match.row.status, match.table.current_url()) == ("won", playing.path)


def test_playing_on_after_a_rematch_that_never_began_leads_nowhere(match, scorer, phone):
    rematch(scorer, match)
    scorer.get(f"{match.path}play-on/").press("Play on")
    assert WAY_ON not in phone.get(match.path).text

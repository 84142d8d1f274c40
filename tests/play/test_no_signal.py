"""Price lists, and matches that arrive after they were played."""

from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given

from scorekeeper.play.boards.price_lists import price_list
from scorekeeper.tables.models import StoredMatch
from tests.play.phones import Phone, Played, created
from tests.strategies import rules, seeded
from tests.tables.scorers import MADE, match_of, written

HOUR = 3600


def begun(phone, **body):
    response = phone.send("/scoring/", {"match": match_of(), **body}, content_type="application/json")
    return Played(response.json()["url"].split("/")[2])


@seeded(30)
@given(rules())
def test_a_lists_address_gives_that_list_for_good(chosen):
    response = Phone().client.get(price_list(chosen).url)
    assert (response.text, "immutable" in response["Cache-Control"]) == (price_list(chosen).text, True)


def test_a_match_arrives_once_and_is_dated_when_it_was_played(match, scorer):
    late, again = (
        begun(scorer, id="a", waited=3 * HOUR, match=match_of(rules={"target": 70})) for _ in range(2)
    )
    scorer.tap(late, id="b", was={"key": "h1"}, hand=written(MADE, key="h1"), waited=2 * HOUR)
    ago = [
        round((timezone.now() - each) / timedelta(hours=1), 1)
        for each in (late.match.started_at, late.match.finished_at)
    ]
    assert (again.path, late.table, ago) == (late.path, match.table, [3, 2])


def test_new_names_make_a_new_table(match, scorer):
    late = begun(scorer, id="a", zone="Europe/Oslo", match=match_of(players=list("WXYZ")))
    assert (late.table != match.table, late.table.time_zone) == (True, "Europe/Oslo")


@pytest.mark.parametrize(
    ("second", "is_same"),
    [
        ({"first": {"bids": [4, 3, None, None]}}, True),
        ({"first": {"bids": [5, 3, 3, 3]}}, True),
        ({"waited": 13 * HOUR}, False),
        ({"match": match_of(players=["Ann", "Cat", "Bob", "Dan"])}, False),
    ],
    ids=["the same bids", "other bids", "another evening", "other seats"],
)
def test_two_phones_rematches_are_one_if_they_have_the_same_seats(match, scorer, second, is_same):
    first = begun(scorer, id="a", after=match.row.handle)
    first.put(1, written(MADE))
    assert (begun(match.scorer(), id="b", after=match.row.handle, **second).path == first.path) == is_same
    assert begun(scorer, id="a", after=match.row.handle, first={"bids": [1, 1, 1, 1]}).path == first.path


def test_only_a_scorer_can_add_a_rematch(match):
    body = {"id": "a", "match": match_of(), "after": match.row.handle}
    assert created().scorer().send("/scoring/", body, content_type="application/json").status_code == 403
    assert StoredMatch.objects.count() == 2


@pytest.mark.parametrize(
    ("first", "waited", "is_same"),
    [
        (written("4 3 3 2 / 4 3 3 3"), 60, True),
        (written(MADE), 0, False),
        (written("4 3 3 3"), 60, False),
        (written("5 2 3 3 / 4 3 3 3"), 60, False),
    ],
    ids=["scored on both", "begun after its end", "only bid", "another hand"],
)
def test_a_finished_rematch_is_joined_only_by_a_second_copy_of_it(match, scorer, first, waited, is_same):
    after = {"after": match.row.handle, "match": match_of(rules={"target": 70})}
    finished = begun(scorer, id="a", **after)
    finished.put(1, written(MADE))
    second = begun(match.scorer(), id="b", first=first, waited=waited, **after)
    assert (second.path == finished.path) == is_same


def test_a_rematch_that_was_finished_long_before_is_not_joined_however_late_it_came(match, scorer):
    after = {"after": match.row.handle, "match": match_of(rules={"target": 70})}
    finished = begun(scorer, id="a", waited=3 * HOUR, **after)
    scorer.tap(finished, id="b", was={"key": "h1"}, hand=written(MADE, key="h1"), waited=2 * HOUR)
    assert begun(match.scorer(), id="c", first=written(MADE), waited=HOUR, **after).path != finished.path


@pytest.mark.parametrize("why_not", [None, "gone back from", "long before", "played past"])
def test_an_empty_rematch_is_joined_unless_it_was_a_slip(match, scorer, why_not):
    empty = Played.on(scorer.get(match.path).press("Rematch"))
    if why_not == "long before":
        StoredMatch.objects.filter(pk=empty.stored.pk).update(played_at=timezone.now() - timedelta(hours=1))
    elif why_not == "played past":
        match.another(MADE, ended="called")
    said = {"after": match.row.handle, "first": written(MADE)}
    played = begun(scorer if why_not == "gone back from" else match.scorer(), id="a", **said)
    assert (played.path == empty.path) == (why_not is None)
    assert begun(match.scorer(), id="b", **said).path == played.path
    assert scorer.get(match.path).press("Rematch").path == played.path


def test_settling_an_earlier_match_leaves_the_board_to_the_one_in_play(match, scorer):
    playing = match.another(MADE)
    scorer.tap(match, id="a", was={"key": "h1"}, hand=written(MADE, key="h1"), waited=1)
    scorer.send(f"{match.path}end/", {"ended": "called"})
    scorer.send(f"{match.path}end/", {"ended": ""})
    assert match.table.current_match().pk == playing.stored.pk
    match.put(2, written("4 . . ."))
    assert match.table.current_match().pk == match.stored.pk
    scorer.send(f"{match.path}end/", {"ended": "called"})
    assert match.table.current_match().pk == playing.stored.pk


def test_a_rematch_takes_the_board_from_a_match_in_play_only_with_its_first_entry(match, scorer):
    playing = match.another(MADE)
    slip = Played.on(scorer.get(match.path).press("Rematch"))
    assert match.table.current_match().pk == playing.stored.pk
    assert scorer.get(slip.path).link("Join") == playing.path
    scorer.tap(slip, id="a", was={"key": "h1"}, hand=written("4 . . .", key="h1"), waited=2)
    assert match.table.current_match().pk == slip.stored.pk

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.tables.models import ExpiredMatch, Table
from scorekeeper.tables.writes import expiring
from tests.events.halls import plan
from tests.play.phones import Played, call, created, everything
from tests.tables.scorers import MADE, written

PLAYERS = ["Ann", "Bob", "Cat", "Dan"]


def wait(days):
    """For every table, as if that many days had passed."""
    for table in Table.objects.all():
        Table.objects.filter(pk=table.pk).update(opened_on=table.opened_on - timedelta(days))
    expiring.remove_unused()


def enter(phone, match, key="first"):
    return phone.tap(match, id=key, was={"key": key}, hand=written(MADE, key=key), players=PLAYERS)


def test_a_table_with_only_an_unstarted_match_goes_after_90_days_and_no_name_is_kept(match, scorer, phone):
    created(title="Ann's birthday", side_names=["Ann's lot", "Bob's lot"])
    wait(90)
    assert Table.objects.count() == 2
    wait(1)
    assert (Table.every.count(), phone.get(match.path).status) == (0, 404)
    assert not any(name in str(everything()) for name in PLAYERS)


@pytest.mark.parametrize(
    "path", ["/m/{m}/", "/m/{m}/board", "/t/{t}/", "/api/matches/{m}", "/join/{s}", "/scoring/{h}"]
)
def test_opening_it_starts_the_days_again(match, scorer, path):
    wait(60)
    row, table = match.row, match.table
    assert scorer.get(path.format(m=row.link, t=table.link, s=table.scorer_token, h=row.handle)).status == 200
    wait(60)
    assert Table.objects.exists()
    wait(31)
    assert not Table.objects.exists()


def undone_hand(match):
    enter(scorer := match.scorer(), match)
    scorer.tap(match, id="back", undo="first")
    assert match.lines == []


def result_taken_back(match):
    for method in ("PUT", "DELETE"):
        call(method, f"/api/matches/{match.id}/result", {"totals": [500, 20]}, match.table.scorer_token)
    assert "result" not in match.read()


KEEPING = {
    "one bid": lambda match: match.put(1, {"bids": [3, None, None, None]}),
    "a hand that was undone": undone_hand,
    "a result": lambda match: call(
        "PUT", f"/api/matches/{match.id}/result", {"winner": 0}, match.table.scorer_token
    ),
    "a result that was taken back": result_taken_back,
    "a second match": lambda match: match.another(),
    "an event": lambda match: call("POST", "/api/events", plan(), match.table.scorer_token),
    "a season": lambda match: match.table.seasons.create(name="Spring", first_day="2026-03-01"),
    "named rules": lambda match: match.table.rule_sets.create(
        name="Ours", game="spades", players=4, written={}
    ),
    "an import": lambda match: match.table.imports.create(state="whole"),
    "who is here": lambda match: Table.objects.update(attendees=["Eve"]),
}


@pytest.mark.parametrize("add", KEEPING.values(), ids=KEEPING)
def test_anything_more_keeps_it_for_good(match, add):
    add(match)
    wait(10_000)
    assert match.read()["players"] == PLAYERS


def test_scores_from_paper_and_an_event_with_no_match_are_kept():
    created(start={"totals": [120, 80]})
    call("POST", "/api/events", plan())
    wait(10_000)
    assert Table.objects.count() == 2


def test_entries_that_come_later_start_a_new_table_by_the_same_rules_and_link():
    match = created(rules={"target": 250}, first_dealer=2)
    owner, scorer, old = match.owner(), match.scorer(), match.row
    wait(91)
    details = scorer.client.get(f"/scoring/{old.handle}").json()
    assert (details["url"], Table.objects.count()) == (match.path, 0)
    assert [enter(each, match, key).status_code for each, key in ((scorer, "first"), (owner, "first"))] == [
        200
    ] * 2
    new = Played(match.id)
    assert (new.lines, new.row.handle, new.table.pk != old.table_id) == ([MADE], old.handle, True)
    assert (new.match.rules, new.match.first_dealer, new.match.players) == (
        old.match().rules,
        2,
        tuple(PLAYERS),
    )
    assert [each.get(f"{new.table_path}delete/").status for each in (owner, scorer)] == [200, 403]
    assert not ExpiredMatch.objects.exists()


def test_only_a_scorers_entry_starts_one(match, scorer, phone):
    withdrawn, handle = match.scorer(), match.row.handle
    match.table.grants.filter(pk=match.table.grants.latest("pk").pk).update(is_withdrawn=True)
    phone.get("/")
    wait(91)
    for device in (phone, withdrawn):
        assert (enter(device, match).status_code, device.get(f"/scoring/{handle}").status) == (404, 403)
    assert scorer.tap(match, id="back", undo="first").json() == {"undoable": []}
    assert scorer.tap(match, id="odd", was={}, hand={}, players=["Ann"]).status_code == 422
    assert not Table.objects.exists()
    assert enter(scorer, match).status_code == 200


def test_entries_are_awaited_for_as_long_as_a_cookie_lasts(match, scorer):
    wait(91)
    for days, left in ((400, 1), (401, 0)):
        ExpiredMatch.objects.update(expired_on=timezone.localdate() - timedelta(days))
        expiring.remove_unused()
        assert ExpiredMatch.objects.count() == left

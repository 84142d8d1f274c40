"""The seam between a table's write path and its events."""

import pytest
from django.urls import reverse

from scorekeeper.events.models import Fixture
from scorekeeper.tables import referee
from tests.events.halls import Hall
from tests.play.phones import CSRF_TOKEN, created
from tests.tables.scorers import MADE, written


@pytest.mark.parametrize("missing", ["its fixture", "any event"])
def test_an_events_match_with_no_referee_takes_no_write(missing, monkeypatch):
    other = created()
    match, scorer = Hall(token=other.table.scorer_token).draw().match(), other.scorer()
    if missing == "its fixture":
        Fixture.objects.all().delete()
    else:
        monkeypatch.setattr(referee, "_finders", [])
    tapped = scorer.tap(match, id="a", was=written(". . . .", key="h1"), hand=written("4 . . .", key="h1"))
    put = match.put(1, written(MADE), token=match.table.scorer_token)
    assert [each.json()["error"] for each in (tapped, put)] == [
        "This match has been taken out of its event."
    ] * 2
    assert match.lines == []


def test_a_match_that_its_card_called_is_closed_once_the_organiser_calls_it_too():
    hall = Hall().draw()
    match, phone = hall.match(), hall.scan()
    match.put(1, written(MADE), token=hall.token)
    end = reverse("end-match", args=[match.id])
    phone.post(end, {"ended": "called", "csrfmiddlewaretoken": CSRF_TOKEN})
    assert match.read()["ended"] == "called"
    hall.rule("call")
    phone.post(end, {"ended": "", "csrfmiddlewaretoken": CSRF_TOKEN})
    assert match.read()["ended"] == "called"


def test_a_leagues_result_is_the_organisers_once_they_give_the_same_totals():
    hall = Hall({"format": "league"}).draw()
    own = hall.token_of("Sharks")
    assert hall.give("Sharks", "Jets", token=own).status_code == 200
    hall.give("Sharks", "Jets")
    assert hall.give("Jets", "Sharks", token=own).status_code == 403

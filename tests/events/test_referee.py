"""The seam between a table's write path and its events."""

import pytest

from scorekeeper.events.models import Fixture
from scorekeeper.tables import referee
from tests.events.halls import Hall
from tests.play.phones import created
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

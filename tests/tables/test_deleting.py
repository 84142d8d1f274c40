from unittest.mock import Mock

import pytest
from django.apps import apps

from scorekeeper.management import loose_ends
from scorekeeper.tables.refusals import Missing
from scorekeeper.tables.writes import deleting, transactions
from tests.play.phones import Phone
from tests.tables.scorers import MADE, Scorer


def rows():
    return {model: model._base_manager.count() for model in apps.get_models()}


def test_a_deletion_that_was_cut_short_has_closed_every_link_and_is_finished(db, monkeypatch):
    Scorer().start(MADE)
    of_another_table = rows()
    ann = Scorer().start(MADE).start(MADE).start()
    ann.enter(MADE)
    table = ann.table
    with monkeypatch.context() as crash:
        crash.setattr(deleting, "in_steps", Mock(side_effect=OSError))
        with pytest.raises(OSError):  # noqa: PT011
            deleting.delete_table(table, ann.writer())
    links = [table.get_absolute_url(), ann.stored.get_absolute_url(), f"/own/{table.owner_token}"]
    assert [Phone().get(link).status for link in links] == [404] * 3
    with pytest.raises(Missing):
        ann.enter(MADE)
    monkeypatch.setattr(deleting, "AT_ONCE", 1)
    monkeypatch.setattr(transactions, "STEP_SECONDS", 0)
    loose_ends.tie_up()
    assert rows() == of_another_table

"""For the tests that use Django's own client, with no server."""

import pytest
from django.template import Template

from scorekeeper.server import limits
from tests.play.phones import Phone, created


@pytest.fixture(autouse=True)
def fresh_start(db, monkeypatch):
    for limit in vars(limits).values():
        if isinstance(limit, limits.RateLimit | limits.DailyTally):
            monkeypatch.setattr(limit, "_window_ends", 0.0)


@pytest.fixture(autouse=True)
def keep_no_contexts(monkeypatch):
    """The test client copies every template's context, which is slow. These tests read the HTML instead."""
    monkeypatch.setattr(Template, "_render", lambda template, context: template.nodelist.render(context))


@pytest.fixture
def match():
    """Spades, with no hands yet."""
    return created()


@pytest.fixture
def scorer(match):
    return match.scorer()


@pytest.fixture
def phone():
    """A device with no rights."""
    return Phone()

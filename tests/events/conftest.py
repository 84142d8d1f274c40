from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.play.fixtures import *  # noqa: F403


class Clock:
    """It stands still, but for a microsecond at each look, so that what happens later is later."""

    def __init__(self):
        self.set(datetime.now(UTC))

    def set(self, moment):
        self.now = moment

    def advance(self, **by):
        self.now += timedelta(**by)
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.advance(microseconds=1)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return clock

"""The product's settings, with tests/live/probe.py looking in."""

from scorekeeper.settings import *  # noqa: F403
from scorekeeper.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.live.probe.middleware"]
ROOT_URLCONF = "tests.live.probe_urls"

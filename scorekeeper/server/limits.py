"""How much one address may ask for. Each worker counts for itself."""

import ipaddress
import threading
import time
from collections import Counter, defaultdict

from django.conf import settings

from scorekeeper.words import Phrase, joined, phrase

MOST_BODY_BYTES = 1_000_000
MOST_IMPORT_BYTES = 100_000_000
# Room for the form around the file.
MOST_UPLOAD_BYTES: int = MOST_IMPORT_BYTES + MOST_BODY_BYTES
STREAMS_PER_ADDRESS = 1_000
WINDOW_SECONDS = 600
BYTES_IN_A_DAY = 1_000_000_000
# Apart from imports, it is also at most this share of the free disk, but never less than a hall's evening.
SHARE_OF_FREE_DISK = 0.1
BYTES_IN_AN_EVENING = 25_000_000
DAY_SECONDS = 24 * 3600


class TooMany(Exception):
    pass


class RateLimit:
    def __init__(self, most: int, complaint: Phrase) -> None:
        self.most = most
        self.message = joined([complaint, phrase("Try again in a few minutes.")], " ")
        self._lock = threading.Lock()
        self._attempts: defaultdict[str, set[object]] = defaultdict(set)
        self._window_ends = 0.0

    def count(self, address: str, attempt: str | None = None) -> None:
        """A named attempt counts once, so that a page left open on a dead link uses up nothing more."""
        if settings.RATE_LIMITS:
            counted = object() if attempt is None else hash(attempt)
            with self._lock:
                self._current()[network_of(address)].add(counted)

    def check(self, address: str) -> None:
        with self._lock:
            attempts = self._current()
            if settings.RATE_LIMITS and attempts and len(attempts.get(network_of(address), ())) >= self.most:
                raise TooMany(self.message)

    def spend(self, address: str, attempt: str | None = None) -> None:
        self.check(address)
        self.count(address, attempt)

    def _current(self) -> defaultdict[str, set[object]]:
        if (now := time.monotonic()) >= self._window_ends:
            self._attempts, self._window_ends = defaultdict(set), now + WINDOW_SECONDS
        return self._attempts


class DailyTally:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._used: Counter[str] = Counter()
        self._window_ends = 0.0

    def used_by(self, address: str) -> int:
        with self._lock:
            if (now := time.monotonic()) >= self._window_ends:
                self._used, self._window_ends = Counter(), now + DAY_SECONDS
            return self._used[network_of(address)]

    def add(self, address: str, amount: int) -> None:
        if amount:
            with self._lock:
                self._used[network_of(address)] += amount


def network_of(address: str) -> str:
    """One IPv6 household has a whole /64 to choose its addresses from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


# Each sits well above what a hall of 50 tables does in ten minutes.
CREATING = RateLimit(600, phrase("Too many new matches from this network."))
FOUNDING = RateLimit(200, phrase("Too many new events from this network."))
DRAWING = RateLimit(1_500, phrase("Too many draws from this network."))
SIGNING_UP = RateLimit(600, phrase("Too many sign-ups from this network."))
IMPORTING = RateLimit(300, phrase("Too many imports from this network."))
# For a television, or a new phone.
NEW_CODES = RateLimit(200, phrase("Too many codes from this network."))
WRONG_CODES = RateLimit(30, phrase("Too many wrong codes from this network."))
WRONG_PHRASES = RateLimit(30, phrase("Too many wrong phrases from this network."))
# Never held against a right link: a whole venue shares an address, and 100 bits cannot be guessed.
GUESSING = RateLimit(1_000, phrase("Too many wrong links from this network."))
STORING, STORING_IN_PLAY = DailyTally(), DailyTally()  # In bytes: see `allowances.py`.

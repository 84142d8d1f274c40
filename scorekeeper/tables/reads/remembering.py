"""Keeps tables' chronicles in this process's memory.

Nothing tells it of a write. Each look asks the database which ended matches differ from those remembered,
and reads only those, so it is right whichever worker wrote, and after a restore.
"""

import threading
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Max, QuerySet, Sum

from scorekeeper import jobs
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.look_ups import IDS_IN_A_QUERY
from scorekeeper.tables.models import StoredMatch, Table
from scorekeeper.tables.reads.chronicle import Chronicle
from scorekeeper.tables.reads.finished import read_finished
from scorekeeper.tables.reads.waiting import waiting_for

MOST_TABLES = 100
MOST_MATCHES = 25_000  # Over all tables. The one being looked at is kept however long it is.
RECENT = 50
MOST_READ_QUICKLY = 200

Chronicles = Mapping[str, Chronicle]  # By game.
Stamps = dict[int, tuple[int, datetime]]  # A match's version and when it changed, by its id.


class Digest(NamedTuple):
    """Every write raises a version, and one that ends or reopens a match also sets the time."""

    matches: int = 0
    versions: int | None = None
    changed_at: datetime | None = None

    @staticmethod
    def of(stamps: Stamps) -> "Digest":
        versions = sum(pk * version for pk, (version, _) in stamps.items())
        return Digest(len(stamps), versions, max(at for _, at in stamps.values())) if stamps else Digest()

    @staticmethod
    def stored(matches: QuerySet[StoredMatch]) -> "Digest":
        sums = {"matches": Count("pk"), "versions": Sum(F("pk") * F("version")), "latest": Max("changed_at")}
        return Digest(*matches.aggregate(**sums).values())


class Memory:
    """Of one table. The recent matches are compared one by one, and the older ones by their digest."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.chronicles: Chronicles = {game: Chronicle() for game in GAMES}
        self.older: Stamps = {}
        self.recent: Stamps = {}
        self.boundary, self.digest = 0, Digest()

    @property
    def size(self) -> int:
        return len(self.older) + len(self.recent)

    def catch_up(self, ended: QuerySet[StoredMatch]) -> None:
        if Digest.stored(ended.filter(pk__lte=self.boundary)) != self.digest:
            self._amend(ended, self.older | self.recent, stamps := _stamps(ended))
            self._divide(stamps)
            return
        self._amend(ended, self.recent, stamps := _stamps(ended.filter(pk__gt=self.boundary)))
        self.recent = stamps
        if len(stamps) > 2 * RECENT:
            self._divide(self.older | stamps)

    def _amend(self, ended: QuerySet[StoredMatch], old: Stamps, new: Stamps) -> None:
        """The stamps were read first, so a write in between is only read again at the next look."""
        if not (changed := {pk for pk, _ in old.items() ^ new.items()}):
            return
        if len(changed) > MOST_READ_QUICKLY:
            jobs.run_long()
        wanted = ended.filter(pk__in=changed) if len(changed) <= IDS_IN_A_QUERY else ended
        read = [each for each in read_finished(wanted) if each.pk in changed]
        self.chronicles = {
            game: chronicle.amended(changed, (each for each in read if each.game == game))
            for game, chronicle in self.chronicles.items()
        }

    def _divide(self, stamps: Stamps) -> None:
        ids = sorted(stamps)
        self.older = {pk: stamps[pk] for pk in ids[:-RECENT]}
        self.recent = {pk: stamps[pk] for pk in ids[-RECENT:]}
        self.boundary, self.digest = max(self.older, default=0), Digest.of(self.older)


_memories: dict[str, Memory] = {}  # By the table's link. The last used comes last.
_lock = threading.Lock()


def chronicles_of(table: Table) -> Chronicles:
    with _lock:
        memory = _memories.pop(table.link) if table.link in _memories else Memory()
        _memories[table.link] = memory
    with waiting_for(memory.lock):
        memory.catch_up(table.matches.exclude(status=PLAYING))
        chronicles = memory.chronicles
    _make_room()
    return chronicles


def _stamps(matches: QuerySet[StoredMatch]) -> Stamps:
    return {pk: (version, at) for pk, version, at in matches.values_list("pk", "version", "changed_at")}


def _make_room() -> None:
    with _lock:
        size = sum(each.size for each in _memories.values())
        while len(_memories) > MOST_TABLES or (size > MOST_MATCHES and len(_memories) > 1):
            size -= _memories.pop(next(iter(_memories))).size

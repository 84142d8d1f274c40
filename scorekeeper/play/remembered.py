"""What a phone has watched, and which name is its owner's. It is kept in a cookie, and gives no right.

A row for each viewer would make watching a write, and Safari clears a script's storage after a week.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.core import signing
from django.http import HttpRequest, HttpResponse

from scorekeeper.play.devices import set_lasting_cookie
from scorekeeper.tables.reads import player_lists

COOKIE = "scorekeeper_remembered"
MOST_WATCHED = {"match": 5, "table": 10, "event": 5}  # The cookie goes with every tap, so it must stay small.
MOST_NAMES = 12


@dataclass(frozen=True)
class Remembered:
    """Everything is listed latest first."""

    watched: dict[str, list[str]] = field(default_factory=dict)  # Links, by kind.
    names: dict[int, str] = field(default_factory=dict)  # By table.

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        try:
            return cls.from_json(signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE))
        except signing.BadSignature:
            return cls()

    @classmethod
    def from_json(cls, kept: list[Any]) -> Self:
        watched, names = kept
        return cls(watched, dict(names))

    def as_json(self) -> list[Any]:
        return [self.watched, list(self.names.items())]

    def links(self, kind: str) -> list[str]:
        return self.watched.get(kind, [])

    def name_at(self, table_id: int) -> str:
        """As the table spells it today. Empty if this phone has not said."""
        return player_lists.now_called(table_id, name) if (name := self.names.get(table_id)) else ""

    def watching(self, kind: str, *links: str) -> Self:
        latest = list(dict.fromkeys([*links, *self.links(kind)]))[: MOST_WATCHED[kind]]
        others = {each: links for each, links in self.watched.items() if each != kind}
        return replace(self, watched={kind: latest, **others})

    def without(self, link: str) -> Self:
        left = {kind: [each for each in links if each != link] for kind, links in self.watched.items()}
        return replace(self, watched=left)

    def named(self, table_id: int, name: str) -> Self:
        """An empty name takes the old one away."""
        others = [each for each in self.names.items() if each[0] != table_id]
        return replace(self, names=dict([(table_id, name), *others][not name : MOST_NAMES]))

    def named_only_at(self, table_ids: Collection[int]) -> Self:
        return replace(self, names={pk: name for pk, name in self.names.items() if pk in table_ids})

    def joined_by(self, other: Self) -> Self:
        joined = self
        for kind, links in other.watched.items():
            joined = joined.watching(kind, *links)
        for table_id, name in reversed(other.names.items()):
            joined = joined.named(table_id, name)
        return joined

    def kept_by(self, response: HttpResponse) -> HttpResponse:
        set_lasting_cookie(response, COOKIE, signing.dumps(self.as_json(), salt=COOKIE, compress=True))
        return response

"""What a host may know of each table: enough to judge it by, and nothing that opens it."""

import re
from typing import TypedDict

from django.conf import settings
from django.db import connection
from django.db.models import Count, Max, Q

from scorekeeper.events.models import Card, Entrant, Event, FormerFixture
from scorekeeper.management import space
from scorekeeper.tables.models import FormerLink, StoredMatch, Table, TelevisionCode

SECRET = re.compile("[a-z0-9]{16,64}")
# Each kind of row that has links, those links, and the way to its table.
LINKS = (
    (StoredMatch, ("link",), "table"),
    (Table, ("link", "scorer_token", "owner_token"), "pk"),
    (Event, ("link", "organiser_token"), "table"),
    (Card, ("token",), "event__table"),
    (Entrant, ("token",), "event__table"),
    (FormerLink, ("link",), "table"),
    (FormerFixture, ("link",), "event__table"),
    (TelevisionCode, ("secret",), "table"),
)


def matches_in_words(count: int) -> str:
    """Commands are in English alone."""
    return "1 match" if count == 1 else f"{count} matches"


def where() -> str:
    """A command that is run without the server's settings finds another installation, and must show it."""
    if connection.vendor == "sqlite":
        return str(settings.DATA_DIR)
    return f"the database {connection.settings_dict['NAME']}"


class Usage(TypedDict):
    id: int
    name: str
    matches: int
    bytes: int
    last_used: str


def of_tables(only: Table | None = None) -> list[Usage]:
    """The largest first."""
    tables = Table.every.filter(pk=only.pk) if only else Table.objects.all()
    counted = tables.annotate(
        held=Count("matches", filter=Q(matches__is_deleted=False)), changed_at=Max("matches__changed_at")
    )
    sizes = space.bytes_by_table(only)
    found = [
        Usage(
            id=table.pk,
            name=table.name,
            matches=table.held,
            bytes=sizes[table.pk],
            last_used=str(max(table.opened_on, (table.changed_at or table.created_at).date())),
        )
        for table in counted
    ]
    return sorted(found, key=lambda each: (-each["bytes"], each["id"]))


def table_with(link: str) -> Table | None:
    """From a whole address, or only its secret. A deleted match's will do, or a former one to watch by."""
    secrets = SECRET.findall(link.lower())
    for model, fields, to_table in LINKS:
        is_named = Q(*((f"{field}__in", secrets) for field in fields), _connector=Q.OR)
        if table := Table.objects.filter(
            pk__in=model._base_manager.filter(is_named).values(to_table)
        ).first():
            return table
    return None

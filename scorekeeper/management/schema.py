"""Bringing a database up to this release's schema."""

from collections.abc import Collection
from contextlib import nullcontext
from typing import NamedTuple

from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.migrations.executor import MigrationExecutor

Step = tuple[str, str]  # A migration's app and name.


class State(NamedTuple):
    applied: frozenset[Step]
    is_behind: bool

    @property
    def exists(self) -> bool:
        return bool(self.applied)


def state_of(alias: str = DEFAULT_DB_ALIAS, what: str = "The database") -> State:
    """Refuses a database from a newer release."""
    loader = MigrationExecutor(connections[alias]).loader
    applied = frozenset(key for key in loader.applied_migrations if key[0] in settings.OWN_APPS)
    if applied - loader.disk_migrations.keys():
        raise CommandError(f"{what} was made by a newer Scorekeeper. Upgrade this one to use it.")
    return State(applied, bool(loader.graph.nodes.keys() - applied))


def migrate(alias: str = DEFAULT_DB_ALIAS, only: Collection[Step] | None = None) -> Apps:
    """In one transaction, so that a killed upgrade leaves what the older release can open.

    Returns the models as they then are.
    """
    database = connections[alias]
    is_sqlite = database.vendor == "sqlite"

    def settle(stage: str, *details: object) -> None:
        if stage == "apply_success" and not is_sqlite:
            database.check_constraints()  # PostgreSQL alters no table that has checks pending.

    executor = MigrationExecutor(database, settle)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in plan if only is None or (step[0].app_label, step[0].name) in only]
    # SQLite remakes a table to alter it, and cannot set its keys aside within a transaction.
    with database.constraint_checks_disabled() if is_sqlite else nullcontext(), transaction.atomic(alias):
        return executor.migrate([], plan).apps

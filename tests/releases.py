"""Opening what a release stored. It must open, whole, in every later one, so never edit its folder."""

import json
import sqlite3
from contextlib import closing

from scorekeeper.server.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from tests.live.clients import Device
from tests.postgres import query
from tests.servers import ROOT

SPANISH = {"Accept-Language": "es"}
# Leaves PostgreSQL as the release had it, with none of the later migrations.
LOADING = """
from django.core.management.color import no_style
from django.db import connection, transaction
from scorekeeper.management import archive, schema
with archive._opened({!r}), connection.cursor() as cursor:
    models = schema.migrate(only=schema.state_of(archive.ARCHIVE).applied)
    with transaction.atomic():
        archive._copy_rows(models, archive.ARCHIVE, "default")
    for statement in connection.ops.sequence_reset_sql(no_style(), models.get_models()):
        cursor.execute(statement)
"""


class Release:
    def __init__(self, number):
        self.folder = ROOT / f"tests/fixtures/release-{number}"

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    def install(self, server, amended=""):
        """Gives a server that has not started this release's database, after any SQL for SQLite."""
        server.data_dir.mkdir()
        if secret_key := self.read("links").get("secret_key"):
            (server.data_dir / SECRET_KEY_FILE).write_text(secret_key)
        is_sqlite = "DATABASE_URL" not in server.env
        file = server.data_dir / DATABASE_FILE if is_sqlite else server.data_dir.with_name("released")
        with closing(sqlite3.connect(file)) as database:
            database.executescript((self.folder / "database.sql").read_text(encoding="utf-8") + amended)
        if not is_sqlite:
            assert server.run("shell", "-c", LOADING.format(str(file))).stderr == ""
        return server


def holds(now, then):
    """A later release may add fields, but may not drop or change one."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def holds_once_imported(now, then):
    """A league's unplayed matches have no date, so they go by when the group got them."""

    def undated_last(file):
        matches = sorted(file["matches"], key=lambda each: not each.keys() & {"started_at", "finished_at"})
        return file | {"matches": matches}

    return holds(undated_last(now), undated_last(then))


def rows(server, sql):
    if url := server.env.get("DATABASE_URL"):
        return query(url, sql)
    with closing(sqlite3.connect(server.data_dir / DATABASE_FILE)) as database:
        return database.execute(sql).fetchall()


def device_with(server, secret, **options):
    return Device(server.url, cookies={"scorekeeper_device": secret}, **options)


def imported(device, content, table="/", **answers):
    """The page of the group or the event that the file led to."""
    device.open_form(f"{table}import/")
    response = device.submit(f"{table}import/", {"file": content}, confirm="yes", **answers)
    assert response.is_redirect, response.text
    return response.headers["Location"]


def in_the_api(page):
    _, kind, link, _ = page.split("/")
    return {"m": "/api/matches/", "e": "/api/events/"}[kind] + link


def bearing(token):
    return {"Authorization": f"Bearer {token}"}

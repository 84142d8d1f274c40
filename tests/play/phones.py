"""The two kinds of caller: a browser with cookies, and a script with a token."""

import json
from urllib.parse import urlsplit

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from scorekeeper.tables.models import StoredMatch
from tests.play.pages import Page
from tests.rules.sheets import hand
from tests.tables.scorers import AtAMatch, match_of

CSRF_TOKEN = "c" * 32
SECRET_KEY = "k7dq2mx9w4hzp6rbt3vn"  # The shortest Idempotency-Key that counts without a token.


def cells(line):
    """A hand, written as in tests/rules/sheets.py, as the plain form's fields."""
    said = hand(line)
    return {
        f"{field}_{seat}": "" if cell is None else cell
        for field in ("bids", "tricks")
        for seat, cell in enumerate(getattr(said, field))
    }


def upload(content, name="history.json"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else json.dumps(content).encode())


def content_of(response):
    return response.getvalue() if response.streaming else response.content


class Phone:
    def __init__(self, **defaults):
        self.client = Client(enforce_csrf_checks=True, **defaults)
        self.client.cookies["scorekeeper_csrf"] = CSRF_TOKEN

    def get(self, path, **extra):
        return Page(self, self.client.get(path, follow=True, **extra))

    def post(self, path, data, **extra):
        return Page(self, self.client.post(path, data, follow=True, **extra))

    def send(self, path, data=None, **extra):
        """As a page's own script does, or a person who has tampered with a form."""
        return self.client.post(path, data, HTTP_X_CSRFTOKEN=CSRF_TOKEN, **extra)

    def tap(self, match, **entry):
        body = {"content_type": "application/json", "HTTP_ACCEPT": "application/json"}
        return self.send(f"{match.path}entries", entry, **body)

    def join(self, path):
        self.client.get(path)
        assert self.send(path).status_code == 302
        return self


class Played(AtAMatch):
    def __init__(self, link):
        self.stored = StoredMatch.objects.get(link=link)
        self.id, self.path, self.table_path = link, f"/m/{link}/", self.table.get_absolute_url()

    @classmethod
    def on(cls, page):
        assert page.path.startswith("/m/"), page.text
        return cls(page.path.split("/")[2])

    def scorer(self, **defaults):
        return Phone(**defaults).join(f"/join/{self.table.scorer_token}")

    def owner(self):
        return Phone().join(f"/own/{self.table.owner_token}")

    def another(self, *lines, **fields):
        return created(*lines, token=self.table.scorer_token, **fields)

    def read(self):
        return Client().get(f"/api/matches/{self.id}").json()

    def put(self, number, hand, was=None, key=None, token=None):
        body = {"hand": hand} if was is None else {"hand": hand, "was": was}
        path = f"/api/matches/{self.id}/hands/{number}"
        return call("PUT", path, body, token or self.table.scorer_token, key)


def call(method, path, body=b"", token=None, key=None, **extra):
    headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
    return Client(enforce_csrf_checks=True).generic(
        method,
        path,
        body if isinstance(body, bytes) else json.dumps(body),
        "application/json",
        headers={name: value for name, value in headers.items() if value},
        **extra,
    )


def created(*lines, token=None, **fields):
    response = call("POST", "/api/matches", match_of(*lines, **fields), token)
    assert response.status_code == 201, response.text
    return Played(response.json()["id"])


def everything():
    """Every row in the database."""
    with connection.cursor() as cursor:
        names = [model._meta.db_table for model in apps.get_models()]
        return [cursor.execute(f"SELECT * FROM {name} ORDER BY id").fetchall() for name in names]


def path_of(url):
    return urlsplit(url).path

"""Every route, as everyone who might ask for it."""

import io
import zipfile

import pytest
from django.db import transaction
from django.test import Client

from scorekeeper.play.devices import COOKIE
from tests.play import routes
from tests.play.phones import Phone, content_of, created, everything
from tests.play.routes import MATCH_ROUTES, OTHER_ROUTES, OWNER, ROUTES, SCORER, VIEWER, declared, paths
from tests.tables.scorers import MADE


@pytest.fixture
def match():
    return created(MADE)


MAKE_A_CODE = ("tv", "tv-with-slash")


def withdrawn(match):
    phone = match.scorer()
    match.table.grants.update(is_withdrawn=True)
    return phone


def tried(request, path):
    """The status, and whether anything changed. The change is then rolled back."""
    before = everything()
    with transaction.atomic():
        status, has_changed = request(path).status_code, everything() != before
        transaction.set_rollback(True)
    return status, has_changed


def test_every_route_is_listed():
    assert declared().keys() == {
        *ROUTES,
        *routes.EVENT_ROUTES,
        *routes.DESK_ROUTES,
        *routes.ORGANISERS_API,
        *routes.NEEDING_AN_EVENT,
    }


# Each has a device, a role, and the routes whose links they hold. For the rest they can only guess.
PEOPLE = {
    "stranger": (lambda match: Phone(), VIEWER, []),
    "match viewer": (lambda match: Phone(), VIEWER, MATCH_ROUTES),
    "table viewer": (lambda match: Phone(), VIEWER, ROUTES.keys() - {"join", "own"}),
    "scorer": (lambda match: match.scorer(), SCORER, ROUTES.keys() - {"own"}),
    "withdrawn scorer": (withdrawn, VIEWER, ROUTES.keys() - {"join", "own"}),
    "another table's scorer": (lambda match: created().scorer(), VIEWER, ROUTES.keys() - {"join", "own"}),
    "another table's owner": (lambda match: created().owner(), VIEWER, ROUTES.keys() - {"join", "own"}),
    "owner": (lambda match: match.owner(), OWNER, ROUTES),
}


@pytest.mark.parametrize("who", PEOPLE)
def test_every_route_answers_each_person_by_their_rights(match, who):
    device, role, held = PEOPLE[who]
    phone = device(match)
    real, guessed = paths(match), paths(match, link="a" * 20, token="a" * 32)
    for name, needs in ROUTES.items():
        path = real[name] if name in held else guessed[name]
        for request, need in zip((phone.client.get, phone.send), needs, strict=True):
            status, has_changed = tried(request, path)
            where = (name, request.__name__)
            if need is None or path != real[name] or role < need:
                refusal = 405 if need is None else 404 if path != real[name] else 403
                if refusal == 404 and where in (("delete-table", "send"), ("import-undo", "send")):
                    refusal = 302  # It cannot be told from a second tap, and goes home.
                assert (status, has_changed) == (refusal, False), where
            elif request == phone.send:
                assert status in (200, 302, 400, 422), where  # Let in, though the form is sent empty.
            else:
                assert (status in (200, 302), has_changed) == (True, name in MAKE_A_CODE), where


def test_every_cookie_write_needs_the_csrf_token(match):
    owner = match.owner()
    for name, path in paths(match).items():
        if ROUTES[name][1] is not None and not name.startswith("api-"):
            assert tried(owner.client.post, path) == (403, False), name
            assert owner.send(path, HTTP_ORIGIN="http://elsewhere.example").status_code == 403, name


def test_a_cookie_gives_no_right_in_the_api(match):
    client = Client()
    client.cookies[COOKIE] = match.owner().client.cookies[COOKIE].value
    response = client.put(paths(match)["api-hand"], {"hand": {"dealer": 2}}, "application/json")
    assert response.status_code == 403


def everything_sent(phone, path):
    response = phone.client.get(path, follow=True)
    body = content_of(response)
    if path.endswith(".xlsx"):
        book = zipfile.ZipFile(io.BytesIO(body))
        body = b"".join(map(book.read, book.namelist()))
    return f"{response.headers} {body.decode(errors='replace')}"


@pytest.mark.parametrize("who", ["match viewer", "withdrawn scorer", "table viewer", "scorer"])
def test_no_page_or_file_gives_away_a_stronger_link(match, who):
    phone, table = PEOPLE[who][0](match), match.table
    names, secrets = ROUTES.keys() - OTHER_ROUTES.keys(), [table.owner_token]
    if who != "scorer":
        secrets.append(table.scorer_token)
    if who in ("match viewer", "withdrawn scorer"):
        names, secrets = [*MATCH_ROUTES, "home"], [*secrets, table.link, match.another().id]
    suffixes = [paths(match, suffix=suffix) for suffix in ("json", "csv", "xlsx", "txt")]
    for path in {each[name] for each in suffixes for name in names}:
        sent = everything_sent(phone, path)
        assert not [secret for secret in secrets if secret in sent], path


def test_one_tables_link_reaches_nothing_of_another(match):
    other, owner = created(), match.owner()
    other.scorer()
    for name in ("player", "edit-player"):
        assert owner.get(paths(other, link=match.table.link)[name]).status == 404
    assert owner.send(paths(other, link=match.table.link)["bring-back"]).status_code == 404
    owner.send(paths(other, link=match.table.link)["withdraw"])
    assert not other.table.grants.get().is_withdrawn

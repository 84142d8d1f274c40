import errno
import json
import tempfile
from itertools import count
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.test import Client

from scorekeeper.server import jobs
from scorekeeper.tables.models import StoredMatch
from tests.play.phones import Phone, call, everything, upload
from tests.tables.scorers import MADE, match_of, written


def failing_at(fatal):
    statements = count()

    def execute(run, *statement):
        if next(statements) == fatal:
            raise OperationalError("database or disk is full")
        return run(*statement)

    return connection.execute_wrapper(execute)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("road", ["post", "put"])
def test_a_database_that_fails_at_any_statement_gives_a_503_and_no_half_write(match, road):
    path, token = f"/api/matches/{match.id}/hands/1", match.table.scorer_token
    request = {
        "post": ("POST", "/api/matches", match_of(MADE)),
        "put": ("PUT", path, {"hand": written(MADE)}, token),
    }
    before = everything()
    for fatal in count():
        with failing_at(fatal):
            response = call(*request[road], key="once")
        if response.status_code != 503:
            break
        assert (response["Retry-After"], list(response.json()), everything()) == ("2", ["error"], before)
    assert (fatal > 5, response.status_code < 300) == (True, True)
    assert StoredMatch.objects.latest("pk").summary["totals"] == [70, 60]


@pytest.mark.django_db(transaction=True)
def test_an_entry_retried_through_failures_is_saved_once(match, scorer):
    entry = {"id": "a", "was": {"key": "h1"}, "hand": written(MADE, key="h1")}
    statuses = []
    while 200 not in statuses:
        with failing_at(len(statuses)):
            statuses.append(scorer.tap(match, **entry).status_code)
    assert (set(statuses), match.lines, match.row.version) == ({503, 200}, [MADE], 2)


@pytest.mark.django_db(transaction=True)
def test_health_follows_the_database(client):
    with failing_at(0):
        assert client.get("/healthz").status_code == 503
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    "path", ["/nowhere", "/m/wrong/", "/m/wrong/rules/", "/join/wrong", "/how-to-play/snap/"]
)
def test_the_404_page_leads_home_and_not_to_a_dead_link(phone, path):
    page = phone.get(path)
    assert (page.status, {each.attrs["href"] for each in page.root.all("a")}) == (404, {"/"})


@pytest.mark.parametrize(
    ("path", "status", "words"), [("settings/", 403, "scorer link"), ("undo/", 405, "POST")]
)
def test_a_refusal_leads_back_to_the_score(match, phone, path, status, words):
    page = phone.get(match.path + path)
    assert (page.status, words in page.text, page.link("Back to the score")) == (status, True, match.path)


def test_the_500_page_is_the_apps_own_and_tells_nothing(match, monkeypatch):
    monkeypatch.setattr(StoredMatch, "match", lambda stored: 1 / 0)
    page = Phone(raise_request_exception=False).get(f"{match.path}rules/")
    assert (page.status, page.link("Back to the score"), "Division" in page.text) == (500, match.path, False)
    assert "The fault is the server's" in page.text


def test_blocked_cookies_get_their_own_message():
    response = Client(enforce_csrf_checks=True).post("/")
    assert (response.status_code, "blocking cookies" in response.text) == (403, True)


def test_an_import_needs_no_room_for_a_second_copy(phone, monkeypatch):
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", full)
    file = upload(json.dumps(match_of()).encode().ljust(20_000_000))
    assert phone.send("/import/", {"file": file}).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_longer_import_is_told_when_there_is_no_room(phone, monkeypatch):
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", full)
    assert phone.send("/import/", {"file": upload(b" " * 22_000_000)}).status_code == 503


@pytest.mark.django_db(transaction=True)
def test_a_disk_that_was_full_before_the_first_export_gives_a_503(match, phone, monkeypatch):
    path = f"{match.path}export.xlsx"
    with monkeypatch.context() as full:
        full.setattr(tempfile, "tempdir", None)
        full.setattr("os.write", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        assert phone.get(path).status == 503
    assert phone.get(path).status == 200


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "txt"])
def test_an_export_gives_up_when_nobody_is_waiting_for_it(match, phone, monkeypatch, tmp_path, suffix):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with jobs.running(jobs.Job(is_abandoned=True)), pytest.raises(jobs.Abandoned):
        phone.get(f"{match.table_path}export.{suffix}")
    assert list(tmp_path.iterdir()) == []

"""Getting to a table without typing its link."""

import pytest
from django.utils import timezone

from scorekeeper.play.views import televisions
from scorekeeper.tables.models import Grant, TelevisionCode
from tests.play.phones import Phone

SHOW = "Show the scoreboard there"


def code_on(page):
    return page.root.all(id="code")[0].text


@pytest.fixture
def television():
    return Phone().get("/tv")


@pytest.fixture
def share(match, scorer):
    return scorer.get(f"{match.path}share/")


def test_a_scorer_types_the_code_and_the_television_goes_to_the_table(match, television, share):
    def is_waiting():
        return television.phone.get(f"{television.path}?waiting").status == 204

    assert (is_waiting(), code_on(television.phone.get(television.path))) == (True, code_on(television))
    for _ in range(2):
        assert share.press(SHOW, code=f" {code_on(television).lower()} ").path == match.path
    board = television.phone.get(television.path)
    assert (is_waiting(), board.path, "You are watching" in board.text) == (False, match.table_path, True)
    assert Grant.objects.count() == 1


def test_a_code_opens_nothing_and_sends_one_screen_to_one_table(match, television, share, phone):
    code = code_on(television).replace(" ", "")
    assert phone.send(f"{match.table_path}television/", {"code": code}).status_code == 403
    share.press(SHOW, code=code)
    assert code_on(phone.get(f"/tv/{code.lower()}")) != code_on(television)
    other = Phone()
    page = other.get("/").press("Start the match").follow("Share").press(SHOW, code=code)
    assert "No television is showing that code" in page.error_beside("code")


def test_an_expired_code_is_refused_and_the_television_gets_another(television, share):
    TelevisionCode.objects.update(expires_at=timezone.now())
    page = share.press(SHOW, code=code_on(television))
    assert ("No television" in page.error_beside("code"), page.values["code"]) == (True, code_on(television))
    assert code_on(television.phone.get(television.path)) != code_on(television)
    assert TelevisionCode.objects.count() == 1


def test_a_used_code_does_not_lead_to_a_link_that_has_replaced_the_tables(match, television, share):
    share.press(SHOW, code=code_on(television))
    match.owner().send(f"{match.table_path}links/table/replace/")
    assert television.phone.get(television.path).path.startswith("/tv/")


def test_codes_can_be_neither_guessed_nor_made_without_limit(television, share, monkeypatch):
    monkeypatch.setattr(televisions.WRONG_CODES, "most", 2)
    monkeypatch.setattr(televisions.NEW_CODES, "most", 2)
    assert [share.press(SHOW, code=code).status for code in ("AAAAAA", "EEEEEE", code_on(television))] == [
        422,
        422,
        429,
    ]
    assert [Phone().get("/tv/").status for _ in range(2)] == [200, 429]


@pytest.mark.parametrize("pasted", ["{}", "Watch us: https://old.example:8000{}?utm=chat.", " HTTP://X{} "])
def test_a_pasted_link_opens_here(match, phone, pasted):
    for path in (match.path, match.table_path, f"/join/{match.table.scorer_token}"):
        assert phone.get("/").follow("Paste a link").press("Open", link=pasted.format(path)).path == path


def test_what_is_no_link_is_kept_beside_a_message(phone):
    page = phone.get("/").follow("Paste a link").press("Open", link="https://elsewhere.example/")
    assert ("not a link" in page.error_beside("link"), page.values["link"]) == (
        True,
        "https://elsewhere.example/",
    )


def test_an_icon_opens_the_page_that_it_was_made_from(match, scorer, phone):
    for device in (scorer, phone):
        for path in ("/", match.path, match.table_path):
            address = device.get(path).root.all("link", rel="manifest")[0].attrs["href"]
            assert device.client.get(address).json()["start_url"] == path
    assert phone.client.get("/manifest.webmanifest?start=//elsewhere.example/").json()["start_url"] == "/"

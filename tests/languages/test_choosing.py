"""Each device has its own language."""

import pytest
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from scorekeeper.play.boards import board
from scorekeeper.server.memory import Memory
from scorekeeper.words import counted, either, grouped, listed, ordinal, phrase, some_of
from tests.play.phones import created

pytestmark = pytest.mark.django_db
SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}
A_HAND = "4 3 3 2 / 4 3 3 3"


@pytest.mark.parametrize(
    ("asked", "language"),
    [("", "en"), ("es", "es"), ("es-419", "es"), ("fr, es;q=0.8", "es"), ("en-GB, es;q=0.8", "en")]
    + [(odd, "en") for odd in ("fr", "en-books", "*", "../es", "x" * 5000)],
)
def test_a_page_follows_the_browser_and_says_so(client, asked, language):
    page = client.get("/", headers={"Accept-Language": asked})
    assert f'<html lang="{language}">' in page.text
    assert "Accept-Language" in page["Vary"]
    assert ("/language/es/" in page.text) == (language == "es")


def test_the_switch_overrules_the_browser_for_that_device_alone():
    one, other = Client(headers=SPANISH), Client(headers=SPANISH)
    assert one.post("/language/", {"language": "en", "next": "/about/"})["Location"] == "/about/"
    assert '<html lang="en">' in one.get("/").text
    assert '<html lang="es">' in other.get("/").text


@pytest.mark.parametrize("elsewhere", ["//example.test/", "https://example.test/", "javascript:alert(1)"])
def test_the_switch_leads_back_only_to_this_site(client, elsewhere):
    assert elsewhere not in client.get("/language/", {"next": elsewhere}).text
    assert client.post("/language/", {"language": "es", "next": elsewhere})["Location"] == "/"


def test_what_programs_read_stays_in_english():
    match = created(A_HAND, rules={"target": 50})
    paths = [f"/api/matches/{match.id}", "/api/matches/nothing", "/api/openapi.json"]
    for path in [*paths, f"/m/{match.id}/export.json", f"/m/{match.id}/export.csv"]:
        assert Client(headers=SPANISH).get(path).getvalue() == Client().get(path).getvalue(), path


def test_a_board_is_rendered_once_for_each_language(monkeypatch):
    match, render, rendered = created(A_HAND, rules={"target": 50}), board._render, []
    monkeypatch.setattr(board, "_latest", Memory(1, board._bytes_in))
    monkeypatch.setattr(board, "_render", lambda *given: rendered.append(1) or render(*given))
    for _ in range(3):
        assert "win by 19" in Client().get(f"/m/{match.id}/board").text
        assert "ganan por 19" in Client(headers=SPANISH).get(f"/m/{match.id}/board").text
    assert len(rendered) == 2


def test_books_is_a_choice_of_sentence_and_no_language():
    rules = {"trick_word": "books", "notes": "A trick is a trick"}
    path = f"/m/{created(rules=rules).id}/how-to-play/"
    english, spanish = Client().get(path).text, Client(headers=SPANISH).get(path).text
    assert '<html lang="en">' in english
    assert "books" in english
    assert "tricks" not in strip_tags(english)
    assert "bazas" in spanish
    assert "tricks" in Client().get("/how-to-play/spades/").text


def test_one_value_is_worded_for_each_reader():
    values = [listed(["Ana", "Bea", "100%"]), ordinal(21), grouped(12_500), some_of(list("ABCD"), 2)]
    values += [counted("%(count)s match", "%(count)s matches", number) for number in (0, 1)]
    assert list(map(str, values)) == [
        "Ana, Bea and 100%",
        "21st",
        "12,500",
        "A, B and 2 more",
        "0 matches",
        "1 match",
    ]
    with translation.override("es"):
        assert list(map(str, values)) == [
            "Ana, Bea y 100%",
            "21.º",
            "12.500",
            "A, B y 2 más",
            "0 partidas",
            "1 partida",
        ]
    assert phrase("Home") == phrase("Home") != "Home"


@pytest.mark.parametrize(
    ("join", "last", "english", "spanish"),
    [
        (listed, "Inés", "and", "e"),
        (listed, "\u2068Hilda\u2069", "and", "e"),
        (listed, "Hienas", "and", "y"),
        (listed, "Óscar", "and", "y"),
        (either, "Óscar", "or", "u"),
        (either, "«horas»", "or", "u"),
        (either, "Inés", "or", "o"),
    ],
)
def test_a_list_is_joined_as_its_last_word_sounds(join, last, english, spanish):
    names = join(["Ana", "Bea", last])
    assert str(names) == f"Ana, Bea {english} {last}"
    with translation.override("es"):
        assert str(names) == f"Ana, Bea {spanish} {last}"

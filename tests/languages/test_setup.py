"""Set-up, house rules and the guides, in Spanish."""

import re

import pytest
from django.utils import translation

from scorekeeper.play.forms.time_zones import TimeZoneField
from scorekeeper.play.guides import NAMED
from tests.play.fixtures import *  # noqa: F403
from tests.play.phones import Phone, Played, created

START = "Empezar la partida"
ENGLISH = re.compile(r"\b(the|and|of|to|is|each|tricks?|books|hands?|cards?|rules)\b", re.IGNORECASE)
UNTRANSLATED = re.compile("Tricks|Books")  # The choice of an English word.


@pytest.fixture
def spanish():
    return Phone(HTTP_ACCEPT_LANGUAGE="es")


def test_default_names_are_in_the_makers_language(spanish):
    page = spanish.get("/").press(START, name_2="jugador 2")
    assert Played.on(page).match.players == ("Jugador 1", "Jugador 3", "jugador 2", "Jugador 4")


def test_lists_and_thousands_are_read_as_they_are_written(spanish):
    rules = Played.on(
        spanish.get("/").press(START, rule_barred_bids="7, 8 y 9", rule_target="1.000")
    ).match.rules
    assert (rules.barred_bids, rules.target) == ((7, 8, 9), 1000)


def test_each_reader_is_advised_in_their_own_language(spanish):
    pages = spanish.get("/").press(START, rule_target="x"), Phone().get("/").press("Start", rule_target="x")
    assert [page.error_beside("rule_target") for page in pages] == [
        "Escribe un número entero de 1 a 100000.",
        "Enter a whole number from 1 to 100000.",
    ]


@pytest.mark.parametrize("slug", NAMED)
def test_no_english_is_left_on_the_way_to_a_match(spanish, slug):
    guide = spanish.get(f"/how-to-play/{slug}/")
    home = guide.follow("Empezar una partida")
    match = Played.on(home.press(START))
    pages = [guide, home, *(spanish.get(f"{match.path}{each}") for each in ("rules/", "rules/change/"))]
    for page in [*pages, pages[2].follow("Imprimir o enviar")]:
        assert ENGLISH.findall(UNTRANSLATED.sub("", page.text)) == []


def test_a_way_to_play_on_is_offered_in_one_language_and_taken_in_another():
    match = created("4 3 3 2 / 8 5 & &", rules={"target": 50})
    offer = match.scorer().get(f"{match.path}play-on/", HTTP_ACCEPT_LANGUAGE="es")
    offer.press("Seguir hasta 100")
    assert match.match.rules.target == 100


def test_only_a_translation_says_who_made_it(spanish):
    assert "modelo de lenguaje, y ningún hablante nativo" in spanish.get("/about/").text
    assert "translation" not in Phone().get("/about/").text


def test_time_zones_name_no_country_in_english():
    with translation.override("es"):
        assert ("Europe/Madrid", "Madrid, ES") in dict(TimeZoneField("UTC").choices)["Europa"]
    assert ("Europe/Madrid", "Madrid, Spain") in dict(TimeZoneField("UTC").choices)["Europe"]

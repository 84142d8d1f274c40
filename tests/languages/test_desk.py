"""Setting up an event and running it from the desk, in Spanish."""

from datetime import date

import pytest
from django.test import Client
from django.utils import translation

from scorekeeper.events.models import Event
from scorekeeper.tables.access import Writer
from scorekeeper.tables.writes import match_writes
from scorekeeper.tables.writes.write_path import write
from tests.events.halls import Hall
from tests.play.fixtures import *  # noqa: F403
from tests.play.phones import Phone

PAIRS = "Tiburones: Ana y Eva\nLuis y Juan\nPedro e Inés\nLos Búhos"


def in_spanish():
    return Phone(HTTP_ACCEPT_LANGUAGE="es")


def desk_of(hall, page=""):
    return in_spanish().join(f"/organise/{hall.token}").get(hall.desk + page)


def set_up(**chosen):
    return in_spanish().get("/events/new/").press("Ver las rondas y reglas de esta opción", **chosen)


def test_an_event_is_made_from_a_spanish_list():
    desk = set_up().press("Crear el evento", entrants=PAIRS)
    assert "Torneo de Picas" in desk.text
    assert "4 participantes" in desk.text
    assert Event.objects.get().entrants.all()[2].players == ["Pedro", "Inés"]


def test_a_question_about_the_list_is_asked_in_spanish():
    page = set_up().press("Crear el evento", entrants="Búhos\nSal y Pimienta")
    assert page.error_beside("entrants") == (
        "Línea 2: En «Sal y Pimienta», «y» podría unir a dos jugadores o ser parte de un nombre. "
        "Acláralo abajo."
    )


def test_a_match_is_titled_in_each_readers_language_and_filed_in_english():
    hall = Hall(tables=1).draw()
    waiting = hall.match(table=None)
    assert "Block party · ronda 1 · Picas" in read_in("es", waiting.path)
    hall.settle(1, 500, 300)
    for path in (waiting.path, f"{waiting.path}export.txt", f"/t/{waiting.row.table.link}/"):
        assert "Block party · ronda 1, mesa 1" in read_in("es", path)
        assert "Block party · round 1, table 1" in read_in("en", path)
    for path in (f"{waiting.path}export.json", f"/t/{waiting.row.table.link}/export.json"):
        assert "round 1, table 1" in read_in("es", path)


def test_a_title_that_a_scorer_has_changed_is_their_own():
    match = Hall().draw().match()
    write(match.stored, Writer(token=match.row.table.scorer_token), match_writes.retitle("Grudge", ()))
    assert "Grudge · Picas" in read_in("es", match.path)


def read_in(language, path):
    return Client(headers={"Accept-Language": language}).get(path).getvalue().decode()


def test_a_withdrawal_is_logged_in_no_language():
    hall = Hall().draw()
    match, entrant = hall.between("Sharks").stored, hall.event.entrants.get(name="Sharks")
    desk_of(hall, f"entrants/{entrant.pk}/").press("Retirar del evento")
    change = match.changes.latest("pk")
    assert change.told == "Sharks withdrew"
    with translation.override("es"):
        assert change.told == "Retirada de Sharks"


def test_two_organisers_read_one_desk_in_two_languages():
    hall = Hall().draw().finish_round()
    assert "Siguiente ronda: 2 de 3" in desk_of(hall).text
    assert "Next round: 2 of 3" in hall.organiser().get(hall.desk).text
    assert "Mesa 2" in desk_of(hall, "cards/").text


def test_a_leagues_dates_are_shown_and_read_as_a_date_input_has_them():
    desk = set_up(span="season").press("Crear el evento", entrants=PAIRS, first_day="2030-03-06")
    dates = desk.press("Publicar el calendario").follow("Fechas")
    assert dates.values["round_2"] == "2030-03-13"
    dates.press("Guardar las fechas", round_2="2030-04-01")
    assert Event.objects.get().plan.stages[0].dates == (date(2030, 3, 6), date(2030, 4, 1), date(2030, 3, 20))


def test_a_finals_target_can_be_typed_with_a_point_for_thousands():
    set_up(format="knockout").press("Crear el evento", entrants=PAIRS, final_target="1.000")
    assert Event.objects.get().plan.final_rules == {"target": 1000}


@pytest.mark.parametrize(("preset", "cards"), [("wizard", {12, 15}), ("pocha", {8, 10})])
def test_a_mixer_deals_a_relative_of_nines_to_suit_each_table(preset, cards):
    page = set_up(game="nines", format="mixer").press("Ver las rondas y reglas de esta opción", preset=preset)
    page.press("Crear el evento", entrants="\n".join(f"P{number}" for number in range(9)))
    event = Event.objects.get()
    assert {event.plan.rules_for(0, players).cards for players in (4, 5)} == cards
    assert Hall.of(event).draw().drawn()

"""An event's draws, boards and files, for readers of two languages."""

import csv
import re
from datetime import timedelta

import pytest
from django.utils import timezone, translation

from scorekeeper import draws
from scorekeeper.draws.layout import layout
from scorekeeper.events.boards.board import page_board, projector_board
from scorekeeper.events.reads import memo
from scorekeeper.events.reads.duration import duration_in_words
from scorekeeper.events.reads.whereabouts import whereabouts
from tests.draws.evenings import KNOCKOUT as KNOCKOUT_STAGE
from tests.draws.evenings import Evening, swiss
from tests.events.halls import KNOCKOUT, SWISS, Hall
from tests.play.phones import Phone

pytestmark = pytest.mark.django_db
SPANISH = {"Accept-Language": "es"}


def in_spanish(path):
    return Phone().client.get(path, headers=SPANISH)


def in_both(read):
    with translation.override("es"):
        spanish = read()
    return read(), spanish


def test_one_name_of_a_round_serves_both_languages():
    t = Evening(8, KNOCKOUT_STAGE).t
    name, ended = draws.round_name(t, 0), draws.round_ended(t, 0)
    assert in_both(lambda: f"{name}. {ended}.") == (
        "Quarter-finals. Quarter-finals have ended.",
        "Cuartos de final. Cuartos de final terminados.",
    )


@pytest.mark.parametrize("is_double", [False, True])
@pytest.mark.parametrize("entrants", [2, 4, 11, 32])
def test_a_match_is_awaited_by_its_own_name(entrants, is_double):
    slots = layout(entrants, is_double, has_third_place=not is_double)
    feeding = {feed.slot for slot in slots for feed in slot.feeds}
    for name in (slot.name for slot in slots if slot.id in feeding):
        assert str(name.after_of) == str(name.title).lower()
    with translation.override("es"):
        assert len({str(slot.name.title) for slot in slots}) == len(slots)


def test_a_tie_break_has_the_readers_decimal_mark():
    evening = Evening(4, swiss(2)).arrange("1>2:301,100 3>4:300,100", "4>1:300,200 2>3:300,200")
    assert in_both(lambda: evening.reasons()[1]) == (
        "points difference +50.5 a match",
        "diferencia de +50,5 por partida",
    )


@pytest.mark.parametrize("board_of", [page_board, projector_board])
def test_each_language_has_its_own_board_rendered_once(board_of, monkeypatch):
    event = Hall().draw().event
    english, spanish = in_both(lambda: board_of(event))
    assert ("Round 1 of 3" in english.html, "Ronda 1 de 3" in spanish.html) == (True, True)
    assert ("Ronda" in english.html, "Round" in spanish.html) == (False, False)
    assert english.stamp.split("-")[2] != spanish.stamp.split("-")[2]
    monkeypatch.setattr("scorekeeper.events.boards.board.one_line", None)
    assert in_both(lambda: board_of(event)) == (english, spanish)


def test_the_languages_share_one_state_which_weighs_more_for_each():
    event = Hall().draw().event
    now = memo.remembered_state(event)
    weight = memo.bytes_in(now)
    with translation.override("es"):
        assert memo.remembered_state(event) is now
    assert memo.bytes_in(now) > weight


def test_whereabouts_name_the_match_that_an_opponent_comes_from():
    event = Hall(KNOCKOUT, entrants=3).draw().event
    sharks = event.entrants.get(name="Sharks").pk
    assert in_both(lambda: whereabouts(memo.remembered_state(event))[sharks]) == (
        "Next: Final, against the winner of semi-final 2.",
        "Próxima: Final, contra el ganador de semifinal 2.",
    )


def test_the_projectors_sizes_and_keys_are_the_same_in_spanish():
    hall = Hall(SWISS, entrants=40).draw().finish_round()
    english, spanish = in_both(lambda: re.findall(r"<section [^>]+>", projector_board(hall.event).html))
    assert english == spanish != []


def test_files_and_the_api_keep_their_english():
    hall = Hall(KNOCKOUT).play_out()
    assert "ganó la final" in in_spanish(f"{hall.path}results/").text
    assert in_spanish(f"/api/events/{hall.id}").json()["standings"][0]["why"] == "won the final"
    rows = csv.DictReader(in_spanish(f"{hall.path}export.csv").getvalue().decode("utf-8-sig").splitlines())
    assert [each["why"] for each in rows][:2] == ["won the final", "out in the final"]


def test_a_league_is_told_in_spanish_to_its_entrants_and_their_calendars():
    day = timezone.localdate() + timedelta(days=3)
    hall = Hall({"format": "league", "dates": [day.isoformat()]}, entrants=2).draw()
    host, visitor = hall.sides()[0].split(" v ")
    page = in_spanish(f"/entrant/{hall.token_of(host)}").text
    assert (f"En casa contra {visitor}" in page, "Idioma" in page) == (True, True)
    assert f"SUMMARY:{host} contra {visitor}" in in_spanish(f"{hall.path}calendar.ics").text


def test_an_events_length():
    plan = Hall(SWISS, {**KNOCKOUT, "entrants": 4}, entrants=8).event.plan
    assert in_both(lambda: duration_in_words(plan, 8)) == (
        "3 + 2 rounds, about 4½ hours",
        "3 + 2 rondas, unas 4½ horas",
    )

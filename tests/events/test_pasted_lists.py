"""A pasted list of entrants, on the page and through the API."""

from scorekeeper.events.models import Entrant, Event
from tests.events.halls import Hall
from tests.play.phones import call

LIST = "Village hall\nAnn & Cat, ann@example.com\nBob & Dan\nEve & Flo"
ROUND_ROBIN = {"format": "round_robin"}


def entered():
    return [each.players for each in Entrant.objects.all()]


def test_the_event_is_not_made_until_the_question_is_answered(phone):
    page = phone.get("/events/new/").press("Make the event", entrants=LIST)
    assert "Line 1: “Village hall” could be a heading or an entrant." in page.error_beside("entrants")
    assert "Ann & Cat Bob & Dan Eve & Flo Left out:" in page.text
    assert not Event.objects.exists()
    (name,) = (each for each in page.values if each.startswith("list_"))
    page.press("Make the event", **{name: "heading"})
    assert entered() == [["Ann", "Cat"], ["Bob", "Dan"], ["Eve", "Flo"]]


def test_the_api_reads_the_same_text():
    Hall(ROUND_ROBIN, entrants=LIST.replace("hall", "hall:"))
    assert entered() == [["Ann", "Cat"], ["Bob", "Dan"], ["Eve", "Flo"]]


def test_where_the_page_would_ask_the_api_names_the_line():
    response = call("POST", "/api/events", {"game": "spades", "stages": [ROUND_ROBIN], "entrants": LIST})
    assert (response.status_code, response.json()["error"][:22]) == (422, "Line 1: “Village hall”")


def test_the_api_does_not_guess_the_order_of_columns_with_no_headings():
    columns = "Ann\tCat\tLeeds\nBob\tDan\tYork"
    response = call("POST", "/api/events", {"game": "spades", "stages": [ROUND_ROBIN], "entrants": columns})
    assert response.status_code == 422
    assert "could begin with a team or with a player" in response.json()["error"]
    Hall(ROUND_ROBIN, entrants=f"Player 1\tPlayer 2\tTown\n{columns}")
    assert entered() == [["Ann", "Cat"], ["Bob", "Dan"]]

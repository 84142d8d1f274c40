"""An event's JSON export imports again."""

import json

import pytest

from scorekeeper.events.models import Event
from scorekeeper.tables.models import Table
from tests.events.halls import KNOCKOUT, SWISS, Hall, lone
from tests.play.phones import Phone, call, content_of, created, upload


def exported(hall):
    return json.loads(content_of(Phone().client.get(f"{hall.path}export.json")))


def without_links(hall):
    read = hall.call("GET", token=None).json()
    for linked in (read, *(match for each in read["rounds"] for match in each["matches"])):
        del linked["id"]
    return read


def imported(phone, file, path="/import/"):
    page = phone.post(path, {"file": upload(file), "confirm": "yes", "csrfmiddlewaretoken": "c" * 32})
    assert page.path.startswith("/e/"), page.text
    return Hall.of(Event.objects.get(link=page.path.split("/")[2]))


def rough_night():
    hall = Hall(SWISS | {"rounds": 2}, KNOCKOUT | {"entrants": 3}, entrants=7).draw()
    hall.withdraw("Jets")
    hall.call("POST", "/entrants", {"name": "Late"})
    hall.finish_round().draw().finish_round().draw()
    hall.match().put(1, {"bids": [3, 3, 3, 3]}, token=hall.token)
    return hall


@pytest.mark.parametrize(
    "night",
    [
        rough_night,
        Hall,
        lambda: Hall({"format": "mixer", "rounds": 2}, game="nines", entrants=lone(7)).draw(),
        lambda: Hall({"format": "double_knockout"}, entrants=5).draw().finish_round().draw(),
    ],
)
def test_it_comes_back_the_same_and_plays_on_to_the_same_end(phone, night):
    hall = night()
    copy = imported(phone, exported(hall))
    assert (without_links(copy), exported(copy)["event"]) == (without_links(hall), exported(hall)["event"])
    assert phone.get(copy.desk).status == 200
    ends = [
        each.finish_round().play_out() if each.read()["rounds"] else each.play_out() for each in (hall, copy)
    ]
    assert without_links(ends[0]) == without_links(ends[1])


def test_a_swapped_second_stage_keeps_its_swap_through_a_correction(phone):
    hall = Hall(SWISS | {"rounds": 1}, KNOCKOUT | {"entrants": 4}, entrants=6).draw().finish_round().draw()
    hall.swap(*(each["sides"][1][0] for each in hall.drawn()))
    copy = imported(phone, exported(hall))
    assert "no longer match" not in phone.get(copy.desk).text
    assert copy.settle(1, 510, 100, number=1).status_code == 200
    assert copy.sides() == hall.sides()


def test_open_plays_queue_keeps_its_order(phone, clock):
    """A latecomer, and two matches that ended within one second, the later table's first."""
    hall = Hall({"format": "open_play", "minutes": 60}, entrants=9, tables=2).draw()
    for result in ("Owls>Bears", "Sharks>Jets"):
        clock.advance(milliseconds=200)
        hall.beats(result)
    clock.advance(minutes=1)
    hall.call("POST", "/entrants", {"name": "Late"})
    queue = imported(phone, exported(hall)).read()["queue"]
    assert (queue[1:], queue) == (["Owls", "Bears", "Sharks", "Jets", "Late"], hall.read()["queue"])


def test_into_a_table_it_imports_once_and_makes_no_second_organiser():
    file, match = exported(rough_night()), created()
    first, second = match.scorer(), match.scorer()
    copies = [imported(phone, file, f"{match.table_path}import/") for phone in (first, second)]
    assert (copies[0].id, second.get(copies[0].desk).status) == (copies[1].id, 403)
    assert call("POST", "/api/events", file, match.table.scorer_token).status_code == 409


def test_a_forfeit_that_only_the_event_has_goes_into_its_match(phone):
    hall = Hall({"format": "mixer", "rounds": 2}, entrants=lone(4)).draw()
    hall.withdraw(hall.drawn()[0]["sides"][0][1])
    file = exported(hall)
    file["matches"][0] |= {"forfeited": None, "ended": "abandoned"}
    file["event"]["rounds"][0]["matches"][0]["sides"][0].reverse()  # The partners had changed seats.
    assert without_links(imported(phone, file)) == without_links(hall)


def test_the_api_takes_the_file_too():
    hall = rough_night()
    copy = Event.objects.get(link=call("POST", "/api/events", exported(hall)).json()["id"])
    assert without_links(Hall.of(copy)) == without_links(hall)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file["matches"].pop(), "The file has no match"),
        (lambda file: file["event"]["entrants"].pop(0), "is not among the entrants"),
        (lambda file: file["event"]["rounds"][0].update(stage=1), "It cannot be in stage 1"),
        (lambda file: file["event"]["rounds"][2].update(byes=["Jets", "Late"]), "Round 3"),
        (lambda file: file["event"]["rounds"][2].update(swaps=[["Late"]]), "A swap is of two"),
        (lambda file: file["event"]["entrants"][0].update(queued_at="soon"), "must be a date and time"),
        (lambda file: file["event"].update(stages=[{"format": "swiss"}]), "needs a number of rounds"),
    ],
)
def test_a_damaged_file_is_refused_whole(phone, spoil, words):
    spoil(file := exported(rough_night()))
    page = phone.post("/import/", {"file": upload(file), "confirm": "yes", "csrfmiddlewaretoken": "c" * 32})
    assert (words in page.error_beside("file"), Table.objects.count()) == (True, 1), page.text


@pytest.mark.parametrize("night", [rough_night, Hall])
def test_undoing_its_import_takes_the_event_away_with_its_matches(night):
    file, match = exported(night()), created()
    scorer, path = match.scorer(), f"{match.table_path}import/"
    imported(scorer, file, path)
    asked = scorer.get(path).follow(upload(file).name)
    assert "is deleted, with its draws" in asked.text
    asked.press("Undo")
    assert [each.count() for each in (match.table.events, match.table.matches, match.table.players)] == [
        0,
        1,
        4,
    ]

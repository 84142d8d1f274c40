"""Every route, as each person at an event might ask for it."""

import pytest
from django.urls import reverse

from scorekeeper.tables.models import Table
from tests.events.halls import Hall, plan
from tests.play import routes
from tests.play.phones import Phone, Played, call, cells, created
from tests.play.routes import DESK_ROUTES, EVENT_ROUTES, MATCH_ROUTES, OWNER, SCORER, VIEWER, declared, paths
from tests.play.test_access import everything_sent, tried
from tests.tables.scorers import MADE

BIDS = {"bids": [3, 3, 3, 3]}


@pytest.fixture
def hall():
    hall = Hall(token=created().table.scorer_token).draw().take_back().draw()
    hall.organiser().get(f"{hall.match().path}hands/1/").press("Save", **cells(MADE))
    return hall


def event_paths(hall, **others):
    event, match = hall.event, hall.match()
    given = {
        "link": event.link,
        "suffix": "json",
        "number": 1,
        "name": "Sharks",
        "match": match.id,
        "fixture_id": match.stored.fixture.pk,
        "former_id": event.former_fixtures.first().pk,
        "entrant_id": event.entrants.first().pk,
        **others,
    }
    special = {
        "card": {"token": hall.card().token},
        "entrant": {"token": event.entrants.first().token},
        "organise": {"token": hall.token},
        "whereabouts": {"link": match.id},
        "revoke-event": {"link": event.table.link, "event_id": event.pk},
    }
    return {
        name: reverse(name, kwargs={each: (given | special.get(name, {}))[each] for each in parameters})
        for name, parameters in declared().items()
        if name not in routes.ROUTES
    }


def with_a_replaced_card(hall):
    phone = hall.scan()
    hall.organiser().send(f"{hall.desk}links/replace/", {"card": 1})
    return phone


def with_a_replaced_link(hall):
    phone = hall.take_up("Sharks")
    hall.entrant_page("Sharks").press("Replace it")
    return phone


def replaced_organiser(hall):
    phone = hall.organiser()
    hall.organiser().send(f"{hall.desk}links/replace/")
    hall.token = hall.event.organiser_token
    return phone


# Each has a device, a role at the table, and the routes of table 1's match that their part opens.
PEOPLE = {
    "watcher": (lambda hall: Phone(), VIEWER, set()),
    "card holder": (lambda hall: hall.scan(), VIEWER, routes.OPEN_TO_A_CARD),
    "another table's card holder": (lambda hall: hall.scan(2), VIEWER, set()),
    "replaced card's holder": (with_a_replaced_card, VIEWER, set()),
    "entrant": (lambda hall: hall.take_up("Sharks"), VIEWER, routes.OPEN_TO_A_CARD),
    "another match's entrant": (lambda hall: hall.take_up("Jets"), VIEWER, set()),
    "replaced entrant": (with_a_replaced_link, VIEWER, set()),
    "organiser": (lambda hall: hall.organiser(), VIEWER, routes.OPEN_TO_AN_ORGANISER),
    "replaced organiser": (replaced_organiser, VIEWER, set()),
    "another event's organiser": (
        lambda hall: Hall(token=hall.event.table.scorer_token).organiser(),
        VIEWER,
        set(),
    ),
    "table's scorer": (lambda hall: hall.match().scorer(), SCORER, set()),
    "table's owner": (lambda hall: hall.match().owner(), OWNER, set()),
}


@pytest.mark.parametrize("who", PEOPLE)
def test_every_route_answers_each_person_by_their_rights(hall, who):
    device, role, opened = PEOPLE[who]
    phone = device(hall)
    allowed = {
        name: [need is not None and (role >= need or name in opened) for need in needs]
        for name, needs in (routes.ROUTES | routes.NEEDING_AN_EVENT).items()
        if any(needs)
    }
    allowed["end-match"][0] = role >= SCORER  # A part in an event may concede, but gets no page that deletes.
    allowed |= {name: [each and who == "organiser" for each in takes] for name, takes in DESK_ROUTES.items()}
    real = paths(hall.match()) | event_paths(hall)
    for name in allowed.keys() - {"name-device"}:  # That one goes by whose device it is.
        for request, is_allowed in zip((phone.client.get, phone.send), allowed[name], strict=True):
            status, has_changed = tried(request, real[name])
            if is_allowed:
                assert status in (200, 302, 400, 409, 422), (name, request.__name__)
            else:
                assert (status in (403, 405), has_changed) == (True, False), (name, request.__name__)


def test_the_events_link_reads_and_changes_nothing(hall):
    phone, real, guessed = Phone(), event_paths(hall), event_paths(hall, link="a" * 20)
    for name in EVENT_ROUTES:
        assert tried(phone.client.get, real[name]) == (200, False), name
    for name in {*EVENT_ROUTES, *DESK_ROUTES} - {"card", "organise", "entrant"}:
        assert tried(phone.client.get, guessed[name])[0] in (404, 405), name
    assert tried(lambda path: phone.send(path, {"player_0": "A", "player_1": "B"}), real["sign-up"]) == (
        403,
        False,
    )


def test_every_form_needs_the_csrf_token(hall):
    organiser, real = hall.organiser(), event_paths(hall)
    for name, (_, takes_post) in (EVENT_ROUTES | DESK_ROUTES).items():
        if takes_post:
            assert tried(organiser.client.post, real[name]) == (403, False), name


def test_only_the_organisers_token_runs_the_event(hall):
    table, real = hall.event.table, event_paths(hall)
    for token in (
        None,
        hall.card().token,
        hall.token_of("Sharks"),
        table.scorer_token,
        table.owner_token,
        Hall().token,
    ):
        for name, method in routes.ORGANISERS_API.items():
            request = lambda path: call(method, path, {"players": ["A", "B"]}, token)  # noqa: B023, E731
            assert tried(request, real[name]) == (403, False), name
        told = hall.call("GET", token=token).json()
        assert ("cards" in told, {*told["entrants"][0]}) == (
            False,
            {"name", "players", "withdrawn", "paused"},
        )


def test_a_cards_token_scores_the_match_at_its_table_and_nothing_else(hall):
    token, own, other = hall.card().token, hall.match(1), hall.match(2)
    assert own.put(2, BIDS, token=token).status_code == 200
    assert other.put(1, BIDS, token=token).status_code == 403
    assert call("PUT", f"/api/matches/{own.id}/result", {"winner": 0}, token).status_code == 403
    hall.finish_round().draw()
    assert own.put(3, BIDS, token=token).status_code == 403
    assert hall.match(1).put(1, BIDS, token=token).status_code == 200


def test_an_events_tokens_never_get_the_tables(hall):
    ordinary = Played(hall.event.table.current_match().link)
    for token in (hall.token, hall.card().token, hall.token_of("Sharks")):
        assert ordinary.put(1, BIDS, token=token).status_code == 403
        assert (
            call("POST", "/api/matches", {"game": "spades", "players": list("ABCD")}, token).status_code
            == 403
        )
        assert call("POST", "/api/events", plan(), token).status_code == 403
    assert Table.objects.count() == 1


def test_a_card_can_call_time_but_not_abandon(hall):
    phone, path = hall.scan(), f"{hall.match().path}end/"
    assert phone.send(path, {"ended": "abandoned"}).status_code == 403
    assert phone.send(path, {"ended": "called"}).status_code == 302


def test_a_scan_is_for_one_match_and_does_not_follow_the_card_table(hall):
    phone = hall.scan()
    hall.finish_round().draw()
    assert phone.send(f"{hall.match().path}end/", {"ended": "called"}).status_code == 403


@pytest.mark.parametrize("who", ["watcher", "card holder", "entrant", "organiser"])
def test_no_page_or_file_gives_away_a_stronger_link(hall, who):
    phone, table = PEOPLE[who][0](hall), hall.event.table
    secrets = [table.link, table.scorer_token, table.owner_token, table.current_match().link]
    if who != "organiser":
        secrets += [hall.token, *hall.event.cards.values_list("token", flat=True)]
        own = hall.event.entrants.first().token if who == "entrant" else ""
        secrets += hall.event.entrants.exclude(token=own).values_list("token", flat=True)
    of_match = {
        each[name] for each in [paths(hall.match())] for name in [*MATCH_ROUTES, "home", "scorer-details"]
    }
    of_event = {
        path
        for suffix in ("json", "csv", "xlsx")
        for name, path in event_paths(hall, suffix=suffix).items()
        if name not in ("card", "organise", "entrant", "revoke-event")
    }
    for path in of_match | of_event:
        sent = everything_sent(phone, path)
        assert not [secret for secret in secrets if secret in sent], path
        assert who != "watcher" or path in of_event or hall.id not in sent, path


def test_the_tables_owner_revokes_every_link(hall):
    organiser, player, match, card = hall.organiser(), hall.scan(), hall.match(), hall.card()
    owner, entrant, own_link = match.owner(), hall.take_up("Sharks"), f"/entrant/{hall.token_of('Sharks')}"
    page = owner.get(f"{match.table_path}events/").press("Replace the links")
    assert [Phone().get(path).status for path in (hall.path, card.get_absolute_url(), own_link)] == [404] * 3
    assert match.put(2, BIDS, token=hall.token).status_code == 403
    for phone in (organiser, player, entrant):
        assert phone.send(f"{match.path}end/", {"ended": "called"}).status_code == 403
    assert page.follow("Block party").follow("Desk").status == 200


def test_a_tables_scorer_obeys_the_events_guards(hall):
    match = hall.match()
    scorer = match.scorer()
    assert scorer.send(f"{match.path}delete/").status_code == 409
    page = scorer.get(f"{match.path}seats/").press("Save", name_0="A stranger")
    assert "The draw says who plays this match" in page.text

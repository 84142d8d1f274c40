import pytest

from scorekeeper.events.models import Event
from scorekeeper.play import admission
from scorekeeper.tables.models import Table
from tests.events.halls import Hall, plan
from tests.imports.importers import WEEK_1, Importer, sheet
from tests.play.phones import Phone, Played, call, content_of
from tests.tables.scorers import MADE, match_of, written

PHRASE = "Trèfle trumps"
FIELD = "Invitation phrase"
PAIRS = "A & B\nC & D\nE & F\nG & H"


@pytest.fixture(autouse=True)
def closed(match, settings):
    """Once the first table has been made."""
    settings.INVITE = PHRASE


def sent(phrase):
    return {"HTTP_X_INVITE": phrase.encode().decode("latin-1")}


def test_a_device_gives_the_phrase_once_and_loses_nothing_by_a_wrong_one(phone):
    page = phone.get("/").press("Start", name_0="Zoë")
    assert (page.error_beside("invite"), page.values["name_0"]) == (str(admission.ASK), "Zoë")
    page = page.press("Start", invite="hearts")
    assert (page.error_beside("invite"), page.values["invite"]) == (str(admission.WRONG), "hearts")
    assert Table.objects.count() == 1
    assert Played.on(page.press("Start", invite=" TRÈFLE  Trumps")).table.name == "Zoë's group"
    for path in ("/", "/events/new/", "/import/", "/about/"):
        assert FIELD not in phone.get(path).text
        assert FIELD in Phone().get(path).text
    phone.get("/events/new/").press("Make", entrants=PAIRS)
    assert Event.objects.count() == 1


def test_an_open_site_never_asks(phone, settings):
    settings.INVITE = ""
    assert [FIELD in phone.get(path).text for path in ("/", "/events/new/", "/import/", "/about/")] == [
        False
    ] * 4
    assert admission.COOKIE not in phone.client.cookies


def test_a_new_phrase_is_asked_for_again(phone, settings):
    phone.get("/about/").press("Use this phrase", invite=PHRASE)
    settings.INVITE = "another"
    assert phone.get("/").press("Start").error_beside("invite") == str(admission.ASK)


def test_every_link_opens_and_a_table_plays_on_without_it(match, scorer, phone):
    assert [phone.get(path).status for path in (match.path, match.table_path)] == [200, 200]
    assert match.put(1, written(MADE)).status_code == 200
    assert match.another().table == match.table
    assert FIELD not in (home := scorer.get("/")).text
    assert (
        Played.on(
            home.press("Start", **{f"name_{n}": each for n, each in enumerate(match.match.players)})
        ).table
        == match.table
    )
    assert "Imported 1 match" in Importer(scorer, sheet(WEEK_1), match.table_path).press("Import").text
    strangers = scorer.get("/").press("Start", name_0="Wu", name_1="Xi", name_2="Yo", name_3="Zo")
    assert strangers.error_beside("invite") == str(admission.ASK)


def test_an_event_needs_it_even_at_a_table(match, scorer):
    for path in ("/events/new/", f"{match.table_path}events/new/"):
        page = scorer.get(path).press("Make", entrants=PAIRS, format="round_robin")
        assert page.error_beside("invite") == str(admission.ASK)
    assert not Event.objects.exists()
    page.press("Make", invite=PHRASE)
    assert Event.objects.get().table == match.table


def test_an_import_needs_it_to_make_a_table_or_an_event(match, scorer, phone, settings):
    settings.INVITE = ""
    event_file = content_of(phone.client.get(f"{Hall().event.get_absolute_url()}export.json"))
    settings.INVITE = PHRASE
    for importer in (Importer(phone, sheet(WEEK_1)), Importer(scorer, event_file, match.table_path)):
        assert importer.page.error_beside("invite") == str(admission.ASK)
        assert "Imported" in importer.choose(invite=PHRASE).press("Import").text


def test_a_match_begun_with_no_server_waits_for_it(phone):
    phone.get("/")

    def report():
        body = {"content_type": "application/json", "HTTP_ACCEPT": "application/json"}
        return phone.send("/scoring/", {"id": "a", "match": match_of()}, **body)

    assert (report().status_code, "About this site" in report().json()["error"]) == (422, True)
    phone.get("/").follow("About this site").press("Use this phrase", invite=PHRASE)
    assert report().status_code == 200


@pytest.mark.parametrize(("path", "body"), [("/api/matches", match_of()), ("/api/events", plan())])
def test_the_api_takes_it_in_a_header(path, body):
    for refused in (call("POST", path, body), call("POST", path, body, **sent("hearts"))):
        assert (refused.status_code, "X-Invite" in refused.json()["error"]) == (403, True)
    assert Table.objects.count() == 1
    assert call("POST", path, body, **sent(PHRASE)).status_code == 201


def test_a_token_does_not_stand_in_for_it_to_make_an_event(match):
    token = match.table.scorer_token
    assert call("POST", "/api/events", plan(), token).status_code == 403
    assert call("POST", "/api/events", plan(), token, **sent(PHRASE)).status_code == 201


def test_it_cannot_be_found_by_trying():
    statuses = [call("POST", "/api/matches", match_of(), **sent(f"guess {n}")).status_code for n in range(31)]
    assert statuses == [403] * 30 + [429]
    assert call("POST", "/api/matches", match_of(), **sent(PHRASE)).status_code == 429
    assert (
        call("POST", "/api/matches", match_of(), **sent(PHRASE), REMOTE_ADDR="192.0.2.7").status_code == 201
    )


def test_about_says_what_is_kept_and_whom_to_contact(phone, settings):
    assert "has left no address" in phone.get("/about/").text
    settings.CONTACT, settings.KEEP_BACKUPS = "<b>Pat</b> at pat@example.com", 7
    page = phone.get("/about/")
    assert all(words in page.text for words in (settings.CONTACT, "90 days", "the last 7 are kept"))
    assert (page.link("pat@"), PHRASE in page.response.text) == ("mailto:pat@example.com", False)
    settings.KEEP_BACKUPS = 0
    assert "There are no daily backups" in phone.get("/about/").text

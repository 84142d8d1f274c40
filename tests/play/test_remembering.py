"""What Home remembers for someone who only watches, and saying which name is yours."""

from scorekeeper.play import remembered
from scorekeeper.tables.models import Grant, Table
from tests.play.phones import Phone, created
from tests.statistics.figures import add, result
from tests.tables.scorers import MADE


def listed(phone):
    links = [link for item in phone.get("/").root.all("li") for link in item.all("a")]
    return [each.attrs["href"] for each in links if each.attrs["href"].startswith(("/m/", "/t/"))]


def own_name(page):
    return page.root.all(id="own-line")[0].attrs["data-name"]


def test_home_lists_the_matches_that_were_watched_latest_first(phone):
    matches = [created(MADE) for _ in range(7)]
    for each in (*matches, matches[3]):
        phone.get(each.path)
    assert listed(phone) == [matches[each].path for each in (3, 6, 5, 4, 2)]
    assert listed(Phone()) == []


def test_home_leads_with_whatever_was_watched_last(match, phone):
    other = created()
    for path in (match.table_path, other.path, match.table_path):
        phone.get(path)
        assert phone.get("/").link("Watch:") == path


def test_a_watched_match_does_not_lead_to_its_group(match, phone):
    phone.get(match.path).follow("Which one are you?").press("Bob")
    assert match.table.link not in phone.get("/").response.text


def test_a_watched_group_stands_for_its_matches(match, phone):
    phone.get(match.path)
    phone.get(match.table_path)
    assert listed(phone) == [match.table_path]


def test_forgetting_takes_the_name_too(match, phone):
    phone.get(match.path).follow("Which one are you?").press("Bob")
    phone.get("/").press("Forget")
    assert listed(phone) == []
    assert own_name(phone.get(match.path)) == ""


def test_what_was_forgotten_by_a_slip_is_one_tap_away(phone):
    match = created(players=["<b>Ann</b>", "Bob", "Cat", "Dan"])
    phone.get(match.table_path)
    page = phone.get("/").press("Forget")
    assert "Forgotten: <b>Ann</b>'s group." in page.text
    page.follow("Watch it again")
    assert listed(phone) == [match.table_path]


def test_a_group_named_for_a_right_to_left_player_is_listed_left_to_right(phone):
    phone.get(created(players=["שרה", "Bob", "Cat", "Dan"]).table_path)
    assert "\u2068Group of שרה\u2069" in phone.get("/").text


def test_a_replaced_link_is_no_longer_listed(match, phone):
    phone.get(match.table_path)
    match.owner().get(f"{match.table_path}links/").press("Replace the group link")
    assert listed(phone) == []


def test_a_cookie_that_this_server_did_not_sign_is_as_none(match, phone):
    phone.get(match.path)
    phone.client.cookies[remembered.COOKIE] = phone.client.cookies[remembered.COOKIE].value[:-2]
    assert listed(phone) == []


def test_a_name_holds_for_the_groups_other_matches_and_gives_no_right(match, phone):
    assert own_name(phone.get(match.path).follow("Which one are you?").press("Bob")) == "Bob"
    assert own_name(phone.get(match.another().path)) == "Bob"
    assert own_name(phone.get(created().path)) == ""
    assert phone.send(f"{match.path}undo/").status_code in (403, 404)
    assert not Grant.objects.exists()


def test_a_match_offers_only_its_own_players(match, phone):
    add(match.table, result("Eve", "Fay"))
    assert "Eve" not in phone.get(f"{match.path}me/").text
    assert phone.send(f"{match.path}me/", {"name": "Eve"}).status_code == 422


def test_a_name_follows_a_rename(match, phone, scorer):
    phone.get(f"{match.path}me/").press("Bob")
    scorer.get(f"{match.table_path}settings/").follow("Bob").press("Rename", name="Robert")
    assert own_name(phone.get(match.path)) == "Robert"


def test_home_gives_your_record_in_each_group(match, phone):
    Table.objects.update(name="Fridays")
    add(match.table, result("Ann", "Bob"), result("Bob", "Ann"), result("Bob", "Cat", game="nines"))
    phone.get(f"{match.table_path}me/").press("Bob")
    assert "Fridays You, Bob, have won 2 of 3" in phone.get("/").text

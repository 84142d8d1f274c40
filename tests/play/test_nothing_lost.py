"""What a table has typed outlives a slip, a stale page, and a trip through its own export."""

import json
from datetime import date

import pytest

from scorekeeper.rules.spades.game import Spades
from scorekeeper.statistics.models import Season
from scorekeeper.tables.models import RuleSet, StoredMatch, Table
from tests.events.halls import Hall
from tests.play.phones import Phone, content_of, created, upload
from tests.statistics.figures import add, result
from tests.tables.scorers import MADE

RECORDED = {"result": {"totals": [533, 122]}, "started_at": "2026-03-06T12:00:00+00:00"}


@pytest.mark.parametrize(("path", "button"), [("", "Reopen"), ("result/", "Take it back")])
def test_undo_puts_back_a_result_that_was_reopened(path, button):
    match = created(**RECORDED)
    before, scorer = match.match, match.scorer()
    page = scorer.get(match.path + path).press(button)
    assert match.row.status == "playing"
    assert "Ann & Cat 533, Bob & Dan 122" in scorer.get(f"{match.path}changes/").text
    page.press("Undo reopening")
    assert (match.match, match.row.status) == (before, "won")


def test_that_undo_does_not_overrule_a_newer_ending():
    match = created(**RECORDED)
    page = match.scorer().get(match.path).press("Reopen")
    match.scorer().get(f"{match.path}result/").press("Save", total_0="1", total_1="2")
    assert (page.press("Undo reopening").status, match.row.summary["totals"]) == (409, [1, 2])


@pytest.fixture
def group(match):
    table = match.table
    Season.objects.create(
        table=table, name="Spring", first_day="2024-03-01", last_day="2024-05-31", ranked_by="won"
    )
    Season.objects.create(table=table, name="Open", first_day="2024-06-01", fewest_matches=3)
    written = Spades.of(4, {"target": 350}).written()
    RuleSet.objects.create(table=table, name="Fridays", game="spades", players=4, written=written)
    table.players.filter(name="Dan").update(is_hidden=True)
    return content_of(Phone().client.get(f"{match.table_path}export.json"))


def kept_by(table):
    return (
        list(
            table.seasons.order_by("pk").values_list(
                "name", "first_day", "last_day", "fewest_matches", "ranked_by"
            )
        ),
        [(each.name, each.rules) for each in table.rule_sets.all()],
        [each.name for each in table.players.filter(is_hidden=True)],
    )


def imported(phone, path, file):
    phone.get(path)
    return phone.post(path, {"file": upload(file), "confirm": "1", "csrfmiddlewaretoken": "c" * 32})


def test_deleting_a_table_and_importing_its_download_keeps_the_group(match, group):
    before, owner = kept_by(match.table), match.owner()
    owner.get(f"{match.table_path}delete/").press("Delete everything")
    page = imported(owner, "/import/", group)
    assert "Imported 1 match, with 2 seasons, 1 set of rules and 1 hidden player." in page.text
    assert kept_by(Table.objects.get()) == before


def test_an_import_leaves_what_the_table_has_under_the_same_name(match, scorer, group):
    match.table.seasons.filter(name="Open").delete()
    match.table.seasons.update(last_day="2024-04-30")
    match.table.players.update(is_hidden=False)
    assert "Imported 1 season." in imported(scorer, f"{match.table_path}import/", group).text
    seasons, rule_sets, hidden = kept_by(match.table)
    assert ([each[2] for each in seasons], len(rule_sets), hidden) == ([date(2024, 4, 30), None], 1, [])


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"seasons": [{"name": "A", "first_day": "1/2/2024"}]}, 'Season 1: "first_day" must be a day'),
        (
            {"seasons": [{"name": "A", "first_day": "2024-02-02", "last_day": "2024-02-01"}]},
            "cannot end before",
        ),
        (
            {"rule_sets": [{"name": "A", "game": "spades", "players": 9}]},
            "Set of rules 1: Spades is for 2 to 6",
        ),
        ({"hidden_players": "Dan"}, '"hidden_players" must be a list'),
    ],
)
def test_a_group_that_cannot_be_read_is_refused_by_name(phone, table, words):
    page = imported(
        phone, "/import/", json.dumps({"table": table, "matches": [result("Ann", "Bob")]}).encode()
    )
    assert (words in page.error_beside("file"), Table.objects.count()) == (True, 0)


def test_the_page_that_deletes_a_table_offers_its_events_files(match):
    hall = Hall(token=match.table.scorer_token)
    assert match.owner().get(f"{match.table_path}delete/").link("Block party") == f"{hall.path}export.json"


def test_every_deleted_match_can_be_brought_back(match, scorer):
    oldest, *_ = add(
        match.table, result("Old", "Older", at="2020-01-01T20:00Z"), *[result("Ann", "Bob")] * 50
    )
    StoredMatch.objects.exclude(pk=match.stored.pk).update(is_deleted=True)
    page = scorer.get(f"{match.table_path}settings/").follow("Older ›").press("Bring back")
    assert page.path == oldest.get_absolute_url()


def test_a_stale_settings_form_keeps_another_scorers_time_zone(match, scorer):
    stale = scorer.get(f"{match.table_path}settings/")
    match.scorer().get(stale.path).press("Save", time_zone="Asia/Tokyo")
    assert "“Time zone” had changed since that page was opened" in stale.press("Save", name="Fridays").text
    assert (match.table.name, match.table.time_zone) == ("Fridays", "Asia/Tokyo")
    stale.press("Save")  # Back, and the name is typed as it first was.
    assert (match.table.name, match.table.time_zone) == ("Ann's group", "Asia/Tokyo")


def test_other_stale_forms_keep_what_they_did_not_change(match, scorer):
    season = Season.objects.create(table=match.table, name="Spring", first_day="2024-03-01")
    for path, theirs, ours in (
        (f"{match.path}settings/", {"title": "Final", "date": "2024-03-01T20:00"}, {"side_0": "Us"}),
        (f"{match.path}paper/", {"start_total_0": "100"}, {"start_total_1": "50"}),
        (f"{match.table_path}seasons/{season.pk}/", {"last_day": "2024-05-31"}, {"name": "Lent"}),
    ):
        stale = scorer.get(path)
        match.scorer().get(path).press("Save", **theirs)
        stale.press("Save", **ours)
        assert (theirs | ours).items() <= scorer.get(path).values.items()


def test_a_stale_plan_is_asked_about_before_it_undoes_another_organisers():
    hall = Hall()
    stale = hall.organiser().get(f"{hall.desk}plan/")
    hall.organiser().get(stale.path).press("Save", rule_target="300")
    asked = stale.press("Save", title="Finals")
    assert ("have changed since" in asked.text, asked.values["title"]) == (True, "Finals")
    assert hall.read()["rules"] == {"target": 300}
    asked.press("Save", rule_target="300")
    assert (hall.read()["title"], hall.read()["rules"]) == ("Finals", {"target": 300})


def test_a_second_tap_on_a_deletion_or_a_merge_ends_where_the_first_did(match):
    owner, other, hall = match.owner(), match.another(MADE, players=["Anne", *"XYZ"]), Hall()
    organiser, ann = Phone().join(f"/organise/{hall.token}"), match.table.players.get(name="Ann")
    for page, button, typed in (
        (owner.get(f"{match.table_path}settings/").follow("Anne"), "Merge them", {"into": ann.pk}),
        (owner.get(f"{other.path}end/"), "Delete this match", {}),
        (owner.get(f"{match.table_path}delete/"), "Delete everything", {}),
        (organiser.get(f"{hall.desk}delete/"), "Delete", {}),
    ):
        first, second = page.press(button, **typed), page.press(button, **typed)
        assert (second.status, second.path) == (200, first.path) != (200, page.path)

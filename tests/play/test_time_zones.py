"""A group's time zone: the list in its settings, and dates that were typed."""

import json
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.tables.models import Table
from tests.play.phones import Played, content_of, created, upload
from tests.tables.scorers import MADE


def settings(match):
    return match.scorer().get(f"{match.table_path}settings/")


def test_only_places_are_offered_by_region(match):
    (zones,) = settings(match).root.all("select", name="time_zone")
    offered = {each.attrs["value"]: each.text for each in zones.all("option")}
    assert offered.keys().isdisjoint({"W-SU", "Asia/Calcutta", "US/Eastern", "Etc/GMT+5"})
    assert [zone for zone in offered if "/" not in zone] == ["UTC"]
    assert "New York, United States" in zones.all("optgroup", label="America")[0].text
    assert offered["Europe/Amsterdam"] == "Amsterdam, Netherlands"


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("W-SU", "Moscow, Russia"), ("Etc/GMT+5", "Etc/GMT+5"), ("Asia/Tokyo", "Tokyo, Japan")],
)
def test_a_stored_zone_is_shown_and_kept(match, zone, shown):
    Table.objects.update(time_zone=zone)
    page = settings(match)
    assert [each.text for each in page.root.all("option", selected="")] == [shown]
    page.press("Save", name="Fridays")
    assert Table.objects.values_list("name", "time_zone").get() == ("Fridays", zone)


def test_a_browser_may_report_an_old_name(phone):
    match = Played.on(phone.get("/").press("Start the match", time_zone="Asia/Calcutta"))
    assert [each.text for each in settings(match).root.all("option", selected="")] == ["Kolkata, India"]


def test_a_typed_date_on_a_played_match_keeps_its_day_through_an_export_and_an_import(match, scorer):
    redated = match.another(MADE, started_at="2026-03-01T20:00Z", ended="called")
    scorer.get(f"{redated.path}settings/").press("Save the names", date="2026-03-06T05:00")
    file, abroad = content_of(scorer.client.get(f"{redated.path}export.json")), created()
    for zone in ("Pacific/Honolulu", "Pacific/Auckland"):
        abroad.scorer().get(f"{abroad.table_path}settings/").press("Save", time_zone=zone)
        abroad.scorer().send(f"{abroad.table_path}import/", {"file": upload(file), "confirm": "1"})
        assert abroad.table.matches.get(key=redated.row.key).played_at.astimezone(ZoneInfo(zone)).day == 6


@pytest.mark.parametrize("rest", [{"finished_at": "2026-03-06T05:00Z"}, {"result": {"totals": [500, 0]}}])
def test_a_file_that_marks_a_date_it_lacks_does_not_stop_a_change_of_zone(match, scorer, rest):
    filed = {"game": "spades", "players": ["Ann", "Bob", "Cat", "Dan"], "key": "k", "date_typed": True}
    file = json.dumps({**filed, **rest}).encode()
    scorer.send(f"{match.table_path}import/", {"file": upload(file), "confirm": "1"})
    played_at = match.table.matches.get(key="k").played_at
    settings(match).press("Save", time_zone="Pacific/Honolulu")
    assert match.table.time_zone == "Pacific/Honolulu"
    assert match.table.matches.get(key="k").played_at == played_at

"""The list of time zones in a group's settings."""

import pytest

from scorekeeper.tables.models import Table
from tests.play.phones import Played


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

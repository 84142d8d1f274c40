"""However many players, devices and corrections a table has, its pages stay small and all can be reached."""

import pytest
from django.urls import reverse

from scorekeeper.statistics.models import Season
from scorekeeper.tables.models import Grant
from tests.statistics.figures import add, result
from tests.tables.scorers import MADE, written

GUESTS = [f"Guest {number:04}" for number in range(900)]
SMALL = 100_000
MOST_NAMED = 300 + 20 * 4  # A list to choose from, and a page of the history.


@pytest.fixture
def crowd(match):
    """Ann has lost with each of 300 partners, to 600 opponents who are all level."""
    threes = (GUESTS[first : first + 3] for first in range(0, len(GUESTS), 3))
    add(match.table, *(result(f"Ann,{one}", f"{two},{three}", winner=1) for one, two, three in threes))
    return match


def path(match, route):
    ann = match.table.players.get(name="Ann").pk
    return reverse(route, args=[match.table.link, *([ann] if route.endswith("player") else [])])


def every_page(page):
    pages = [page]
    while "Next ›" in pages[-1].text:
        pages.append(pages[-1].follow("Next ›"))
    return pages


def named_in(pages, *tags):
    return sorted({each.text for page in pages for each in page.root.all(*tags)} & set(GUESTS))


def test_no_page_grows_with_the_players(crowd):
    days = {"first_day": "2024-01-01", "last_day": "2024-12-31"}
    season = Season.objects.create(table=crowd.table, name="All level", ranked_by="won", **days)
    owner = crowd.owner()
    routes = ("table", "statistics", "player", "table-settings", "edit-player", "new-match", "record-result")
    for address in (
        *(path(crowd, each) for each in (*routes, "recap", "seasons")),
        f"{crowd.path}substitute/",
    ):
        page = owner.get(f"{address}?season={season.pk}")
        assert page.status == 200
        assert len(page.response.content) < SMALL, address
        assert sum(name in page.response.text for name in GUESTS) <= MOST_NAMED, address


def test_every_player_is_on_some_page(crowd, scorer):
    for route, tag in (("table-settings", "b"), ("statistics", "a"), ("player", "a")):
        assert named_in(every_page(scorer.get(path(crowd, route))), tag) == GUESTS, route


def test_any_player_can_be_found_merged_and_filtered_by(crowd, scorer):
    settings, last = f"{crowd.table_path}settings/", crowd.table.players.get(name="Guest 0899")
    assert "Nobody’s name has that" in scorer.get(f"{settings}?find=%00%25").text
    assert named_in([scorer.get(f"{settings}?find=GUEST+089")], "b") == GUESTS[890:]
    history = scorer.get(f"{crowd.table_path}?player={last.pk}")
    assert ("Export 1 match" in history.text, history.values["player"]) == (True, str(last.pk))

    form = scorer.get(f"{settings}?find=0000").follow("Guest 0000")
    assert ("Find anyone else by name" in form.text, "Guest 0899" in form.text) == (True, False)
    merged = scorer.get(f"{form.path}?find=0899").press("Merge", into=last.pk)
    assert "Guest 0000 is now Guest 0899" in merged.text


def test_a_small_table_meets_no_search_or_pages(match, scorer):
    for route in ("table-settings", "edit-player"):
        page = scorer.get(path(match, route))
        assert (page.root.all(role="search"), page.root.all("nav", **{"class": "pages"})) == ([], [])


def test_devices_come_in_pages(match):
    Grant.objects.bulk_create(Grant(table=match.table, device=name, label=name) for name in GUESTS[:120])
    pages = every_page(match.owner().get(f"{match.table_path}links/"))
    assert [len(named_in([page], "b")) for page in pages] == [50, 50, 20]
    assert named_in(pages, "b") == GUESTS[:120]


def test_a_hand_shows_its_latest_corrections_and_leads_to_the_rest(match, phone):
    match.put(1, was := written(MADE))
    for bid in range(1, 14):
        match.put(1, hand := written(f"4 3 3 {bid} / 4 3 3 3"), was)
        was = hand
    page = phone.get(reverse("arithmetic", args=[match.id, 1]))
    assert (page.text.count("✎"), page.text.endswith("Dan bid 13, not 12")) == (10, True)
    assert "Dan bid 1, not 3" not in page.text
    assert "Dan bid 1, not 3" in page.follow("Earlier corrections").text

"""The manual names only what exists."""

import re

import pytest
from django.urls import is_valid_path

from tests.servers import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_file_and_test_that_it_names_exists(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    files = [ROOT / path for path in re.findall(r"`((?:scorekeeper|static|tests)/[\w./-]+)[`:]", text)]
    assert [path for path in links + files if not path.exists()] == []
    for file, test in re.findall(r"`([\w/]+\.py)::(\w+)`", text):
        assert f"def {test}(" in (ROOT / "tests" / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_heading_that_it_links_to_exists(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8")):
        target = (page.parent / file if file else page).read_text(encoding="utf-8").lower()
        headings = re.findall(r"^#+ (.+)", target, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


@pytest.mark.parametrize(
    "path",
    [
        *(f"/m/link/{page}" for page in ("", "tv/", "print/")),
        *(f"/t/link/{page}" for page in ("", "statistics/", "seasons/new/", "players/1/edit/", "import/")),
        *("/e/link/", "/e/link/projector/", "/events/new/", "/how-to-play/spades/"),
        *(f"/{right}/token" for right in ("join", "own", "card", "organise")),
        *("/m/link/entries", "/scoring/", "/scoring/handle"),  # Where a phone sends what has waited on it.
    ],
)
def test_an_address_that_people_keep_is_served(path):
    assert is_valid_path(path)

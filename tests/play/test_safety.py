"""Headers and markup, on every page."""

import csv
import io
import json

import openpyxl
import pytest

from tests.play.phones import content_of, created
from tests.play.routes import paths, readable
from tests.tables.scorers import MADE, written

HOSTILE = [
    '</script><b id="x">',
    '"\' id="x" a=\'{{7}}',
    "a\r\n\r\ndata: b\x00c\u2028",
    "\u202eשרה\ud800\u2066",
]
TAMED = ['</script><b id="x">', '"\' id="x" a=\'{{7}}', "a data: bc", "שרה"]


def html_pages(phone, match):
    pages = (phone.get(path) for path in readable(match))
    return [page for page in pages if page.response["Content-Type"].startswith("text/html")]


@pytest.fixture
def hostile():
    note = [{"side": 0, "points": 1, "note": "".join(HOSTILE)}]
    fields = {"players": HOSTILE, "title": "".join(HOSTILE), "ended": "called"}
    match = created(written(MADE, adjustments=note, key=HOSTILE[0]), **fields)
    match.another(MADE, side_names=HOSTILE[:2], **fields)
    match.put(1, {"bids": [3, 2, 2, 2]}, written(MADE))
    return match


def test_no_page_has_inline_script_or_style_or_loads_from_elsewhere(hostile, phone):
    for page in [*html_pages(hostile.owner(), hostile), *html_pages(phone, hostile), phone.get("/nowhere")]:
        policy = page.response["Content-Security-Policy"]
        assert (policy.startswith("default-src 'self';"), "unsafe" in policy) == (True, False)
        for element in page.root.all():
            assert not [name for name in element.attrs if name.startswith(("on", "hx-on", "style"))], (
                page.path
            )
            assert element.tag != "style", page.path
            if element.tag in ("script", "link", "img") and element.attrs.get("type") != "application/json":
                assert (element.attrs.get("src") or element.attrs["href"]).startswith("/"), page.path


def test_only_the_home_page_and_the_guides_may_be_indexed(match, phone):
    open_to_robots = {
        name for name, path in paths(match).items() if "X-Robots-Tag" not in phone.client.get(path)
    }
    assert open_to_robots == {"home", "guide"}
    assert phone.get(match.path).response["X-Robots-Tag"] == "noindex, nofollow"


def test_a_link_previews_with_the_names_and_score(phone):
    match = created(MADE)
    for path in (match.path, match.table_path):
        tags = {
            each.attrs.get("property"): each.attrs.get("content") for each in phone.get(path).root.all("meta")
        }
        assert tags["og:title"] == "Ann & Cat 70, Bob & Dan 60"
        assert tags["og:description"] == "Spades to 500. In play after 1 hand. Ann & Cat 70, Bob & Dan 60."
        assert tags["og:image"].startswith("http://testserver/static/")


def test_hostile_names_harm_no_page(hostile, phone):
    assert hostile.read()["players"] == TAMED
    for page in [*html_pages(hostile.owner(), hostile), phone.get(hostile.path)]:
        assert (page.status, page.root.all(id="x")) == (200, []), page.path
        assert not set(page.response.text) & set("\x00\u202e\u2066"), page.path
    assert TAMED[0] in phone.get(hostile.path).text


def test_hostile_names_harm_no_event(hostile, phone):
    lines = phone.client.get(f"{hostile.path}live").text.splitlines()
    assert [line.partition(":")[0] for line in lines] == ["retry", "id", "data", ""]


def test_hostile_names_harm_no_export_or_header(hostile, phone):
    for path in (hostile.path, hostile.table_path):
        responses = {
            suffix: phone.client.get(f"{path}export.{suffix}") for suffix in ("json", "csv", "xlsx", "txt")
        }
        assert all(each["Content-Disposition"].isascii() for each in responses.values())
        files = {suffix: content_of(each) for suffix, each in responses.items()}
        assert json.loads(files["json"])["matches"][0]["players"] == TAMED
        assert [row[4] for row in csv.reader(io.StringIO(files["csv"].decode()))][1:5] == TAMED
        assert [
            cell.value for cell in openpyxl.load_workbook(io.BytesIO(files["xlsx"]))["Hands"]["E"][1:5]
        ] == TAMED
        assert TAMED[2] in files["txt"].decode()


def test_hostile_names_typed_into_a_form_are_escaped_when_it_comes_back(phone):
    typed = {f"name_{seat}": name for seat, name in enumerate([*HOSTILE[:3], HOSTILE[0]])}
    page = phone.get("/").press("Start the match", **typed)
    assert (page.status, page.root.all(id="x"), page.values["name_1"]) == (422, [], HOSTILE[1])


def test_only_the_health_check_answers_to_a_name_that_is_not_the_public_one(settings, phone):
    settings.ALLOWED_HOSTS = ["cards.example.com", "localhost"]
    assert [phone.get(path, HTTP_HOST="192.0.2.7:8000").status for path in ("/healthz", "/")] == [200, 400]

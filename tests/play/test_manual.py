"""docs/reference/api.md says what the API does, and docs/reference/promises.md how often."""

import json
import re

from scorekeeper.server import limits
from scorekeeper.tables import sizes
from tests.play.phones import call
from tests.rules.pages import page, quoted, table

MANUAL = page("docs/reference/api.md")


def test_the_example_runs_as_shown():
    links, statuses = {}, []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL):
        if language == "http":
            head, body = re.sub(r"<(\w+)>", lambda name: links[name[1]], block).split("\n\n")
            request, *lines = head.splitlines()
            headers = dict(line.split(": ") for line in lines)
            token = headers.get("Authorization", "").removeprefix("Bearer ")
            response = call(*request.split(), body.encode(), token, headers.get("Idempotency-Key"))
            links.update(response.json() if response.status_code == 201 else {})
            statuses.append(response.status_code)
        else:
            assert response.json().get("score", response.json()) == json.loads(block)
    assert statuses == [201, 200, 200, 200]
    assert list(links) == [quoted(row[0])[0] for row in table(MANUAL, "Field")]


def test_the_rate_limits_are_as_stated():
    stated = dict(table(page("docs/reference/promises.md"), "What"))
    assert stated[f"From one address in {limits.WINDOW_SECONDS // 60} minutes, for each worker"] == (
        f"{limits.CREATING.most} new matches, {limits.FOUNDING.most} new events, "
        f"{limits.DRAWING.most:,} draws, {limits.SIGNING_UP.most} sign-ups, "
        f"{limits.IMPORTING.most} imports, {limits.GUESSING.most:,} different wrong links"
    )


def test_the_limits_on_room_are_as_stated():
    stated = dict(table(page("docs/reference/promises.md"), "What"))
    assert f"{sizes.MOST_BYTES // 1000} KB" in stated["Hands in a match"]
    assert stated["Wrong invitation phrases, likewise"].startswith(f"{limits.WRONG_PHRASES.most}.")
    assert stated["Stored from one address in a day, for each worker"].startswith(
        f"{limits.BYTES_IN_A_DAY / 1e9:g} GB. Apart from imports, a tenth of the free disk, "
        f"or {limits.BYTES_IN_AN_EVENING / 1e6:g} MB"
    )

"""Every release's database, backup and files open on both databases. Its own file says what is in them."""

import json
import shutil

import pytest

from tests import test_release_1, test_release_2, test_release_3
from tests.live.clients import Device
from tests.releases import holds, holds_once_imported, imported

RELEASES = {"1": test_release_1, "2": test_release_2, "3": test_release_3}
pytestmark = pytest.mark.parametrize("known", RELEASES.values(), ids=RELEASES)


def test_its_database_opens(known, upgraded):
    known.check_everything_opens(upgraded(known.RELEASE))


def test_its_backup_restores(known, new_server, new_database, tmp_path):
    server = new_server(**new_database())
    restored = server.run("restore", shutil.copy(known.RELEASE.folder / "installation.backup", tmp_path))
    assert restored.returncode == 0, restored.stderr
    known.check_everything_opens(server.start())


def test_its_files_import_the_same(known, live):
    for name in known.FILES:
        with Device(live.url) as device:
            page = imported(device, (known.RELEASE.folder / f"{name}.json").read_bytes())
            exported = device.get(f"{page}export.json").json()
        assert holds_once_imported(exported, known.RELEASE.read(name)), name


def test_its_history_scores_the_same(known, server):
    scored = server.run("score", known.RELEASE.folder / "history.json", "--json")
    assert holds(json.loads(scored.stdout), known.RELEASE.read("history"))

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests import test_release_1, test_release_2
from tests.hosting.load import hand, whole_hands
from tests.servers import complaint

LATER_MIGRATIONS = """
from scorekeeper.tables import migrations
__path__ += migrations.__path__
"""
LATER_MIGRATION = """
from pkgutil import iter_modules
from django.db import migrations, models
from scorekeeper.tables.migrations import __path__ as present

class Migration(migrations.Migration):
    dependencies = [("tables", max(module.name for module in iter_modules(present)))]
    operations = [migrations.AddField("table", "motto", models.TextField(null=True))]
"""
KILLED_MIGRATION = """
import os
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("tables", "9998_later")]
    operations = [migrations.RunPython(lambda *given: "KILLED" in os.environ and os.kill(os.getpid(), 9))]
"""
LATER_SETTINGS = """
from scorekeeper.settings import *
MIGRATION_MODULES = {"tables": "later_migrations"}
"""


@pytest.fixture
def later_release(tmp_path):
    """The settings that make this release one with further migrations."""
    (tmp_path / "later_migrations").mkdir()
    (tmp_path / "later_migrations/__init__.py").write_text(LATER_MIGRATIONS)
    (tmp_path / "later_migrations/9998_later.py").write_text(LATER_MIGRATION)
    (tmp_path / "later_migrations/9999_killed.py").write_text(KILLED_MIGRATION)
    (tmp_path / "later_settings.py").write_text(LATER_SETTINGS)
    return {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}


def test_an_upgrade_backs_up_first_and_the_old_release_can_go_back(new_server, new_database, later_release):
    database = new_database()
    old = new_server(**database).start()
    match = old.new_match()
    match.put(1, hand(1))
    old.kill()
    assert list(old.data_dir.glob("backups/before-*")) == []

    new = new_server(folder=old.data_dir.parent, **database, **later_release).start()
    (before_upgrade,) = old.data_dir.glob("backups/before-upgrade-*.backup")
    assert match.put(2, hand(2), via=new).status_code == 200
    new.kill()

    assert "newer Scorekeeper" in complaint(old.run("serve", "--host", "127.0.0.1", "--port", 0))
    from_the_later_release = old.data_dir.parent / "later.backup"
    assert new.run("backup", from_the_later_release).returncode == 0
    old = new_server(folder=old.data_dir.parent, **new_database())  # On PostgreSQL, an empty one.
    assert old.run("restore", before_upgrade).returncode == 0
    assert "newer Scorekeeper" in complaint(old.run("restore", from_the_later_release))
    assert whole_hands(match, via=old.start()) == 1


def test_a_command_does_not_upgrade_the_database_under_a_running_server(new_server, later_release):
    old = new_server().start()
    new = new_server(folder=old.data_dir.parent, **later_release)
    assert "An older Scorekeeper is still running" in complaint(new.run("tables"))
    assert old.run("tables").returncode == 0
    old.kill()
    assert new.run("tables").returncode == 0


def test_a_later_release_restores_an_older_backup(server, new_server, new_database, later_release, tmp_path):
    match = server.new_match()
    match.put(1, hand(1))
    assert server.run("backup", tmp_path / "old.backup").returncode == 0
    database = new_database()
    new = new_server(**database, **later_release)
    assert new.run("restore", tmp_path / "old.backup").returncode == 0
    assert whole_hands(match, via=new.start()) == 1
    old = new_server(folder=new.data_dir.parent, **database)
    assert "newer Scorekeeper" in complaint(old.run("serve", "--host", "127.0.0.1", "--port", 0))


def test_a_killed_upgrade_leaves_the_database_and_its_backup_to_the_old_release(
    new_server, new_database, later_release
):
    database = new_database()
    old = new_server(**database).start()
    match = old.new_match()
    match.put(1, hand(1))
    old.kill()
    for _ in range(2):
        dying = new_server(folder=old.data_dir.parent, KILLED="1", **database, **later_release).launch()
        assert dying.process.wait(60) == -9
    assert whole_hands(match, via=old.start()) == 1
    old.kill()

    new = new_server(folder=old.data_dir.parent, **database, **later_release).start()
    assert whole_hands(match, via=new) == 1
    copies = list(old.data_dir.glob("backups/before-upgrade-*"))
    assert len(copies) == len({each.name[:25] for each in copies}) > 0  # One for a day's tries.
    for copy in copies:
        back = new_server()
        assert back.run("restore", copy).returncode == 0
        assert whole_hands(match, via=back.start()) == 1


def migrations_in(backup):
    with closing(sqlite3.connect(backup)) as file:
        return set(file.execute("SELECT app, name FROM django_migrations"))


@pytest.mark.services
@pytest.mark.parametrize("release", [test_release_1, test_release_2], ids=["1", "2"])
def test_a_released_postgresql_database_is_backed_up_as_it_was_and_upgraded(
    new_server, cluster, release, tmp_path
):
    server = release.RELEASE.install(new_server(**cluster.new_database()))
    release.check_everything_opens(server.start())
    (before,) = server.data_dir.glob("backups/before-upgrade-*")
    assert migrations_in(before) == migrations_in(
        shutil.copy(release.RELEASE.folder / "installation.backup", tmp_path)
    )
    copy = new_server()
    assert copy.run("restore", before).returncode == 0
    release.check_everything_opens(copy.start())

import pytest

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
LATER_SETTINGS = """
from scorekeeper.settings import *
MIGRATION_MODULES = {"tables": "later_migrations"}
"""


@pytest.fixture
def later_release(tmp_path):
    """The settings that make this release one with a further migration."""
    (tmp_path / "later_migrations").mkdir()
    (tmp_path / "later_migrations/__init__.py").write_text(LATER_MIGRATIONS)
    (tmp_path / "later_migrations/9999_later.py").write_text(LATER_MIGRATION)
    (tmp_path / "later_settings.py").write_text(LATER_SETTINGS)
    return {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}


def test_an_upgrade_backs_up_sqlite_first_and_the_old_release_can_go_back(new_server, later_release):
    old = new_server().start()
    match = old.new_match()
    match.put(1, hand(1))
    old.kill()
    assert list(old.data_dir.glob("backups/before-*")) == []

    new = new_server(folder=old.data_dir.parent, **later_release).start()
    (before_upgrade,) = old.data_dir.glob("backups/before-upgrade-*.backup")
    assert match.put(2, hand(2), via=new).status_code == 200
    new.kill()

    assert "newer Scorekeeper" in complaint(old.run("serve", "--host", "127.0.0.1", "--port", 0))
    assert old.run("restore", before_upgrade).returncode == 0
    (from_the_later_release,) = (old.data_dir / "backups").glob("before-restore-*")
    assert "newer Scorekeeper" in complaint(old.run("restore", from_the_later_release))
    old.start()
    assert whole_hands(match) == 1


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

import os
from contextlib import ExitStack, closing
from itertools import count

import pytest

from scorekeeper.live.stream import make_room
from tests.live.clients import Viewer
from tests.live.probe import probed
from tests.postgres import Cluster, Pooler
from tests.servers import Server

# A plain `pytest` leaves these out, and does not even import them. Each matches the end of a path.
SLOW = (
    *("browser/*", "hosting/*", "server/*"),
    *(f"management/test_{name}.py" for name in ("*backups", "commands", "serve", "tables", "upgrades")),
    *(f"live/test_{name}.py" for name in ("admission", "cost")),
    *("draws/test_rough_nights.py", "events/test_one_champion.py", "openapi/test_requests.py"),
    *("play/test_fuzz.py", "test_release*.py"),
)
QUICK_ALL_THE_SAME = "browser/test_a_match_of_spades.py"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")
    parser.addoption("--rest", action="store_true", help="Run only the slow tests.")


def pytest_ignore_collect(collection_path, config):
    is_named = config.args_source == config.ArgsSource.ARGS
    if is_named or config.getoption("--all") or not collection_path.match("test_*.py"):
        return None
    is_slow = any(map(collection_path.match, SLOW)) and not collection_path.match(QUICK_ALL_THE_SAME)
    return is_slow != config.getoption("--rest") or None


@pytest.fixture(scope="session", autouse=True)
def _servers_start_prepared(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    Server.prepared = (own if worker_id == "master" else own.parent) / "prepared"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server on SQLite, for tests that leave it running and as they found it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def new_server(tmp_path):
    """Makes servers that have not started yet, and kills them after the test."""
    numbers = count()

    def make(*arguments, folder=None, **settings):
        made = Server(folder or tmp_path / f"server-{next(numbers)}", *arguments, **settings)
        stack.push(made)
        return made

    with ExitStack() as stack:
        yield make


@pytest.fixture
def watch():
    """Opens streams, and closes them after the test."""
    make_room(2_000)
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(closing(Viewer(*arguments, **options)))


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def pooler(cluster):
    # It forgets a session's state after every transaction, so that nothing can work by luck.
    with Pooler(cluster, default_pool_size="3", server_reset_query_always="1") as running:
        yield running


SERVICES = {"postgresql": "cluster", "pgbouncer": "pooler"}


@pytest.fixture(
    scope="session", params=["sqlite", *(pytest.param(name, marks=pytest.mark.services) for name in SERVICES)]
)
def new_database(request):
    """Runs a test on each database. Call it for the settings that give a server an empty one."""
    return (
        request.getfixturevalue(SERVICES[request.param]).new_database if request.param in SERVICES else dict
    )


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def upgraded(request, new_server):
    """Runs a test on both databases. Call it for a running server with what a `Release` stored."""
    settings = dict if request.param == "sqlite" else request.getfixturevalue("cluster").new_database
    return lambda release, amended="": release.install(new_server(**settings()), amended).start()


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser's test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("TEST_SERVICES"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("services")])
        items[:] = [item for item in items if not item.get_closest_marker("services")]


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.fixture(scope="session")
def live(new_database, tmp_path_factory):
    """A server on each database, as it ships."""
    with Server(tmp_path_factory.mktemp("live"), **new_database()) as running:
        yield running


@pytest.fixture(scope="session")
def hasty(tmp_path_factory):
    """A server whose waits are short."""
    settings = probed({"live.hub.HEARTBEAT_SECONDS": 0.1, "server.gateway.UPLOAD_PAUSE_SECONDS": 1})
    with Server(tmp_path_factory.mktemp("hasty"), **settings) as running:
        yield running

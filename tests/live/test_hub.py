"""The hub, with the database's reads replaced."""

import asyncio
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from scorekeeper.live import hub, sources
from scorekeeper.live.sources import Board

TABLE = 7


def reading(version):
    return sources.Reading(TABLE, version, Board(version, str(version), ""))


@pytest.fixture
def database(monkeypatch):
    def revised(known):
        return {table: 1 for table, revision in known if revision != 1}

    reads = Mock(**{"read.return_value": reading(1), "revised.side_effect": revised})
    reads.sources = {
        "match": sources.Source(reads.read, versions=reads.versions),
        "table": sources.Source(reads.read),
        "event": sources.Source(reads.read, rest_seconds=0.05),
    }
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0.01)
    return reads


def with_a_viewer(database, scenario, kind="match"):
    async def run():
        running, viewer = hub.Hub(database.revised), asyncio.Event()
        running.start()
        channel = running.join(sources.Address(database.sources[kind], "link"), viewer)
        await running.refresh(channel)
        viewer.clear()
        await asyncio.wait_for(scenario(running, channel, viewer), 20)
        running.close()

    asyncio.run(run())


def test_there_is_no_heartbeat_while_the_board_may_be_stale(database, monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    answer, database.revised.side_effect = database.revised.side_effect, OperationalError

    async def scenario(running, channel, viewer):
        while database.revised.call_count < 6:
            await asyncio.sleep(0.01)
        assert not viewer.is_set()
        database.revised.side_effect = answer
        await viewer.wait()

    with_a_viewer(database, scenario)


def test_a_heartbeat_goes_only_to_links_that_have_been_silent(database, monkeypatch):
    monkeypatch.setattr(hub, "TURNS_IN_A_HEARTBEAT", 1000)

    async def scenario(running, channel, viewer):
        silent_viewer = asyncio.Event()
        silent = running.join(sources.Address(channel.address.source, "silent"), silent_viewer)
        await running.refresh(silent)
        silent_viewer.clear()
        silent.woken_at -= hub.HEARTBEAT_SECONDS
        channel.woken_at += 60  # However slowly this runs.
        await silent_viewer.wait()
        assert not viewer.is_set()

    with_a_viewer(database, scenario)


@pytest.mark.parametrize("revision", [3, 1, None], ids=["changed", "put back", "deleted"])
def test_a_sweep_reads_a_table_that_has_another_revision(database, revision):
    database.read.return_value = reading(2)

    async def scenario(running, channel, viewer):
        database.revised.side_effect = [{TABLE: revision}]
        database.read.return_value = revision and reading(revision)
        running.changed(None)
        await viewer.wait()
        database.revised.assert_called_once_with([(TABLE, 2)])
        assert channel.reading == database.read.return_value

    with_a_viewer(database, scenario)


def test_a_change_that_could_not_be_read_is_tried_again(database):
    async def scenario(running, channel, viewer):
        database.read.side_effect = [OperationalError] * 5 + [reading(2)]
        running.changed(TABLE)
        await viewer.wait()
        assert channel.reading.board.version == 2

    with_a_viewer(database, scenario)


def test_a_board_from_the_writer_is_sent_without_a_read(database):
    async def scenario(running, channel, viewer):
        running.written(channel.address, reading(2), None)
        running.changed(TABLE, 2)
        await asyncio.sleep(0.05)
        assert viewer.is_set()
        assert (channel.reading.board.version, database.read.call_count) == (2, 1)

    with_a_viewer(database, scenario)


@pytest.mark.parametrize(
    ("kind", "revision"),
    [("match", 2), ("table", 3)],
    ids=["another match", "a table, after a missed change"],
)
def test_a_board_from_the_writer_is_not_sent_to_a_link_that_may_not_show_it(database, kind, revision):
    async def scenario(running, channel, viewer):
        database.read.return_value = None  # The link was replaced meanwhile.
        other = sources.Address(database.sources["match"], "another-match")
        running.written(other, reading(revision), database.sources["table"])
        assert channel.reading.board.version == 1
        running.changed(TABLE, revision)
        await viewer.wait()
        assert channel.reading is None

    with_a_viewer(database, scenario, kind)


def test_of_many_watched_matches_only_the_changed_one_is_read(database):
    async def scenario(running, channel, viewer):
        other_viewer = asyncio.Event()
        other = running.join(sources.Address(channel.address.source, "other"), other_viewer)
        await running.refresh(other)
        other_viewer.clear()
        database.read.reset_mock()
        database.read.return_value = reading(2)
        database.versions.return_value = [("link", 2, 2, 0), ("other", 1, 2, 0)]
        running.changed(TABLE)
        await viewer.wait()
        assert [each.args[0] for each in database.read.call_args_list] == ["link"]
        assert (other_viewer.is_set(), other.reading.revision) == (False, 2)
        database.versions.return_value, database.read.return_value = [("link", 2, 3, 0)], None
        running.changed(TABLE)  # The other's link has been replaced.
        await other_viewer.wait()
        assert (other.reading, channel.reading.board.version) == (None, 2)

    with_a_viewer(database, scenario)


def test_an_events_board_is_read_once_for_a_burst_of_entries_and_misses_none(database):
    async def scenario(running, channel, viewer):
        for revision in range(2, 40):
            database.read.return_value = reading(revision)
            running.changed(TABLE, revision)
            await asyncio.sleep(0)
        while channel.reading.board.version < 39:
            await asyncio.sleep(0.01)
        assert database.read.call_count <= 4

    with_a_viewer(database, scenario, "event")

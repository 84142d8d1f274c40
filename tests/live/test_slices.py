import asyncio
import random
import tracemalloc

import pytest
from django.utils.safestring import SafeString

from scorekeeper.live import stream
from scorekeeper.live.compression import Gzip, Plain
from scorekeeper.live.sources import Board

BOARD = Board(1, "1", SafeString(random.Random(1).randbytes(2_000_000).hex()))


@pytest.mark.parametrize("coding", [Plain, Gzip])
def test_forty_stalled_viewers_hold_less_than_two_boards(coding):
    buffers = []

    async def stalling(message):
        buffers.append(bytearray(message["body"]))  # As the server's own copy.
        if len(message["body"]) > 100:
            await asyncio.Event().wait()

    async def watch():
        pieces = (coding().piece(BOARD.message, BOARD.deflated_message) for _ in range(40))
        viewers = [asyncio.create_task(stream.send_in_slices(stalling, parts)) for parts in pieces]
        await asyncio.sleep(0)
        assert not any(each.done() for each in viewers)
        return tracemalloc.get_traced_memory()[0]

    size = len(BOARD.message)
    assert len(BOARD.deflated_message) > size / 3
    tracemalloc.start()
    try:
        assert asyncio.run(watch()) < 2 * size
    finally:
        tracemalloc.stop()


def test_a_long_board_arrives_whole_and_a_short_one_in_one_piece():
    def sent(*parts):
        bodies = []

        async def send(message):
            bodies.append(message["body"])

        asyncio.run(stream.send_in_slices(send, list(parts)))
        return bodies

    assert b"".join(sent(b"head", BOARD.message, b"news")) == b"head" + BOARD.message + b"news"
    assert sent(b"head", b"board", b"news") == [b"headboardnews"]

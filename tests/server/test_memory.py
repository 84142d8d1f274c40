from scorekeeper.server.memory import Memory


def test_what_was_used_longest_ago_makes_room():
    memory = Memory(megabytes=1, bytes_in=len)
    for key in "abc":
        memory.keep(key, bytes(300_000))
    memory.get("a")
    memory.keep("d", bytes(600_000))
    assert [key for key in "abcd" if memory.get(key)] == ["a", "d"]


def test_what_is_too_large_is_not_kept_and_nor_is_what_it_replaces():
    memory = Memory(megabytes=1, bytes_in=len)
    memory.keep("a", b"old")
    assert len(memory.keep("a", bytes(1_000_001))) == 1_000_001
    assert memory.get("a") is None

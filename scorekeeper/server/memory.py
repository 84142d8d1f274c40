"""What a worker keeps to save itself work."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Memory(Generic[T]):
    """Bounded by size, since one match can be hundreds of times another. What is least used goes first."""

    def __init__(self, megabytes: float, bytes_in: Callable[[T], int]) -> None:
        self._kept: LRUCache[Hashable, T] = LRUCache(int(megabytes * 1_000_000), bytes_in)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._kept.get(key)

    def keep(self, key: Hashable, value: T) -> T:
        with self._lock:
            try:
                self._kept[key] = value
            except ValueError:  # It is larger than the whole memory.
                self._kept.pop(key, None)
        return value

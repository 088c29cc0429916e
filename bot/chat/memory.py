"""What people typed or sent that is held for a short while, outside the database."""

from typing import Any

from cachetools import TTLCache


class Memory:
    """Makes caches whose keys begin with a user, and empties them on time and for `/forget-me`."""

    def __init__(self) -> None:
        self._caches: list[TTLCache[Any, Any]] = []

    def cache(self, size: int, seconds: int) -> TTLCache[Any, Any]:
        self._caches.append(TTLCache(size, ttl=seconds))
        return self._caches[-1]

    def expire(self) -> None:
        """Drop what is past its time. Left alone, a cache only hides that until it is next written to."""
        for cache in self._caches:
            cache.expire()

    def forget(self, user: int) -> None:
        """Drop all that is a user's."""
        self.expire()
        for cache in self._caches:
            for key in [key for key in cache if key[0] == user]:
                cache.pop(key, None)

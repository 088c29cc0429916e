"""Giving freed memory back to the system, which glibc does only when asked. Other allocators are left as they are."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def _ask_libc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def share_one_heap() -> None:
    """Let each thread use what another has freed. Call it before any thread starts."""
    _ask_libc("mallopt", _M_ARENA_MAX, 1)


def give_memory_back() -> None:
    """Free what refers only to itself, as a file that was sent does, and return all that is free."""
    gc.collect()
    _ask_libc("malloc_trim", 0)

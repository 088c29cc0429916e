"""Waiting without polling, so that a benchmark's CPU goes to the bot."""

import asyncio
import contextlib


class Changes:
    def __init__(self):
        self._happened = asyncio.Event()

    def notify(self):
        self._happened.set()
        self._happened.clear()

    async def until(self, condition, seconds):
        """Test the condition after each change, for so many seconds at most, and return whether it came true."""
        if condition():
            return True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._happened.wait()
        return bool(condition())

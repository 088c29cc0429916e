"""A queue for slow work. It is bounded, servers take turns in it, and each user has one job in it at most."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from rules.messages import _
from rules.refusal import Refusal, require

MOST_JOBS, MOST_IN_A_SERVER = 40, 8
LONGEST_WAIT = 600
"""Seconds. An interaction can be answered for 15 minutes, and the job itself needs some of them."""

_BUSY = _("The bot has too much slow work waiting. Nothing was changed: try again in a few minutes.")


class JobQueue:
    """Runs one long job at a time, which bounds the bot's memory, and one short job beside it."""

    def __init__(self) -> None:
        self._guild_of: dict[int, int] = {}
        """The server of each user's job."""
        self._fronts: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()
        self._running = {short: asyncio.Lock() for short in (False, True)}

    @contextmanager
    def place(self, guild: int, user: int) -> Iterator[None]:
        """Hold a place in the queue, or refuse at once."""
        require(user not in self._guild_of, _("Your last request is still under way. Wait for it to finish."))
        require(
            Counter(self._guild_of.values())[guild] < MOST_IN_A_SERVER,
            _(
                "This server has {most} slow requests waiting. Nothing was changed: try again in a minute.",
                most=MOST_IN_A_SERVER,
            ),
        )
        require(len(self._guild_of) < MOST_JOBS, _BUSY)
        self._guild_of[user] = guild
        try:
            yield
        finally:
            del self._guild_of[user]

    @asynccontextmanager
    async def turn(self, guild: int, *, short: bool = False) -> AsyncIterator[None]:
        """Wait for a turn, and hold it. Only the job at the front of each server's line waits to run."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(self._fronts.setdefault((guild, short), asyncio.Lock()))
                    await held.enter_async_context(self._running[short])
            except TimeoutError:
                raise Refusal(_BUSY) from None
            yield

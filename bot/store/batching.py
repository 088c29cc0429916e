"""Group commit: actions that are queued at the same time share one transaction, and so one disk sync.

With a commit each, the `crowd` benchmark's tables make about 45% fewer actions a second, and some are refused.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.actions import saving
from bot.store.database import Busy, Database

MAX_BATCH = 32
ATTEMPT_TIMEOUT = 0.15
"""Seconds to wait for the database before checking which actions are past their deadline."""


@dataclass(frozen=True, slots=True, eq=False)
class _Queued:
    action: Sequence[object]
    until: float
    saved: asyncio.Future[None]


class Batcher:
    """Commits actions in order of arrival. It never delays one to fill a batch."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[_Queued] = []
        self._saving: asyncio.Task[None] | None = None

    async def save(self, action: Sequence[object], until: float) -> None:
        """Return once an action is committed, or raise the error that prevented it."""
        saved = asyncio.get_running_loop().create_future()
        self._queue.append(_Queued(action, until, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_all())
        try:
            await asyncio.shield(saved)
        except asyncio.CancelledError:
            # The caller holds its campaign's lock, and nobody may load that campaign while it could still change.
            await asyncio.wait([saved, self._saving], return_when=asyncio.FIRST_COMPLETED)
            raise

    async def _save_all(self) -> None:
        while self._queue:
            await self._save_batch(self._queue[:MAX_BATCH])

    async def _save_batch(self, batch: list[_Queued]) -> None:
        clock = asyncio.get_running_loop().time
        try:
            until = min(clock() + ATTEMPT_TIMEOUT, *(each.until for each in batch))
            await self._database.save(*saving([each.action for each in batch]), until)
        except Busy as busy:
            self._finish([each for each in self._queue if each.until <= clock()], busy)
        except Exception as error:
            if len(batch) == 1:
                self._finish(batch, error)
            for each in batch:  # The batch was rolled back. Retry one by one, so only the bad action fails.
                if not each.saved.done():
                    await self._save_batch([each])
        else:
            self._finish(batch)

    def _finish(self, finished: list[_Queued], error: Exception | None = None) -> None:
        for each in finished:
            self._queue.remove(each)
            if error:
                each.saved.set_exception(error)
            else:
                each.saved.set_result(None)

"""Actions that wait together are committed together, so that a crowd shares one trip to the disk."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.database import Busy, Database

MOST_AT_ONCE = 32
ONE_TRY = 0.15
"""Seconds to wait for the database before looking again at whose time is up."""


@dataclass(frozen=True, slots=True, eq=False)
class _Waiting:
    action: Sequence[object]
    until: float
    saved: asyncio.Future[None]


class Batcher:
    """Commits actions in the order that they came. One that is alone waits for no other."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._saving: asyncio.Task[None] | None = None

    async def save(self, action: Sequence[object], until: float) -> None:
        """Return once an action is committed, or raise what kept it from being."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(action, until, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_all())
        try:
            await asyncio.shield(saved)
        except asyncio.CancelledError:
            # The caller holds its campaign's lock, and nobody may load that campaign while it could still change.
            await asyncio.wait([saved, self._saving], return_when=asyncio.FIRST_COMPLETED)
            raise

    async def _save_all(self) -> None:
        while self._waiting:
            await self._try(self._waiting[:MOST_AT_ONCE])

    async def _try(self, batch: list[_Waiting]) -> None:
        clock = asyncio.get_running_loop().time
        try:
            until = min(clock() + ONE_TRY, *(each.until for each in batch))
            await self._database.save([each.action for each in batch], until)
        except Busy as busy:
            self._finish([each for each in self._waiting if each.until <= clock()], busy)
        except Exception as error:
            if len(batch) == 1:
                self._finish(batch, error)
            for each in batch:  # None was saved. Alone, each is refused only for a fault of its own.
                if not each.saved.done():
                    await self._try([each])
        else:
            self._finish(batch)

    def _finish(self, finished: list[_Waiting], error: Exception | None = None) -> None:
        for each in finished:
            self._waiting.remove(each)
            if error:
                each.saved.set_exception(error)
            else:
                each.saved.set_result(None)

"""Campaigns that belong to no server: on their way in by import, or on their way out.

A long log is written or erased there a batch at a time, so that other tables never wait long for the one writing
connection, and nobody sees half a campaign. Whatever a crash leaves there is swept away.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiosqlite

from bot.store.database import Database, Unavailable
from bot.store.scrubbing import owe_scrub

STAGING = -1
"""Stands in for a server's id. Every look-up names a real one."""
BATCH = 500
"""Rows to a transaction."""


def unhurried() -> float:
    """Return the deadline for work that has already told Discord to wait."""
    return asyncio.get_running_loop().time() + 30


async def stage(db: aiosqlite.Connection, game: str) -> int:
    """Add an empty campaign, and return its id."""
    return (await db.execute("INSERT INTO campaigns VALUES (NULL, ?, ?, '', 0)", (STAGING, game))).lastrowid or 0


class Staging:
    """Keeps what is arriving, and erases the rest."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._arriving: set[int] = set()

    @asynccontextmanager
    async def holding(self, game: str) -> AsyncIterator[int]:
        """Yield the id of an empty campaign, which is erased afterwards unless it has been given a server."""
        campaign_id = 0
        try:
            async with self._database.transaction(unhurried()) as db:
                campaign_id = await stage(db, game)
                self._arriving.add(campaign_id)
            yield campaign_id
        finally:
            self._arriving.discard(campaign_id)
            with suppress(Unavailable):  # The next sweep has it.
                await self.sweep()

    async def sweep(self) -> None:
        """Erase every campaign here that is not being imported right now."""
        for (campaign_id,) in await self._database.rows("SELECT id FROM campaigns WHERE guild = ?", (STAGING,)):
            while campaign_id not in self._arriving and await self._erase_some(campaign_id):
                pass

    async def _erase_some(self, campaign_id: int) -> bool:
        """Erase one batch, and return whether there is more."""
        async with self._database.transaction(unhurried()) as db:
            # An import may have finished since the sweep began.
            if not await db.execute_fetchall(
                "SELECT 1 FROM campaigns WHERE id = ? AND guild = ?", (campaign_id, STAGING)
            ):
                return False
            some = "SELECT rowid FROM log WHERE campaign = ? LIMIT ?"
            more = (await db.execute(f"DELETE FROM log WHERE rowid IN ({some})", (campaign_id, BATCH))).rowcount > 0
            if not more:
                await db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))
                await owe_scrub(db)
        return more

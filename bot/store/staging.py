"""Staging holds campaigns that belong to no server, while they are being imported or deleted.

A long log is written or erased there a batch at a time, so that other campaigns never wait long for the one writing
connection, and nobody sees half a campaign. `sweep` deletes whatever a crash leaves there.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiosqlite

from bot.store.database import Database, Unavailable
from bot.store.vacuum import mark_erased

STAGING = -1
"""The server id of a staged campaign. No look-up matches it."""
BATCH = 500
"""Rows per transaction."""
_BULKY = (
    ("log", "rowid", BATCH),
    ("images", "rowid", 10),
    ("records", "campaign, kind, key", BATCH),
    ("copies", "campaign, card", BATCH),
)
"""The tables that can be too large to clear at once, each with its key and how many rows go in a transaction."""


def unhurried() -> float:
    """Return the longer deadline for work whose interaction has already been deferred."""
    return asyncio.get_running_loop().time() + 30


async def stage(db: aiosqlite.Connection, game: str) -> int:
    """Add an empty campaign, and return its id."""
    return (await db.execute("INSERT INTO campaigns VALUES (NULL, ?, ?, '', 0, '')", (STAGING, game))).lastrowid or 0


class Staging:
    """Tracks the imports in progress, and deletes every other staged campaign."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._importing: set[int] = set()

    @asynccontextmanager
    async def holding(self, game: str) -> AsyncIterator[int]:
        """Yield the id of an empty campaign, which is erased afterwards unless it has been given a server."""
        campaign_id = 0
        try:
            async with self._database.transaction(unhurried()) as db:
                campaign_id = await stage(db, game)
                self._importing.add(campaign_id)
            yield campaign_id
        finally:
            self._importing.discard(campaign_id)
            with suppress(Unavailable):  # The next sweep will delete it.
                await self.sweep()

    async def sweep(self) -> None:
        """Erase every campaign here that is not being imported right now."""
        for (campaign_id,) in await self._database.rows("SELECT id FROM campaigns WHERE guild = ?", (STAGING,)):
            while campaign_id not in self._importing and await self._erase_batch(campaign_id):
                pass

    async def _erase_batch(self, campaign_id: int) -> bool:
        """Erase one batch, and return whether there is more."""
        async with self._database.transaction(unhurried()) as db:
            # An import may have finished since the sweep began.
            if not await db.execute_fetchall(
                "SELECT 1 FROM campaigns WHERE id = ? AND guild = ?", (campaign_id, STAGING)
            ):
                return False
            for table, key, rows in _BULKY:
                some = f"SELECT {key} FROM {table} WHERE campaign = ? LIMIT {rows}"
                if (await db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (campaign_id,))).rowcount > 0:
                    return True
            await db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))
            await mark_erased(db)
        return False

"""Taking erased text out of the database's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but not the stale copy that SQLite may have left in a page's unused space when it
moved that row earlier. Only rebuilding the file reaches those. The write-ahead log then has to be emptied too.
"""

import asyncio

import aiosqlite

from bot.store.database import Database

QUICK_TO_REBUILD = 32 * 2**20
"""Bytes. Nothing is saved during a rebuild, so a larger file gets at most one a day."""

_PENDING_KEY = "rebuild owed"
_HOUR, _DAY = 3600, 86_400


async def request_scrub(db: aiosqlite.Connection) -> None:
    """Mark the files as needing a scrub. Call it in the transaction that erases, so the mark survives a restart."""
    await db.execute("REPLACE INTO meta VALUES (?, '')", (_PENDING_KEY,))


class Scrubber:
    """Runs VACUUM and empties the write-ahead log after an erasure."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._not_before = 0.0
        self._wal_is_clean = False  # An earlier run may have left erased text in it.

    async def scrub(self) -> bool:
        """Scrub if it is due, and return whether the files are clean. An open reader can block emptying the WAL."""
        async with self._lock:
            if pending := await self._database.remembered(_PENDING_KEY) is not None:
                self._wal_is_clean = False
                if asyncio.get_running_loop().time() >= self._not_before:
                    await self._rebuild()
                    pending = False
            self._wal_is_clean = self._wal_is_clean or await self._database.scrub()
            return self._wal_is_clean and not pending

    async def _rebuild(self) -> None:
        now = asyncio.get_running_loop().time()
        ((size,),) = await self._database.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        async with self._database.transaction() as db:
            await db.commit()  # VACUUM needs the connection to itself, but outside a transaction.
            self._not_before = now + _HOUR  # The retry delay if VACUUM fails, as on a full disk.
            await db.execute("VACUUM")
            await db.execute("DELETE FROM meta WHERE key = ?", (_PENDING_KEY,))
        self._not_before = now + _DAY if size > QUICK_TO_REBUILD else 0

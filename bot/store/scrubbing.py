"""Taking erased text out of the database's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but not the stale copy that SQLite may have left in a page's unused space when it
moved that row earlier. Only rebuilding the file reaches those. The write-ahead log then has to be emptied too.
"""

import asyncio

import aiosqlite

from bot.store.database import Database

QUICK_TO_REBUILD = 32 * 2**20
"""Bytes. Nothing is saved during a rebuild, so a larger file gets at most one a day."""

_OWED = "rebuild owed"
_HOUR, _DAY = 3600, 86_400


async def owe_scrub(db: aiosqlite.Connection) -> None:
    """Note, in the transaction that erases something, that the files must be scrubbed even if the bot stops first."""
    await db.execute("REPLACE INTO meta VALUES (?, '')", (_OWED,))


class Scrubber:
    """Does the scrubbing that is owed."""

    def __init__(self, database: Database) -> None:
        self._database, self._turn = database, asyncio.Lock()
        self._not_before = 0.0
        self._log_is_clean = False  # After a start, there is no knowing.

    async def scrub(self) -> bool:
        """Do what can be done now, and return whether nothing erased is left. A reader can keep it in the log."""
        async with self._turn:
            if owed := await self._database.remembered(_OWED) is not None:
                self._log_is_clean = False
                if asyncio.get_running_loop().time() >= self._not_before:
                    await self._rebuild()
                    owed = False
            self._log_is_clean = self._log_is_clean or await self._database.scrub()
            return self._log_is_clean and not owed

    async def _rebuild(self) -> None:
        now = asyncio.get_running_loop().time()
        ((size,),) = await self._database.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        async with self._database.transaction() as db:
            await db.commit()  # VACUUM needs the connection to itself, but outside a transaction.
            self._not_before = now + _HOUR  # If it fails, as on a full disk.
            await db.execute("VACUUM")
            await db.execute("DELETE FROM meta WHERE key = ?", (_OWED,))
        self._not_before = now + _DAY if size > QUICK_TO_REBUILD else 0

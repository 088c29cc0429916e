"""Taking erased text out of the database's files, and not only out of its tables, while saves go on.

`secure_delete` zeroes a deleted row, but not the old copies of it that SQLite left in the gaps of other pages. No SQL
reaches those but VACUUM, which stops all saves for as long as it takes to copy the file. So the gaps are zeroed in the
file itself. That is safe while the file is frozen: SQLite leaves it untouched, and saves only to the write-ahead log,
for as long as a read that began with that log empty stays open.
"""

import asyncio
import logging
import os
from pathlib import Path

import aiosqlite

from bot.store.database import Database
from bot.store.pages import MOST_PAGES, pages_in_wal, zero_gaps

log = logging.getLogger(__name__)

PAGES_AT_ONCE = 128

_PENDING_KEY = "rebuild owed"


async def request_scrub(db: aiosqlite.Connection) -> None:
    """Mark the files as needing a scrub. Call it in the transaction that erases, so the mark survives a restart."""
    await db.execute("REPLACE INTO meta VALUES (?, hex(randomblob(8)))", (_PENDING_KEY,))


class Scrubber:
    """Zeroes the gaps in the database's pages, and empties its write-ahead log, after an erasure."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._wal = Path(f"{database.path.resolve()}-wal")

    async def scrub(self) -> bool:
        """Scrub if anything was erased, and return whether that is out of the files. An open reader can prevent it."""
        async with self._lock:
            if (mark := await self._database.remembered(_PENDING_KEY)) is None:
                return True
            try:
                async with self._database.reading() as reader:
                    if not await self._zero_every_gap(reader):
                        return False
            except OSError as error:
                log.error("Erased text could not be cleared from the database's file: %s.", error.strerror)
                return False
            async with self._database.transaction() as db:  # An erasure made meanwhile has left another mark.
                await db.execute("DELETE FROM meta WHERE key = ? AND value = ?", (_PENDING_KEY, mark))
            return True

    async def _zero_every_gap(self, reader: aiosqlite.Connection) -> bool:
        """Writes stay on the event loop, since a thread could not be cancelled and would outlast the freeze."""
        database, file = self._database, self._database.file
        assert file is not None
        async with database.between_saves() as writer:
            if not await self._freeze(writer, reader):
                return False
        sql = "SELECT * FROM pragma_page_size, pragma_page_count, pragma_auto_vacuum"
        ((size, count, auto_vacuum),) = await reader.execute_fetchall(sql)
        if auto_vacuum or count >= MOST_PAGES:  # Other pages could then be taken for those of a b-tree.
            log.error("Erased text cannot be cleared from a database that has auto_vacuum on, or is over 128 GiB.")
            return False
        for first in range(1, count + 1, PAGES_AT_ONCE):
            zero_gaps(file, size, first, PAGES_AT_ONCE)
            await asyncio.sleep(0)
        await asyncio.to_thread(os.fsync, file.fileno())

        # Pages saved meanwhile, and those in the writer's cache, still have their old gaps.
        async with database.between_saves() as writer:
            saved = pages_in_wal(self._wal, size)
            await reader.rollback()
            if not await self._freeze(writer, reader):
                return False
            for page in saved:
                zero_gaps(file, size, page)
            await writer.execute_fetchall("PRAGMA shrink_memory")
        await asyncio.to_thread(os.fsync, file.fileno())
        return True

    async def _freeze(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> bool:
        """Empty the write-ahead log into the file and begin a read. Return whether the log was empty then."""
        await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        await reader.executescript("BEGIN; SELECT count(*) FROM meta")
        return self._wal.stat().st_size == 0

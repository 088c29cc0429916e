"""Taking erased text out of the database's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, and a checkpoint then empties the write-ahead log of the pages that held it. That
leaves the old copies that SQLite makes when it moves rows between pages. Only VACUUM reaches those, and nothing can be
saved while it runs, so it is rationed. What is still to do is kept in `meta`, where a restart does not lose it.
"""

import asyncio
import logging
import math
import shutil
import time

import aiosqlite

from bot.store.database import Database

log = logging.getLogger(__name__)

HOUR, DAY = 3600, 24 * 3600
QUIET = 600
"""Seconds with nothing saved that make a quiet moment."""
OVERDUE = 36 * HOUR
"""From an erasure until a quiet moment is no longer waited for. The rest of the promised two days is for retries."""

_CHECKPOINT, ERASED_AT, _NOT_BEFORE = "checkpoint-owed", "erased-at", "vacuum-not-before"


async def mark_erased(db: aiosqlite.Connection) -> None:
    """Ask for a checkpoint and a VACUUM, in the transaction that erases. The earliest erasure's time is kept."""
    await db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?), (?, '')", (ERASED_AT, time.time(), _CHECKPOINT))


async def checkpoint(database: Database) -> bool:
    """Empty the write-ahead log if that was asked for, and return whether it is done. An open reader prevents it."""
    if await database.remembered(_CHECKPOINT) is None:
        return True
    async with database.maintenance() as db:
        ((blocked, _, _),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if not blocked:
            await db.execute("DELETE FROM meta WHERE key = ?", (_CHECKPOINT,))
    return not blocked


async def vacuum_is_due(database: Database, now: float) -> bool:
    """Whether to VACUUM at this time, in seconds since 1970."""
    erased_at = await database.remembered(ERASED_AT)
    if erased_at is None:
        return False
    # A time too far ahead was written under a wrong clock, and must not hold anything up.
    resting = 0 < float(await database.remembered(_NOT_BEFORE) or 0) - now <= DAY + HOUR
    return not resting and (now - database.last_write >= QUIET or abs(now - float(erased_at)) >= OVERDUE)


async def vacuum(database: Database, now: float) -> None:
    """Rebuild the file. The next VACUUM waits a day, or an hour if this one fails or is cut off."""
    async with database.transaction() as db:
        await db.execute("REPLACE INTO meta VALUES (?, ?), (?, '')", (_NOT_BEFORE, now + HOUR, _CHECKPOINT))
    needed = 2 * await database.used_bytes()  # A temporary copy, and then all of it again in the write-ahead log.
    if shutil.disk_usage(database.path.resolve().parent).free < needed:
        log.error("Clearing erased data needs %d MiB free on the database's disk.", math.ceil(needed / 2**20))
        return
    log.info("Clearing the last traces of erased data. Nothing can be saved meanwhile.")
    async with database.maintenance() as db:
        try:
            await db.execute("VACUUM")
        except asyncio.CancelledError:
            await db.interrupt()
            raise
        except aiosqlite.Error:  # If it filled the disk, this gives the room back.
            await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            raise
        # Still under the lock, so that no later erasure loses its marks.
        await db.execute("REPLACE INTO meta VALUES (?, ?), (?, '')", (_NOT_BEFORE, now + DAY, _CHECKPOINT))
        await db.execute("DELETE FROM meta WHERE key = ?", (ERASED_AT,))
    if await checkpoint(database):
        log.info("Cleared the last traces of erased data.")
    else:
        log.warning("Another program is reading the database. Traces of erased data stay until it has finished.")

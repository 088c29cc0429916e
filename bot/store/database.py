"""The SQLite file: one writing connection behind a lock, and others for reading."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.store.migrate import Unusable, migrate, scripts
from rules.refusal import Refusal

__all__ = ["PATIENCE", "Database", "Unavailable", "Unusable", "deadline", "holding"]

log = logging.getLogger(__name__)

PATIENCE = 1.8
"""Seconds that an action may wait for locks in all, which leaves time to refuse within Discord's three."""

_BUSY = "The bot is too busy to save that right now. Nothing was changed: try again in a moment."
_TROUBLES = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_READONLY: "its database is read-only",
    sqlite3.SQLITE_IOERR: "its disk is failing or full",
    sqlite3.SQLITE_CANTOPEN: "its database cannot be opened",
    sqlite3.SQLITE_CORRUPT: "its database is damaged",
}


class Unavailable(Refusal):
    """The database could not be used just now. Nothing was changed."""


def deadline() -> float:
    """Return the event loop's time at which an action that starts now must stop waiting."""
    return asyncio.get_running_loop().time() + PATIENCE


@asynccontextmanager
async def holding(lock: asyncio.Lock, until: float) -> AsyncIterator[None]:
    """Hold a lock, or refuse if it is not free in time."""
    try:
        async with asyncio.timeout_at(until):
            await lock.acquire()
    except TimeoutError:
        raise Unavailable(_BUSY) from None
    try:
        yield
    finally:
        lock.release()


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _code(error) == sqlite3.SQLITE_BUSY:
            log.warning("The database is locked by another program.")
            raise Unavailable(_BUSY) from None
        if trouble := _TROUBLES.get(_code(error)):
            log.error("The bot cannot save: %s (%s).", trouble, error)
            raise Unavailable(
                f"The bot cannot do that, because {trouble}. Nothing was changed. Tell its host."
            ) from None
        raise


class Database:
    """An open database. Use `Database.open`."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path, self._writer, self._reader = path, writer, reader
        self._writing = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Open a database for this process alone, making or upgrading it as needed."""
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(_lock_file(path), blocking=False))
                migrate(path, scripts())
                writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None, timeout=0.05))
                await writer.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
                reader = await stack.enter_async_context(_read_only(path))
            except filelock.Timeout:
                raise Unusable(
                    f"Another Space Between is using {path}. Stop it, or set another DATABASE_PATH."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise Unusable(
                    f"Cannot open {path} ({error}). Set DATABASE_PATH to a file that the bot can write."
                ) from None
            yield cls(path, writer, reader)

    @asynccontextmanager
    async def transaction(self, until: float | None = None) -> AsyncIterator[aiosqlite.Connection]:
        """Write all or nothing. The deadline applies only to starting: a commit is never abandoned."""
        until = until or deadline()
        async with holding(self._writing, until):
            with _explained():
                try:
                    await self._begin(until)
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise

    async def _begin(self, until: float) -> None:
        while True:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or asyncio.get_running_loop().time() > until:
                    raise

    async def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a quick query. It sees only what has been committed."""
        with _explained():
            return list(await self._reader.execute_fetchall(sql, values))

    async def many_rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a long query on a connection of its own, so that quick ones do not queue behind it."""
        with _explained():
            async with _read_only(self.path) as connection:
                return list(await connection.execute_fetchall(sql, values))

    async def scrub(self) -> bool:
        """Empty the write-ahead log, where erased text would linger. Return whether readers let it finish."""
        async with self._writing:
            with _explained():
                return not next(iter(await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")))[0]

    async def remembered(self, key: str) -> str | None:
        """Return a fact about this installation."""
        return next((row[0] for row in await self.rows("SELECT value FROM meta WHERE key = ?", (key,))), None)

    async def remember(self, key: str, value: str) -> None:
        """Keep a fact about this installation."""
        async with self.transaction() as db:
            await db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))

    async def belong_to(self, application: int) -> None:
        """Record which Discord application this database serves, and refuse any other."""
        owner = await self.remembered("application")
        if owner is None:
            await self.remember("application", str(application))
        elif owner != str(application):
            raise Unusable(
                f"{self.path} belongs to Discord application {owner}. Use its token, or another DATABASE_PATH."
            )


def _lock_file(path: Path) -> str:
    return f"{path.resolve()}.lock"


def _read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None, timeout=1)

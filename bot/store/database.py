"""The SQLite file: one writing connection behind a lock, and others for reading."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.actions import VIEW
from bot.store.files import DURABLE, Unusable, alone_with, code_of, opening, to_read, version_of
from bot.store.migrate import migrate, scripts
from rules.messages import Message, _
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PATIENCE = 1.8
"""Seconds that an action may wait for locks in all, which leaves time to refuse within Discord's three."""

_BUSY = _("The bot is too busy to save that right now. Nothing was changed: try again in a moment.")
_CLEARING = _("The bot is clearing erased data from its database. Nothing was changed: try again in a minute.")
_TROUBLES = {
    sqlite3.SQLITE_FULL: _("its disk is full"),
    sqlite3.SQLITE_READONLY: _("its database is read-only"),
    sqlite3.SQLITE_IOERR: _("its disk is failing or full"),
    sqlite3.SQLITE_CANTOPEN: _("its database cannot be opened"),
    sqlite3.SQLITE_CORRUPT: _("its database is damaged"),
    sqlite3.SQLITE_NOTADB: _("its database is damaged"),
}


class Unavailable(Refusal):
    """The database could not be used just now. Nothing was changed."""


class Busy(Unavailable):
    """Someone else held a lock for too long."""


def deadline() -> float:
    """Return the event loop's time at which an action that starts now must stop waiting."""
    return asyncio.get_running_loop().time() + PATIENCE


@asynccontextmanager
async def holding(lock: asyncio.Lock, until: float | None, refusal: Message = _BUSY) -> AsyncIterator[None]:
    """Hold a lock, or refuse if it is not free in time."""
    try:
        async with asyncio.timeout_at(until):
            await lock.acquire()
    except TimeoutError:
        raise Busy(refusal) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained() -> Iterator[None]:
    """Turn trouble with the file or its disk into a refusal that names the cause."""
    try:
        yield
    except sqlite3.Error as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            log.warning("The database is locked by another program.")
            raise Busy(_BUSY) from None
        if trouble := _TROUBLES.get(code_of(error)):
            log.error("The bot cannot save: %s (%s).", trouble, error)
            raise Unavailable(
                _("The bot cannot do that, because {trouble}. Nothing was changed. Tell its host.", trouble=trouble)
            ) from None
        raise


class Database:
    """An open database. Use `Database.open`."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path, self._writer, self._reader = path, writer, reader
        self._writing, self._in_maintenance = asyncio.Lock(), False
        self.last_write = time.time()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Open a database for this process alone, making or upgrading it as needed."""
        async with AsyncExitStack() as stack:
            stack.enter_context(alone_with(path))
            with opening(path):
                migrate(path, scripts())
                writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None, timeout=0.05))
                await writer.executescript(f"{DURABLE}; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
                await _keep_temporary_files_beside(path, writer)
                await writer.executescript(VIEW)
                reader = await stack.enter_async_context(_read_only(path))
            yield cls(path, writer, reader)

    @classmethod
    @asynccontextmanager
    async def open_to_read(cls, path: Path) -> AsyncIterator["Database"]:
        """Open a database as it is, even while the bot has it."""
        with opening(path), closing(sqlite3.connect(to_read(path), uri=True)) as db:
            version_of(db, path, len(scripts()))
        async with _read_only(path) as reader:
            yield cls(path, reader, reader)

    @asynccontextmanager
    async def transaction(self, until: float | None = None) -> AsyncIterator[aiosqlite.Connection]:
        """Write all or nothing. The deadline applies only to starting: a commit is never abandoned."""
        until = until or deadline()
        async with self._turn_to_write(until):
            await self._once_free("BEGIN IMMEDIATE", (), until)
            yield self._writer
            await self._writer.commit()

    async def save(self, sql: str, values: Sequence[object], until: float | None = None) -> None:
        """Commit one statement."""
        until = until or deadline()
        async with self._turn_to_write(until):
            await self._once_free(sql, values, until)

    @asynccontextmanager
    async def _turn_to_write(self, until: float | None) -> AsyncIterator[None]:
        async with holding(self._writing, until, _CLEARING if self._in_maintenance else _BUSY):
            self.last_write = time.time()
            with explained():
                try:
                    yield
                except BaseException:
                    await self._writer.rollback()  # It also waits out a statement whose caller was cancelled.
                    raise

    async def _once_free(self, sql: str, values: Sequence[object], until: float) -> None:
        """Run a statement that takes the file's lock, trying again while another program has it."""
        while True:
            try:
                await self._writer.execute_fetchall(sql, values)
                return
            except sqlite3.OperationalError as error:
                if code_of(error) != sqlite3.SQLITE_BUSY or asyncio.get_running_loop().time() > until:
                    raise

    async def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a quick query. It sees only what has been committed."""
        with explained():
            return list(await self._reader.execute_fetchall(sql, values))

    async def many_rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a long query on a connection of its own, so that quick ones do not queue behind it."""
        async with self.reading() as connection:
            return list(await connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        """Open another connection, which can only read."""
        with explained():
            async with _read_only(self.path) as connection:
                yield connection

    @asynccontextmanager
    async def maintenance(self) -> AsyncIterator[aiosqlite.Connection]:
        """Hold the writing connection outside any transaction, for a checkpoint or a VACUUM. Reads go on meanwhile."""
        async with self._turn_to_write(None):
            self._in_maintenance = True
            try:
                yield self._writer
            finally:
                self._in_maintenance = False

    async def responds(self) -> bool:
        """Whether the file is still there and its connections answer. If one is stuck, so is this."""
        try:
            if not self._in_maintenance:  # With no lock, since waiting for one could mean waiting behind a VACUUM.
                await self._writer.execute_fetchall("SELECT 1")
            await self._reader.execute_fetchall("SELECT 1 FROM meta LIMIT 1")
            return self.path.exists()
        except (OSError, sqlite3.Error):
            return False

    async def is_sound(self) -> bool:
        """Whether every page, index and reference in the file is as it should be."""
        try:
            verdict = await self.rows("PRAGMA integrity_check")
            return verdict == [("ok",)] and not await self.rows("PRAGMA foreign_key_check")
        except Unavailable:
            return False

    async def used_bytes(self) -> int:
        """Return the database's size without its free pages."""
        pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        return int((await self.rows(f"SELECT (page_count - freelist_count) * page_size FROM {pragmas}"))[0][0])

    async def version(self) -> int:
        """Return the schema's version."""
        return int((await self.rows("PRAGMA user_version"))[0][0])

    async def listings(self) -> list[Any]:
        """Return the values of a `Listing` for every campaign in every server. Play never needs them."""
        return await self.rows("SELECT id, guild, game, name, archived, language FROM campaigns ORDER BY id")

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


async def _keep_temporary_files_beside(path: Path, db: aiosqlite.Connection) -> None:
    """It holds for the whole process. The system's folder may be in memory, or on a disk that is not encrypted."""
    quoted = str(path.resolve().parent).replace("'", "''")  # noqa: ASYNC240
    with suppress(UnicodeEncodeError, sqlite3.OperationalError):  # SQL can name a folder only in UTF-8.
        await db.execute(f"PRAGMA temp_store_directory = '{quoted}'")


def _read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(to_read(path), uri=True, isolation_level=None, timeout=1)

"""The database as a file: whether it is ours, who has it open, and how it is copied."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

APPLICATION_ID = 0x53704277
"""Marks the file as ours, in SQLite's own header."""

DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
"""For every connection that writes. Without `fullfsync`, macOS leaves a commit in the drive's cache."""


class Unusable(Exception):
    """The database cannot be opened. The message is one line for the host, naming the fix."""


def code_of(error: BaseException) -> int:
    """Return SQLite's primary result code for an error, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def require_recent_sqlite() -> None:
    """Refuse an SQLite without STRICT tables, which takes a sound database for a damaged one."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise Unusable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Space Between needs 3.37 or later. "
            "Nothing was changed. Use a newer Python, or the Docker image."
        )


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turn a failure to open a database into a line for the host."""
    require_recent_sqlite()
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        advice = {
            sqlite3.SQLITE_NOTADB: "It is damaged, or not a database. Restore a backup, or name another file.",
            sqlite3.SQLITE_CORRUPT: "It is damaged. Restore a backup.",
            sqlite3.SQLITE_BUSY: "Close the program that has it open.",
            sqlite3.SQLITE_FULL: "Make room on its disk.",
            sqlite3.SQLITE_IOERR: "Check that its disk is working and has room.",
        }.get(code_of(error), "Set DATABASE_PATH to a file that the bot can write.")
        raise Unusable(f"Cannot open {path} ({error}). {advice}") from None


def require_writable(path: Path) -> None:
    """Refuse a database that could be read but not saved to, which SQLite would open without a word."""
    folder = next(each for each in path.absolute().parents if os.path.exists(each))  # noqa: PTH110 - never raises.
    for each in (folder, path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if os.path.exists(each) and not os.access(each, os.W_OK):  # noqa: PTH110
            raise Unusable(f"{each} is read-only. Let the bot's user write to it, or set another DATABASE_PATH.")


@contextmanager
def alone_with(path: Path) -> Iterator[None]:
    """Keep any other Space Between from writing to a database. The lock ends with the process, however that ends."""
    require_writable(path)
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False)
    with opening(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Unusable(f"Another Space Between is using {path}. Stop it, or set another DATABASE_PATH.") from None
    try:
        yield
    finally:
        lock.release()


def to_read(path: Path) -> str:
    """Return the URI that opens a database for reading only."""
    return f"{path.resolve().as_uri()}?mode=ro"


def version_of(db: sqlite3.Connection, path: Path, latest: int) -> int:
    """Return a database's version, if this release can open it."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    owner: int = db.execute("PRAGMA application_id").fetchone()[0]
    blank = not (version or owner or db.execute("SELECT 1 FROM sqlite_master").fetchone())
    if not blank and owner != APPLICATION_ID:
        raise Unusable(f"{path} belongs to another program. Name a file of the bot's own.")
    if version > latest:
        raise Unusable(f"{path} was written by a newer Space Between. Upgrade, or restore a backup from before.")
    return version


def _passes_check(path: Path) -> bool:
    with closing(sqlite3.connect(to_read(path), uri=True)) as db:
        return db.execute("PRAGMA quick_check").fetchall() == [("ok",)]


def copy_database(source: Path, target: Path) -> None:
    """Copy a database's rows as of one moment, even while it is in use, and nothing of the rows that were erased.

    The copy appears whole and checked, or not at all. The source is checked too, since rebuilding can hide damage.
    """
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(to_read(source), uri=True)) as db:
            db.executescript(DURABLE).execute("VACUUM INTO ?", (partial.resolve().as_uri(),))
        if not (_passes_check(source) and _passes_check(partial)):
            raise Unusable(f"{source} is damaged, so it was not copied. Restore an earlier backup.")
        with partial.open("r+b") as file:
            os.fsync(file)  # Before version 3.40, SQLite does not.
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Unusable(f"{source} is damaged, so it was not copied. Restore an earlier backup.") from None
        why = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot write {target} ({why}). Check that its folder exists and has room.") from None
    finally:
        if os.path.exists(partial):  # noqa: PTH110
            partial.unlink()

"""Brings a database's schema up to date. Its version is `user_version`; each script in `migrations` adds one."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x53704277
"""Marks the file as ours, in SQLite's own header."""


class Unusable(Exception):
    """The database cannot be opened. The message is one line for the host, naming the fix."""


def scripts() -> list[str]:
    """Return the migrations, oldest first."""
    found = [each for each in files("bot.store").joinpath("migrations").iterdir() if each.name.endswith(".sql")]
    return [each.read_text(encoding="utf-8") for each in sorted(found, key=lambda each: each.name)]


def version_of(db: sqlite3.Connection, path: Path, latest: int) -> int:
    """Return a database's version, if this release can open it."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Unusable(f"{path} belongs to another program. Set DATABASE_PATH to a file of the bot's own.")
    if version > latest:
        raise Unusable(f"{path} was written by a newer Space Between. Upgrade, or restore a backup from before.")
    return version


def migrate(path: Path, steps: Sequence[str]) -> None:
    """Run the steps that a database lacks, after copying it. Each step happens whole or not at all."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        version = version_of(db, path, len(steps))
        db.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(steps):
            with closing(sqlite3.connect(path.with_name(f"{path.name}.before-v{len(steps)}"))) as copy:
                db.backup(copy)
        for number, script in enumerate(steps[version:], version + 1):
            # Reversals hold records in the old shape, so undo stops at an upgrade.
            db.executescript(f"""
                BEGIN IMMEDIATE; {script}; DELETE FROM reversals;
                PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;
            """)

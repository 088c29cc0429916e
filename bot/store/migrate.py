"""Brings a database's schema up to date. Its version is `user_version`; each script in `migrations` adds one."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from bot.store.backups import back_up_before_upgrade
from bot.store.files import APPLICATION_ID, DURABLE, Unusable, version_of

_FACTS_RECORDED = 3
"""The version whose script is followed by `bot.upgrade`."""


def scripts() -> list[str]:
    """Return the migrations, oldest first."""
    found = [each for each in files("bot.store").joinpath("migrations").iterdir() if each.name.endswith(".sql")]
    return [each.read_text(encoding="utf-8") for each in sorted(found, key=lambda each: each.name)]


def migrate(path: Path, steps: Sequence[str]) -> None:
    """Run the steps that a database lacks, after copying it. They all happen, or none does."""
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its side files the same mode.
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        version = version_of(db, path, len(steps))
        db.executescript(f"{DURABLE}; PRAGMA journal_mode = WAL")
        if version == len(steps):
            return
        if version:
            back_up_before_upgrade(path, datetime.now(UTC).date(), len(steps))
        pending = "\n;\n".join(steps[version:])
        try:
            # Reversals hold records in the old shape, so undo stops at an upgrade.
            db.executescript(f"""
                PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {pending}
                ; DELETE FROM reversals;
                PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(steps)};
            """)
            if 0 < version < _FACTS_RECORDED <= len(steps):
                from bot.store.upgrading import upgrade_campaigns

                upgrade_campaigns(db)
            db.execute("COMMIT")
        except sqlite3.Error as error:
            if not version:
                raise
            raise Unusable(
                f"Could not upgrade {path} ({error}). It is unchanged, and the earlier release still opens it."
            ) from None

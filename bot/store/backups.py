"""The `backups` folder beside the database: what goes into it, for how long, and the way back."""

import re
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store.erased import drop_erasures
from bot.store.files import DURABLE, Unusable, alone_with, copy_database, opening, to_read, version_of

KEPT = 7
"""How many daily backups are kept, and for how many days a copy from before an upgrade or a restore is."""
TAKEN = "backup-taken"
"""The key in `meta` under which a backup holds when it was taken."""


def backups_folder(database: Path) -> Path:
    """Return where a database's backups go."""
    return database.parent / "backups"


def _place_for(database: Path, day: date, occasion: str = "") -> Path:
    folder = backups_folder(database)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot make {folder} ({error.strerror}). Let the bot's user write there.") from None
    return folder / f"{database.stem}-{day}{occasion}{database.suffix}"


def _ours(database: Path, occasion: str) -> list[tuple[str, Path]]:
    """Return the bot's own files of one kind, with their days, oldest first. Nothing else there is touched."""
    name = re.compile(rf"\.?{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d){occasion}")
    files = sorted(backups_folder(database).glob("*"))
    return [(found[1], each) for each in files if (found := name.fullmatch(each.name))]


def _mark_taken(copy: Path, at: float) -> None:
    """Write into a copy when it was taken, unless it is a copy of a backup."""
    with opening(copy), closing(sqlite3.connect(copy)) as db, db:
        db.executescript(DURABLE)
        db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?)", (TAKEN, str(at)))


def _guess_taken(copy: Path, modified: float) -> float:
    """Return a safe time for a copy that does not say when it was taken."""
    from bot.upgrade import backup_time

    with opening(copy), closing(sqlite3.connect(to_read(copy), uri=True)) as db:
        (latest,) = db.execute("SELECT max(at) FROM log").fetchone()
    return backup_time(latest, modified)


def _take(database: Path, target: Path) -> None:
    at = time.time()
    copy_database(database, target)
    _mark_taken(target, at)


def dailies(database: Path) -> list[Path]:
    """Return the daily backups, oldest first."""
    return [each for _, each in _ours(database, re.escape(database.suffix))]


def back_up_daily(database: Path, today: date) -> Path | None:
    """Make today's backup unless there is one, and return it. Old ones go only once there is a sound new one."""
    suffix, expired = re.escape(database.suffix), str(today - timedelta(days=KEPT))
    for day, each in _ours(database, rf"(-before-(v|restore-)\d+{suffix}(-wal)?|.*\.partial)"):
        if day <= expired or each.suffix == ".partial":
            each.unlink()
    target = _place_for(database, today)
    if target.exists():
        return None
    _take(database, target)
    for each in [each for each in dailies(database) if each != target][: 1 - KEPT]:
        each.unlink()
    oldest = min(day for day, _ in _ours(database, ".*"))
    drop_erasures(database, (datetime.fromisoformat(oldest).replace(tzinfo=UTC) - timedelta(days=1)).timestamp())
    return target


def back_up_before_upgrade(database: Path, today: date, version: int) -> None:
    """Keep a copy that the release before this one can open. It is undated: that release would not clear a date."""
    copy_database(database, _place_for(database, today, f"-before-v{version}"))


def _require_ours(path: Path, latest: int) -> None:
    if not path.is_file():
        raise Unusable(f"There is no database at {path}.")
    with opening(path), closing(sqlite3.connect(to_read(path), uri=True)) as db:
        if not version_of(db, path, latest):
            raise Unusable(f"{path} is empty.")


def back_up(database: Path, target: Path, latest: int) -> None:
    """Copy a database to a new file. `latest` is the newest version that this release knows."""
    _require_ours(database, latest)
    if target.exists():
        raise Unusable(f"{target} already exists, and a backup overwrites nothing. Name a new file.")
    _take(database, target)


def restore(database: Path, backup: Path, latest: int, now: datetime) -> Path | None:
    """Put a backup in a database's place, and return where the database that was there went.

    Copying the file by hand is not safe: SQLite would replay the old write-ahead log on top of it.
    """
    _require_ours(backup, latest)
    with alone_with(database), opening(database):
        incoming = database.with_name(f".{database.name}.restored")
        aside = _place_for(database, now.date(), f"-before-restore-{now:%H%M%S%f}")
        copy_database(backup, incoming)
        _mark_taken(incoming, _guess_taken(incoming, backup.stat().st_mtime))
        for ending in ("", "-wal"):  # Moved as they are, since they may be too damaged to copy.
            if Path(f"{database}{ending}").exists():
                shutil.move(f"{database}{ending}", f"{aside}{ending}")
        Path(f"{database}-shm").unlink(missing_ok=True)
        incoming.replace(database)
    return aside if aside.exists() else None

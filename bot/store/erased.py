"""A list of what was erased, kept among the backups for as long as they are, so that a restore can erase it again."""

import json
import logging
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)


def _file(database: Path) -> Path:
    return database.parent / "backups" / f"{database.stem}-erasures.jsonl"


def note_erasure(database: Path, guild: int, campaign: int, **what: object) -> None:
    """Add to the list, before the erasure itself. With nothing more said, the whole campaign was deleted."""
    line = json.dumps({"at": time.time(), "guild": guild, "campaign": campaign, **what})
    if not _file(database).parent.exists():  # With no backups, nothing could bring it back.
        return
    try:
        _file(database).touch(mode=0o600)
        with _file(database).open("a", encoding="ascii") as file:
            print(f"\n{line}", end="", file=file, flush=True)  # A line that a crash cut short spoils no other.
            os.fsync(file.fileno())
    except OSError as error:
        log.error("Could not write %s (%s). A restore would undo this erasure.", _file(database), error.strerror)


def erasures_since(database: Path, moment: float) -> list[dict[str, Any]]:
    """Return what was erased after a moment, oldest first."""
    found = []
    for line in _file(database).read_text(encoding="ascii").splitlines() if _file(database).exists() else ():
        with suppress(ValueError):
            found.append(json.loads(line))
    return [each for each in found if each["at"] > moment]


def drop_erasures(database: Path, before: float) -> None:
    """Drop those that are older than every backup."""
    if len(kept := erasures_since(database, before)) < len(erasures_since(database, 0)):
        new = _file(database).with_suffix(".new")
        new.touch(mode=0o600)
        new.write_text("\n".join(map(json.dumps, kept)), encoding="ascii")
        new.replace(_file(database))

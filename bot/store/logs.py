"""Whole logs that stay on disk, and are read a few entries at a time. Reading one blocks, so do it in a thread."""

import json
import re
import sqlite3
from array import array
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, overload

from pydantic_core import from_json

from bot.store.database import explained
from bot.store.files import to_read
from bot.store.history import undamaged
from bot.store.rows import ENTRY_COLUMNS, entry_row, read_entry
from rules.game import Game
from rules.log import Entry

_BATCH = 200
_WIDTH, _EVENTS = len(ENTRY_COLUMNS.split(", ")), ENTRY_COLUMNS.split(", ").index("events")
_BETWEEN = f"""
    SELECT json_group_array(json_array({ENTRY_COLUMNS}))
    FROM (SELECT * FROM log WHERE campaign = ? AND seq BETWEEN ? AND ? ORDER BY seq)
"""


class Connection:
    """One open transaction, which any thread may use. Closing it stops a thread whose job was cancelled."""

    def __init__(self, uri: str) -> None:
        self._lock = Lock()
        with explained():
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
        self.run("BEGIN")

    @classmethod
    def to_read(cls, path: Path) -> "Connection":
        """Return a connection that goes on seeing the database as it is at the first query."""
        return cls(to_read(path))

    def run(self, sql: str, *values: object) -> list[Any]:
        """Run a statement, and return the first value of each row."""
        with self._lock, explained():
            return [row[0] for row in self._db.execute(sql, values)]

    def close(self) -> None:
        with self._lock:
            self._db.close()


class StoredLog(Sequence[Entry]):
    """A campaign's entries, oldest first. Only their numbers are in memory."""

    def __init__(self, db: Connection, game: Game, campaign_id: int, numbers: Sequence[int]) -> None:
        self._db, self._game, self._id, self._numbers = db, game, campaign_id, numbers

    @classmethod
    def of(cls, db: Connection, game: Game, campaign_id: int) -> "StoredLog":
        """Return every entry that a connection sees."""
        (numbers,) = db.run("SELECT json_group_array(seq) FROM log WHERE campaign = ?", campaign_id)
        return cls(db, game, campaign_id, array("q", sorted(json.loads(numbers))))

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | Sequence[Entry]:
        if isinstance(index, int):
            return self._between(self._numbers[index], self._numbers[index])[0]
        if index.step:
            return [self[nth] for nth in range(len(self))[index]]
        return StoredLog(self._db, self._game, self._id, self._numbers[index])

    def __iter__(self) -> Iterator[Entry]:
        return self.holding(())

    def holding(self, kinds: Iterable[type]) -> Iterator[Entry]:
        """Yield the entries with an event of one of these classes, or all of them. The rest are not decoded."""
        names = "|".join(f'{kind.__name__}"' for kind in kinds)
        for start in range(0, len(self), _BATCH):
            numbers = self._numbers[start : start + _BATCH]
            yield from self._between(numbers[0], numbers[-1], names)

    def _between(self, first: int, last: int, names: str = "") -> list[Entry]:
        (rows,) = self._db.run(_BETWEEN, self._id, first, last)
        wanted = re.compile(f'"type":"(?:{names})' if names else "").search  # Users' own quotes are escaped.
        with undamaged(self._id):
            return [read_entry(self._game, row) for row in from_json(rows) if wanted(row[_EVENTS])]


class ScratchLog:
    """Entries put aside in a temporary file, which has no name and goes when this is closed."""

    def __init__(self) -> None:
        self._db = Connection("")
        self._db.run(f"CREATE TABLE log (campaign, {ENTRY_COLUMNS}, PRIMARY KEY (campaign, seq))")

    def add(self, game: Game, entry: Entry) -> bool:
        """Add an entry, unless there is one with its number. Return whether it was added."""
        sql = f"INSERT OR IGNORE INTO log VALUES (0{', ?' * _WIDTH}) RETURNING 1"
        return bool(self._db.run(sql, *entry_row(game, entry)[:_WIDTH]))

    def extend(self, game: Game, entries: Iterable[Entry]) -> StoredLog:
        """Add some entries, and return all that there then are."""
        for entry in entries:
            self.add(game, entry)
        return self.entries(game)

    def mark_adult(self, cards: Iterable[int]) -> None:
        """Mark every entry of some cards as for age-restricted channels."""
        self._db.run("UPDATE log SET adult = 1 WHERE card IN (SELECT value FROM json_each(?))", json.dumps([*cards]))

    def entries(self, game: Game) -> StoredLog:
        """Return the entries so far, in the order of their numbers."""
        return StoredLog.of(self._db, game, 0)

    def close(self) -> None:
        self._db.close()

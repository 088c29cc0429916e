"""Whole logs that stay on disk, and are read a few entries at a time. Reading one blocks, so do it in a thread."""

import json
import re
import sqlite3
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, overload

from pydantic_core import from_json

from bot.store.database import explained
from bot.store.files import to_read
from bot.store.history import undamaged
from bot.store.rows import ENTRY_COLUMNS, EVENTS, entry_of, entry_row, read_entry
from rules.game import Game
from rules.log import Entry, Event

_BATCH = 200
_WIDTH = len(ENTRY_COLUMNS.split(", "))
_BETWEEN = f"SELECT {ENTRY_COLUMNS} FROM log WHERE campaign = ? AND seq BETWEEN ? AND ? ORDER BY seq"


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
        return [row[0] for row in self.rows(sql, *values)]

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._lock, explained():
            return self._db.execute(sql, values).fetchall()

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
            return next(iter(self[index : index + 1 or None]))
        if index.step:
            return [self[nth] for nth in range(len(self))[index]]
        return StoredLog(self._db, self._game, self._id, self._numbers[index])

    def __iter__(self) -> Iterator[Entry]:
        with undamaged(self._id):
            yield from (read_entry(self._game, row) for row in self._rows())

    def holding(self, kinds: tuple[type[Event], ...]) -> Iterator[Entry]:
        """Yield the entries that have events of these classes, with only those. The rest are not decoded."""
        names = {name for name, kind in self._game.stored_types.items() if issubclass(kind, kinds)}
        wanted = re.compile("|".join(f'"type":"{name}"' for name in names)).search  # Users' own quotes are escaped.
        with undamaged(self._id):
            for row in self._rows():
                if wanted(row[EVENTS]):
                    yield entry_of(self._game, row, (each for each in from_json(row[EVENTS]) if each["type"] in names))

    def _rows(self) -> Iterator[Sequence[Any]]:
        for start in range(0, len(self), _BATCH):
            numbers = self._numbers[start : start + _BATCH]
            yield from self._db.rows(_BETWEEN, self._id, numbers[0], numbers[-1])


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

    def rewrite(self, game: Game, rewrite: Callable[[Entry], Entry]) -> None:
        """Pass each entry in turn through a function."""
        for entry in self.entries(game):
            self._db.run(f"REPLACE INTO log VALUES (0{', ?' * _WIDTH})", *entry_row(game, rewrite(entry))[:_WIDTH])

    def mark_adult(self, cards: Iterable[int]) -> None:
        """Mark every entry of some cards as for age-restricted channels."""
        self._db.run("UPDATE log SET adult = 1 WHERE card IN (SELECT value FROM json_each(?))", json.dumps([*cards]))

    def entries(self, game: Game) -> StoredLog:
        """Return the entries so far, in the order of their numbers."""
        return StoredLog.of(self._db, game, 0)

    def close(self) -> None:
        self._db.close()

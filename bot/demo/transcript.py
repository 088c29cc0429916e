"""The channels' messages, files and threads, in a file beside the game's, since simcord holds them only in memory."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.cards.kit.routes import Route
from bot.store import Unusable

KEPT = 300
"""How many of each channel's newest messages outlast a restart."""

_SCHEMA = """
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS threads (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, channel INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
"""
_PRUNE = """
    DELETE FROM messages WHERE id IN (
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY channel ORDER BY id DESC) AS nth FROM messages)
        WHERE nth > ?)
"""
_SWEEP = """
    DELETE FROM files WHERE digest NOT IN (
        SELECT json_extract(value, '$.digest') FROM messages, json_each(body, '$.files'))
"""


class File(BaseModel):
    """An attachment, whose content is stored under its digest."""

    name: str
    digest: str
    size: int
    alt: str


class Message(BaseModel):
    """A message as the page shows it. Ids are text, since they do not fit a JavaScript number."""

    id: str
    channel: str
    author: str
    """The seat that wrote it, or nothing for the bot."""
    asker: str
    """The seat that the bot was answering, if any."""
    command: str
    private: bool
    content: str
    embeds: list[dict[str, Any]]
    components: list[dict[str, Any]]
    files: list[File]

    def visible_to(self, seat: str) -> bool:
        return not self.private or self.asker == seat

    def routes(self) -> Iterator[Route]:
        """Yield where each of its controls leads."""
        controls = (control for row in self.components for control in row["components"])
        return filter(None, (Route.parse(each.get("custom_id", "")) for each in controls))


class Thread(BaseModel):
    """A thread. With members it is private to them."""

    id: str
    parent: str
    name: str
    members: list[str]
    by: str = ""
    """The seat that named it, if that is known."""


class Transcript:
    """What is saved, with the messages and threads also at hand by id."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.executescript(_SCHEMA)
        with db:
            db.execute(_PRUNE, (KEPT,))
            db.execute(_SWEEP)
        rows = db.execute("SELECT id, body FROM threads")
        self.threads = {str(key): Thread.model_validate_json(body) for key, body in rows}
        rows = db.execute("SELECT id, body FROM messages")
        self.messages = {str(key): Message.model_validate_json(body) for key, body in rows}

    def of(self, channel: str, seat: str) -> list[Message]:
        """Return the messages that a seat sees in a channel, oldest first."""
        found = (each for each in self.messages.values() if each.channel == channel and each.visible_to(seat))
        return sorted(found, key=lambda each: int(each.id))

    def note(self, key: str, value: str) -> None:
        """Save a fact about the demo itself."""
        with self._db:
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", (key, value))

    def noted(self, key: str) -> str:
        return next((value for (value,) in self._db.execute("SELECT value FROM notes WHERE key = ?", (key,))), "")

    def put_thread(self, thread: Thread) -> None:
        with self._db:
            self._db.execute("REPLACE INTO threads VALUES (?, ?)", (thread.id, thread.model_dump_json()))
        self.threads[thread.id] = thread

    def update(self, changed: Iterable[Message], deleted: Iterable[str]) -> None:
        """Save and delete messages. A file goes with the last message that has it."""
        replaced = []
        with self._db:
            for each in changed:
                replaced.append(self.messages.get(each.id))
                row = each.id, each.channel, each.model_dump_json()
                self._db.execute("REPLACE INTO messages VALUES (?, ?, ?)", row)
                self.messages[each.id] = each
            for key in deleted:
                self._db.execute("DELETE FROM messages WHERE id = ?", (key,))
                replaced.append(self.messages.pop(key))
            if any(each and each.files for each in replaced):
                self._db.execute(_SWEEP)

    def vacuum(self) -> None:
        """Rebuild the file, which leaves no trace of what was deleted."""
        self._db.execute("VACUUM")

    def add_file(self, content: bytes) -> str:
        """Store a file's content, and return its digest."""
        digest = hashlib.sha256(content).hexdigest()
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (digest, content))
        return digest

    def file(self, digest: str) -> bytes | None:
        row = self._db.execute("SELECT content FROM files WHERE digest = ?", (digest,)).fetchone()
        return row[0] if row else None


@contextmanager
def history_beside(game: Path) -> Iterator[Transcript]:
    """Open the transcript of the game saved at this path. A game that is not there yet has none."""
    path = game.with_name(f"{game.name}.channels")
    if not game.exists():
        path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db:
        try:
            transcript = Transcript(db)
        except (sqlite3.DatabaseError, ValidationError) as error:
            raise Unusable(f"{path} is damaged.") from error
        yield transcript

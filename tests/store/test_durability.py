import sqlite3
from datetime import UTC, datetime
from functools import partial

from bot.store import Database
from bot.store.backups import back_up, restore
from bot.store.migrate import scripts


async def test_every_connection_that_can_write_flushes_to_the_drive(tmp_path, monkeypatch):
    flushing = []

    class Watched(sqlite3.Connection):
        def __init__(self, database, *arguments, **options):
            super().__init__(database, *arguments, **options)
            self.writes = "mode=ro" not in str(database)

        def close(self):
            if self.writes:
                flushing.append(
                    self.execute("PRAGMA fullfsync").fetchone() + self.execute("PRAGMA synchronous").fetchone()
                )
            super().close()

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    path, copy = tmp_path / "bot.sqlite3", tmp_path / "copy.sqlite3"
    async with Database.open(path):
        back_up(path, copy, len(scripts()))
    restore(path, copy, len(scripts()), datetime.now(UTC))
    assert len(flushing) >= 4
    assert set(flushing) == {(1, 2)}

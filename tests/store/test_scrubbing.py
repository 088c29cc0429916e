"""Erased text leaves the files while saves go on, and nothing else in them changes."""

import asyncio
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store import scrubbing
from bot.store.database import Database
from bot.store.scrubbing import Scrubber, request_scrub
from tests.play.erasing import on_disk

TABLES = {"plain": "", "keyed": "WITHOUT ROWID"}


@pytest.fixture
async def database(tmp_path):
    """Two people's rows, mixed in both kinds of table. Some are long enough for overflow pages, which look like any."""
    rng = random.Random(0)
    async with Database.open(tmp_path / "bot.sqlite3") as database:
        async with database.transaction() as db:
            for table, kind in TABLES.items():
                await db.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, who TEXT, body, n DEFAULT 0) {kind}")
                rows = []
                for key in rng.sample(range(10**6), 3000):
                    who = rng.choice(("Wombat", "Other"))
                    rows.append((key, who, rng.randbytes(9000) if key % 50 == 0 else who * rng.randint(1, 40)))
                await db.executemany(f"INSERT INTO {table} (id, who, body) VALUES (?, ?, ?)", rows)
        yield database


async def erase(database, who="Wombat"):
    async with database.transaction() as db:
        for table in TABLES:
            await db.execute(f"DELETE FROM {table} WHERE who = ?", (who,))
        await request_scrub(db)


async def touch_every_row(database):
    async with database.transaction() as db:
        for table in TABLES:
            await db.execute(f"UPDATE {table} SET n = 1 - n")


async def contents(database):
    return [await database.many_rows(f"SELECT id, who, body FROM {table}") for table in TABLES]


def during_the_pass(monkeypatch, work):
    """Have some work done, to its end, after the scrub's first batch of pages."""
    sleep, waiting = asyncio.sleep, [work]

    async def between_batches(seconds):
        await (waiting.pop()() if waiting else sleep(seconds))

    monkeypatch.setattr(scrubbing.asyncio, "sleep", between_batches)
    return waiting


async def test_secure_delete_alone_leaves_copies_and_a_scrub_takes_them_and_nothing_else(database):
    await erase(database)
    async with database.between_saves() as db:
        assert await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    assert on_disk(database, "Wombat")
    before = await contents(database)

    assert await Scrubber(database).scrub()
    assert on_disk(database, "Wombat", "Other") == ["Other"]
    assert await contents(database) == before
    assert await database.is_sound()


async def test_the_writers_cache_does_not_bring_the_copies_back(database):
    await erase(database)
    assert await Scrubber(database).scrub()
    await touch_every_row(database)
    assert not on_disk(database, "Wombat")


async def test_saves_go_on_during_a_scrub_and_the_pages_that_they_write_are_cleared_too(database, monkeypatch):
    await erase(database)
    waiting = during_the_pass(monkeypatch, lambda: touch_every_row(database))
    assert await Scrubber(database).scrub()
    assert not waiting
    assert not on_disk(database, "Wombat")
    assert await database.many_rows("SELECT DISTINCT n FROM plain") == [(1,)]
    assert await database.is_sound()


async def test_no_program_can_write_to_the_file_during_a_scrub(database, monkeypatch):
    program = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint').fetchone())"
    moved = []

    async def checkpoint_from_outside():
        await touch_every_row(database)
        said = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", program, database.path])
        moved.extend(map(int, said.split()[1:]))

    await erase(database)
    during_the_pass(monkeypatch, checkpoint_from_outside)
    assert await Scrubber(database).scrub()
    in_the_log, written_to_the_file = moved
    assert in_the_log > 0
    assert written_to_the_file == 0


async def test_an_erasure_during_a_scrub_gets_a_scrub_of_its_own(database, monkeypatch):
    await erase(database)
    during_the_pass(monkeypatch, lambda: erase(database, "Other"))
    assert await Scrubber(database).scrub()
    assert await database.remembered("rebuild owed")
    assert await Scrubber(database).scrub()
    assert not on_disk(database, "Wombat", "Other")


async def test_a_scrub_that_is_cut_off_harms_nothing_and_is_done_again(database, monkeypatch):
    async def stop():
        raise asyncio.CancelledError

    await erase(database)
    during_the_pass(monkeypatch, stop)
    with pytest.raises(asyncio.CancelledError):
        await Scrubber(database).scrub()
    assert await database.is_sound()
    assert await Scrubber(database).scrub()
    assert not on_disk(database, "Wombat")


async def test_a_file_that_a_host_has_given_auto_vacuum_is_left_alone_and_the_log_says_why(tmp_path, caplog):
    path = tmp_path / "bot.sqlite3"
    async with Database.open(path) as database, database.transaction() as db:
        await request_scrub(db)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
    async with Database.open(path) as database:
        assert not await Scrubber(database).scrub()
    assert "auto_vacuum" in caplog.text

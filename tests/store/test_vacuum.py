"""Erased text leaves the tables and the write-ahead log at once, and the rest of the file at a rationed VACUUM."""

import asyncio
import os
import random
import shutil
import sqlite3
import sys
import threading
import time
from contextlib import asynccontextmanager, closing, suppress
from datetime import date
from pathlib import Path

import pytest

from bot.store.backups import back_up, back_up_before_upgrade, back_up_daily, backups_folder
from bot.store.database import Busy, Database, Unavailable
from bot.store.migrate import migrate, scripts
from bot.store.vacuum import DAY, HOUR, OVERDUE, QUIET, checkpoint, mark_erased, vacuum, vacuum_is_due
from tests.play.erasing import on_disk

TABLES = {"plain": "", "keyed": "WITHOUT ROWID"}


@pytest.fixture
async def database(tmp_path):
    """Two people's rows, mixed in both kinds of table. Some are long enough for overflow pages."""
    rng = random.Random(0)
    async with Database.open(tmp_path / "Ann's 100%" / "bot.sqlite3") as database:
        async with database.transaction() as db:
            for table, kind in TABLES.items():
                await db.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, who TEXT, body, n DEFAULT 0) {kind}")
                rows = []
                for key in rng.sample(range(10**6), 6000):
                    who = rng.choice(("Wombat", "Other"))
                    rows.append((key, who, rng.randbytes(9000) if key % 50 == 0 else who * rng.randint(1, 40)))
                await db.executemany(f"INSERT INTO {table} (id, who, body) VALUES (?, ?, ?)", rows)
        yield database


async def erase(database, who="Wombat"):
    async with database.transaction() as db:
        for table in TABLES:
            await db.execute(f"DELETE FROM {table} WHERE who = ?", (who,))
        await mark_erased(db)


async def touch_every_row(database):
    async with database.transaction() as db:
        for table in TABLES:
            await db.execute(f"UPDATE {table} SET n = 1 - n")


async def contents(database):
    return [await database.many_rows(f"SELECT id, who, body FROM {table}") for table in TABLES]


def size(database, ending=""):
    return Path(f"{database.path}{ending}").stat().st_size


async def due_while_busy(database, now):
    database.last_write = now - 1
    return await vacuum_is_due(database, now)


@asynccontextmanager
async def in_mid_vacuum(database, reached=lambda: True):
    """Hold SQLite up inside the VACUUM, at the first step where a condition holds. Yield the task that waits for it."""
    begun, held, released = (threading.Event() for _ in range(3))

    def step():
        if begun.is_set() and not held.is_set() and reached():
            held.set()
            released.wait()

    await database._writer.set_trace_callback(lambda sql: sql == "VACUUM" and begun.set())
    await database._writer.set_progress_handler(step, 1000)
    task = asyncio.create_task(vacuum(database, time.time()))
    try:
        assert await asyncio.to_thread(held.wait, 60)
        yield task
    finally:
        released.set()
        await asyncio.wait([task])


async def test_a_checkpoint_leaves_only_traces_and_a_vacuum_takes_them_and_nothing_else(database):
    await erase(database)
    assert await checkpoint(database)
    assert b"Wombat" not in Path(f"{database.path}-wal").read_bytes()  # noqa: ASYNC240
    assert on_disk(database, "Wombat")
    before, was = await contents(database), size(database)

    await vacuum(database, time.time())
    assert on_disk(database, "Wombat", "Other") == ["Other"]
    assert size(database) + size(database, "-wal") < 0.7 * was
    assert await contents(database) == before
    assert await database.is_sound()
    await touch_every_row(database)
    assert not on_disk(database, "Wombat")


async def test_no_new_backup_holds_a_trace(database):
    await erase(database)
    assert await checkpoint(database)
    back_up_daily(database.path, date(2027, 1, 1))
    back_up_before_upgrade(database.path, date(2027, 1, 1), 9)
    back_up(database.path, backups_folder(database.path) / "mine", len(scripts()))
    copies = [each.read_bytes() for each in backups_folder(database.path).iterdir()]
    assert on_disk(database, "Wombat")
    assert [(b"Wombat" in each, b"Other" in each) for each in copies] == [(False, True)] * 3


async def test_a_vacuum_needs_an_erasure_and_waits_for_a_quiet_moment(database):
    assert not await vacuum_is_due(database, time.time() + 9 * DAY)
    await erase(database)
    assert not await vacuum_is_due(database, time.time() + QUIET / 2)
    assert await vacuum_is_due(database, time.time() + QUIET)
    await vacuum(database, time.time())
    assert not await vacuum_is_due(database, time.time() + 9 * DAY)


async def test_a_bot_that_is_never_quiet_vacuums_within_two_days_of_the_first_erasure(database, monkeypatch):
    first = time.time()
    await erase(database)
    monkeypatch.setattr(time, "time", lambda: first + DAY)
    await erase(database, "Other")
    assert not await due_while_busy(database, first + OVERDUE - HOUR)
    assert await due_while_busy(database, first + 2 * DAY - 11 * HOUR)


async def test_the_next_vacuum_waits_a_day_even_across_a_restart_but_not_for_a_wrong_clock(tmp_path):
    now = time.time()
    async with Database.open(tmp_path / "bot.sqlite3") as database:
        await vacuum(database, now)
        async with database.transaction() as db:
            await mark_erased(db)
    async with Database.open(tmp_path / "bot.sqlite3") as database:
        assert not await vacuum_is_due(database, now + DAY - 1)
        assert await vacuum_is_due(database, now + DAY + 1)
        assert await due_while_busy(database, now - 365 * DAY)


async def test_an_erasure_that_an_earlier_release_left_unfinished_is_overdue(tmp_path):
    migrate(path := tmp_path / "old.sqlite3", scripts()[:2])
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT INTO meta VALUES ('rebuild owed', '9F86D081884C7D65')")
    async with Database.open(path) as database:
        assert await due_while_busy(database, time.time())
        await vacuum(database, time.time())
        assert not await vacuum_is_due(database, time.time() + 9 * DAY)


async def test_during_a_vacuum_reads_go_on_and_a_save_is_refused_with_the_reason(database):
    before = await contents(database)
    async with in_mid_vacuum(database), asyncio.timeout(60):
        assert await database.responds()
        assert await contents(database) == before
        with pytest.raises(Busy, match=r"clearing erased data.*Nothing was changed"):
            await database.save("REPLACE INTO meta VALUES ('note', '')", (), asyncio.get_running_loop().time())
    assert await database.remembered("note") is None


async def test_an_erasure_that_waited_behind_a_vacuum_gets_one_of_its_own(database):
    await erase(database)
    async with in_mid_vacuum(database):
        erasing = asyncio.create_task(erase(database, "Other"))
        await asyncio.sleep(0)
    await erasing
    assert await vacuum_is_due(database, time.time() + DAY)


async def test_a_cancelled_vacuum_stops_harms_nothing_and_is_tried_again_in_an_hour(database):
    await erase(database)
    before = await contents(database)
    async with in_mid_vacuum(database) as task:
        task.cancel()
        await asyncio.sleep(0)
    assert await checkpoint(database)
    assert on_disk(database, "Wombat")
    assert (await contents(database), await database.is_sound()) == (before, True)
    assert not await vacuum_is_due(database, time.time() + HOUR / 2)
    assert await vacuum_is_due(database, time.time() + HOUR)


async def test_what_a_reader_holds_back_goes_at_the_first_checkpoint_after_it(database, caplog):
    await erase(database)
    async with database.reading() as reader:
        await reader.executescript("BEGIN; SELECT 1 FROM meta")
        await vacuum(database, time.time())
        assert not await checkpoint(database)
    assert "Another program is reading" in caplog.text
    assert await checkpoint(database)
    assert not on_disk(database, "Wombat")
    assert size(database, "-wal") < size(database) / 100


async def test_a_disk_without_room_is_not_filled_and_the_log_says_how_much_is_needed(database, monkeypatch, caplog):
    await erase(database)
    nearly_full = shutil.disk_usage(database.path)._replace(free=await database.used_bytes())
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    await vacuum(database, time.time())
    assert "MiB free on the database's disk" in caplog.text
    assert await checkpoint(database)
    assert on_disk(database, "Wombat")
    assert await vacuum_is_due(database, time.time() + HOUR)


async def test_a_vacuum_that_runs_out_of_room_gives_it_back_and_stays_owed(database):
    resource = pytest.importorskip("resource")
    await vacuum(database, time.time())
    async with database.transaction() as db:
        await mark_erased(db)
    before, usual = await contents(database), resource.getrlimit(resource.RLIMIT_FSIZE)
    # Enough for the temporary copy, but not for the same pages in the write-ahead log, where each has a header.
    resource.setrlimit(resource.RLIMIT_FSIZE, (size(database) + 8192, usual[1]))
    try:
        with pytest.raises(Unavailable, match="failing or full"):
            await vacuum(database, time.time())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert size(database, "-wal") == 0
    assert await contents(database) == before
    assert await vacuum_is_due(database, time.time() + HOUR)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists open files that have no name")
async def test_the_temporary_copy_is_on_the_databases_disk_and_is_not_left_behind(database):
    def temporary_files():
        found = []
        for each in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                found.append(each.readlink())
        return {each for each in found if each.name.startswith("etilqs_")}

    others = temporary_files()
    async with in_mid_vacuum(database, lambda: temporary_files() - others):
        assert {each.parent for each in temporary_files() - others} == {database.path.parent}
    assert not list(database.path.parent.glob("etilqs_*"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
async def test_a_folder_whose_name_is_not_utf_8_still_works(tmp_path):
    async with Database.open(tmp_path / os.fsdecode(b"caf\xe9") / "bot.sqlite3") as database:
        await database.remember("note", "Wombat")
        await vacuum(database, time.time())
        with closing(sqlite3.connect(back_up_daily(database.path, date(2027, 1, 1)))) as copy:
            assert ("note", "Wombat") in copy.execute("SELECT * FROM meta")

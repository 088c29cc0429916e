"""The real process, held in the middle of a VACUUM that is overdue as it starts."""

import asyncio
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from bot.hosting import health
from rules.boundaries import Safety
from tests.process.hosted import LONG, text, told

# SQLite crawls through a VACUUM for as long as the file `slow` exists.
WITH_A_SLOW_VACUUM = """
import functools, os, sqlite3, time, bot.cli

class Slow(sqlite3.Connection):
    def execute(self, sql, *values):
        self.set_progress_handler(crawl if sql == "VACUUM" else None, 1)
        return super().execute(sql, *values)

def crawl():
    if os.path.exists("slow"):
        time.sleep(0.2)

sqlite3.connect = functools.partial(sqlite3.connect, factory=Slow)
bot.cli.main()
"""


def owed(wire):
    return bool(wire.rows("SELECT 1 FROM meta WHERE key = 'erased-at'"))


@pytest.fixture
async def table(idle):
    table = await (await idle.start()).table()
    await idle.stop(signal.SIGTERM)
    with closing(sqlite3.connect(idle.database)) as db, db:
        db.execute("INSERT INTO meta VALUES ('erased-at', ?)", (time.time() - 40 * 3600,))
    (idle.folder / "slow").touch()
    (script := idle.folder / "slowly.py").write_text(WITH_A_SLOW_VACUUM)
    idle.target = str(script)
    await idle.start()
    await idle.logs("Clearing the last traces")
    return table


async def pause(table):
    assert "The game is paused. Nobody is told" in told(await table.do(table.wire.ben, "pause"))
    assert "Someone has paused" in text(table.posts()[-1])
    assert not table.stored().one(Safety).paused


async def test_pausing_reading_and_the_health_check_work_and_a_change_is_told_why_it_cannot(table):
    wire, began = table.wire, time.time()
    assert "clearing erased data from its database. Nothing was changed" in told(await table.roll())
    await pause(table)
    assert "Ash" in text((await table.do(wire.ann, "sheet")).message)
    assert "The game is paused" in text((await table.do(wire.ann, "pending")).message)
    async with asyncio.timeout(LONG):
        while health.problem(wire.database, within=time.time() - began - health.BEAT):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert owed(wire)

    (wire.folder / "slow").unlink()
    await wire.logs("Cleared the last traces")
    assert "paused" in told(await table.roll())
    assert (table.stored().one(Safety).paused, table.open_rolls(), owed(wire)) == (True, [], False)
    assert not [line for line in wire.log if " ERROR " in line or "Not serving" in line]


async def test_an_erasure_that_is_asked_for_meanwhile_waits_its_turn_and_is_owed_the_next(table):
    wire = table.wire
    question = (await table.do(wire.ann, "forget-me")).message
    await wire.click(wire.ann, question, "Forget me", wait=False)
    await wire.eventually(lambda: "waiting behind other work" in text(question))
    (wire.folder / "slow").unlink()
    await wire.eventually(lambda: "erased from 1 campaign" in text(question))
    assert owed(wire)


async def test_a_stop_ends_it_and_saves_the_pause_that_it_held_up(table):
    wire = table.wire
    await pause(table)
    assert await wire.stop(signal.SIGTERM, LONG) == 0
    assert wire.log[-1].endswith("Stopped.")
    assert table.stored().one(Safety).paused
    assert owed(wire)


async def test_a_kill_loses_nothing_and_leaves_it_owed(table):
    wire = table.wire
    before = wire.dump()
    await wire.stop(signal.SIGKILL)
    assert (wire.dump(), wire.rows("PRAGMA integrity_check"), owed(wire)) == (before, [("ok",)], True)

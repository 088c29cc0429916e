"""`/pause` is never refused for want of the database, and holds from that moment."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.store.database import Unavailable, deadline
from rules.boundaries import Safety
from tests.process.hosted import Hosted, text, told


async def test_a_pause_is_announced_while_the_database_is_locked_and_saved_afterwards():
    async with Hosted() as wire:
        table = await wire.table()
        card = (await table.roll()).message
        with closing(sqlite3.connect(wire.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "The game is paused. Nobody is told" in told(await table.do(wire.ben, "pause"))
            assert "Someone has paused" in text(table.posts()[-1])
            assert "The game is paused" in text((await table.do(wire.ann, "pending")).message)
            assert not table.stored().one(Safety).paused
        assert "paused" in told(await wire.click(wire.ann, card, "Accept"))
        assert table.stored().one(Safety).paused
        assert table.open_rolls()
        assert not wire.violations


@asynccontextmanager
async def erasing(store, listing):
    """Hold what an erasure holds: the campaign's lock, with no copy of it cached."""
    async with store.locked(listing, deadline()):
        store.evict(listing)
        yield


def vacuuming(store, _):
    return store.database.maintenance()


@pytest.mark.parametrize("work", [erasing, vacuuming])
async def test_a_pause_is_announced_during_long_work_and_saved_with_no_further_action(wastes, work, monkeypatch):
    monkeypatch.setattr("bot.store.database.PATIENCE", 0)  # The simulated clock would never run it out.
    store = wastes.bot.store
    (listing,) = await store.directory.in_server(wastes.guild.id)
    async with work(store, listing):
        pausing = asyncio.create_task(wastes.ben.do("pause"))
        async with asyncio.timeout(20):
            while "Someone has paused" not in wastes.posts()[-1]:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert not wastes.stored().one(Safety).paused
    assert "Nobody is told that it was you" in await pausing
    async with asyncio.timeout(20):
        while not wastes.stored().one(Safety).paused:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_pause_that_the_disk_would_not_take_still_holds_once_it_recovers(wastes, monkeypatch):
    async def full(*_):
        raise Unavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(wastes.bot.store.database, "save", full)
        assert "Nobody is told that it was you" in await wastes.ben.do("pause")
    assert "paused" in await wastes.ann.do("roll physical", dice="3 3")
    assert wastes.stored().one(Safety).paused
    await wastes.ann.do("safety resume")
    assert "paused" not in await wastes.ann.do("roll physical", dice="3 3")


async def test_a_pause_is_taken_while_the_bot_is_stopping(wastes):
    await wastes.bot.finish_answering(1)
    await wastes.ann.refused(wastes.ann.do("sheet"), "restarting")
    await wastes.ben.do("pause")
    assert wastes.stored().one(Safety).paused

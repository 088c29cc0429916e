"""Deleting a campaign from a large database, while another table keeps rolling, and the VACUUM that follows."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from typing import Any

from benchmarks.speed import playing
from benchmarks.speed.answers import LONG_LOG
from benchmarks.speed.campaigns import played
from benchmarks.speed.neighbours import beside
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking
from bot.store.vacuum import ERASED_AT, OVERDUE

_PADDING = 5
"""Long campaigns that only make the file large."""


class _Readers(Table):
    """A table that only looks things up, since nothing can be saved during a VACUUM."""

    async def turn(self) -> float:
        reply = await self.ask(self.players[0], "log")
        expect(reply.message["embeds"], reply)
        self.waits.append(reply.ms)
        return float(reply.ms)


async def _delete(table: Table) -> None:
    question = await table.ask(table.gm, "campaign delete")
    reply = await table.wire.click(table.gm, question.message, "Delete for good")
    expect(reply.message["content"].startswith("Deleted. Any last traces"), reply)


async def _vacuumed(bot: Any) -> None:
    expect(await bot.until(lambda: any("Cleared the last" in line for line in bot.log), playing.PATIENCE), bot.log)


async def measure() -> AsyncIterator[Row]:
    """Delete a short campaign and then a long one, each up to its checkpoint. Then restart with the VACUUM overdue."""
    async with playing.bot() as bot:
        neighbour, short, long = (Table(bot, "wastes") for _ in range(3))
        readers = _Readers(bot, "wastes")
        with stocking(bot.database) as stock:
            sitting = played("wastes", 30, 1, 200)
            for table in (neighbour, readers, short):
                stock.add(sitting, *table.place)
            for table in (long, *(Table(bot, "wastes") for _ in range(_PADDING))):
                stock.lengthen(stock.add(sitting, *table.place), sitting, LONG_LOG)
        mib = bot.database.stat().st_size // 2**20
        await bot.start()
        await playing.backed_up(bot)
        await neighbour.turn()
        for name, table in (("one session", short), (f"{LONG_LOG:,} entries", long)):
            yield (await beside(neighbour, _delete(table))).row(f"Deleting {name} from {mib} MiB")
        await bot.stop()
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE meta SET value = value - ? WHERE key = ?", (OVERDUE, ERASED_AT))
        await bot.start()
        watched = await beside(readers, _vacuumed(bot))
        left = sum(each.stat().st_size for each in bot.folder.glob(f"{bot.database.name}*")) // 2**20
        expect(left < mib, f"the database's files still take {left} MiB")
        yield watched.row(f"The VACUUM, from {mib} MiB to {left}, while the other table reads its log")
        playing.audit(neighbour)

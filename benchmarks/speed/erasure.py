"""Deleting a campaign from a large database, while another table keeps rolling."""

from collections.abc import AsyncIterator

from benchmarks.speed import playing
from benchmarks.speed.answers import LONG_LOG
from benchmarks.speed.campaigns import played
from benchmarks.speed.neighbours import beside
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking

_PADDING = 5
"""Long campaigns that only make the file large."""


async def _delete(table: Table) -> None:
    question = await table.ask(table.gm, "campaign delete")
    reply = await table.wire.click(table.gm, question.message, "Delete for good")
    expect(reply.message["content"] == "Deleted.", reply)  # It says more if any traces are left.


async def measure() -> AsyncIterator[Row]:
    """Delete a short campaign and then a long one, each until its text has left the files."""
    async with playing.bot() as bot:
        neighbour, short, long = (Table(bot, "wastes") for _ in range(3))
        with stocking(bot.database) as stock:
            sitting = played("wastes", 30, 1, 200)
            stock.add(sitting, *neighbour.place)
            stock.add(sitting, *short.place)
            for table in (long, *(Table(bot, "wastes") for _ in range(_PADDING))):
                stock.lengthen(stock.add(sitting, *table.place), sitting, LONG_LOG)
        mib = bot.database.stat().st_size // 2**20
        await bot.start()
        await playing.backed_up(bot)
        await neighbour.turn()
        for name, table in (("one session", short), (f"{LONG_LOG:,} entries", long)):
            yield (await beside(neighbour, _delete(table))).row(f"Deleting {name} from {mib} MiB")
        playing.audit(neighbour)

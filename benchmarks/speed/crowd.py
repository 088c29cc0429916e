"""Two hundred tables playing flat out among ten thousand stored campaigns, while maps are drawn."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import cycle, islice
from typing import Any

from benchmarks.speed import playing
from benchmarks.speed.campaigns import ROLLS, played
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row, in_time
from benchmarks.speed.stocking import Stock, stocking

LIVE, STORED, IN_A_SERVER = 200, 10_000, 25
ROUNDS, BOT_SECONDS, BASELINE_SECONDS = 3, 8, 3
"""The bot plays for longer in all than the time between two rounds of its chores."""


def live_tables(bot: Any, stock: Stock) -> list[Table]:
    """Seat half the tables at each game."""
    tables = [Table(bot, game) for game in islice(cycle(ROLLS), LIVE)]
    for table in tables:
        stock.add(played(table.game, 30, 3, 10), *table.place)
    return tables


async def play(tables: Sequence[Table], going: Callable[[], bool]) -> None:
    """Have every table act again as soon as it is answered."""

    async def keep_playing(table: Table) -> None:
        while going():
            await table.turn()

    await asyncio.gather(*map(keep_playing, tables))


def actions(tables: Sequence[Table]) -> int:
    """Return how many changes these tables have made."""
    return sum(len(table.changes) for table in tables)


def _store_the_rest(bot: Any, stock: Stock) -> None:
    for nth, game in enumerate(islice(cycle(ROLLS), STORED - LIVE), 1):
        if nth % IN_A_SERVER == 1:
            guild = int(bot.guild("Resting").id)
        campaign = stock.add(played(game, 10, 1, 10), guild, nth)
        if nth % 3 == 0:
            stock.schedule(campaign, nth)


class _Mapper:
    """Asks for the next table's maps as soon as the last have come."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._tables = cycle(tables)
        self.waits: list[float] = []
        self.pictures: set[int] = set()
        """A picture that came from the cache would be one seen before, so it is not counted."""

    async def keep_asking(self, going: Callable[[], bool]) -> None:
        while going():
            table = next(self._tables)
            reply = await table.ask(table.gm, "map")
            files = reply.message.files.values()
            expect(files and all(each.startswith(b"\x89PNG") for each in files), reply)
            self.waits.append(reply.ms)
            self.pictures.update(map(hash, files))


async def _round(tables: Sequence[Table], seconds: float, mapper: _Mapper | None = None) -> float:
    began = time.perf_counter()

    def going() -> bool:
        return time.perf_counter() < began + seconds

    mapping = asyncio.create_task(mapper.keep_asking(going)) if mapper else None
    await play(tables, going)
    took = time.perf_counter() - began
    if mapping:
        await mapping
    tables[0].wire.forget(playing.IN_FLIGHT)
    return took


async def measure() -> AsyncIterator[Row]:
    """Play through the daily backup, and then in rounds that alternate with the baseline's."""
    async with playing.bot() as bot, playing.baseline() as baseline:
        with stocking(bot.database) as stock:
            ours, theirs = live_tables(bot, stock), [Table(baseline) for _ in range(LIVE)]
            _store_the_rest(bot, stock)
        size = bot.database.stat().st_size / 2**20
        await baseline.start()
        await bot.start()
        began, backup = time.perf_counter(), asyncio.create_task(playing.backed_up(bot))
        await play(ours[:20], lambda: not backup.done())
        await backup
        slowest, took = max(wait for table in ours for wait in table.waits), time.perf_counter() - began
        yield in_time(f"Slowest answer to 20 tables while {size:,.0f} MiB is backed up", slowest, "", f"{took:.0f} s")

        mapper, before, cpu = _Mapper(ours), actions(ours), playing.cpu_seconds(bot)
        our_time = their_time = 0.0
        for _ in range(ROUNDS):
            their_time += await _round(theirs, BASELINE_SECONDS)
            our_time += await _round(ours, BOT_SECONDS, mapper)
        done, cpu, memory = actions(ours) - before, playing.cpu_seconds(bot) - cpu, playing.resident_mib(bot)
        playing.audit(*ours)
        playing.audit(*theirs)
    rate, least = done / our_time, actions(theirs) / their_time
    name = f"Actions a second: 200 tables, 10,000 stored, {len(mapper.pictures)} maps drawn in {our_time:.0f} s"
    yield Row(name, f"{rate:,.0f}", f"baseline {least:,.0f}", f"{rate / least:.2f} ×")
    slowest, their_slowest = (max(wait for table in each for wait in table.waits) for each in (ours, theirs))
    yield in_time("Slowest answer in that crowd", max(slowest, *mapper.waits), f"baseline {their_slowest:,.0f} ms")
    yield Row("CPU time an action in that crowd, maps included", f"{cpu / done * 1000:.1f} ms")
    yield Row("Memory in that crowd, maps included", f"{memory:.0f} MiB")

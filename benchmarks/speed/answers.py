"""From dispatch to answer, one roll at a time. The tables take turns, so a slow moment falls on all of them."""

import asyncio
from collections.abc import AsyncIterator
from itertools import product
from random import Random
from statistics import median

from benchmarks.speed import playing
from benchmarks.speed.campaigns import ROLLS, played
from benchmarks.speed.playing import Table
from benchmarks.speed.report import Row, compared
from benchmarks.speed.stocking import stocking

SAMPLES, WARM_UP = 200, 20
LONG_LOG = 100_000
SIZES = {"ordinary": (30, 0), "long": (30, LONG_LOG), "large": (300, LONG_LOG)}
PAUSE = 0.002
"""Seconds for a process to finish with one answer before the next is timed."""


async def measure() -> AsyncIterator[Row]:
    """Time both games' rolls at each size."""
    async with playing.bot() as bot, playing.baseline() as baseline:
        tables, least = {}, Table(baseline)
        with stocking(bot.database) as stock:
            for game, (size, (npcs, entries)) in product(ROLLS, SIZES.items()):
                table, sitting = Table(bot, game, npcs), played(game, npcs, 10, 20)
                tables[game, size], campaign = table, stock.add(sitting, *table.place)
                if entries:
                    stock.lengthen(campaign, sitting, entries)
        await asyncio.gather(bot.start(), baseline.start())
        await playing.backed_up(bot)
        # A commit is slower while the write-ahead log still grows, which for the baseline takes a thousand.
        for _ in range(1100):
            await least.turn()
        times: dict[Table, list[float]] = {table: [] for table in (least, *tables.values())}
        order = Random(1)
        for _ in range(WARM_UP + SAMPLES):
            for table in order.sample(list(times), len(times)):
                times[table].append(await table.turn())
                await asyncio.sleep(PAUSE)
        playing.audit(least)
        playing.audit(*tables.values())
    usual = {table: median(taken[WARM_UP:]) for table, taken in times.items()}
    for game, command in ROLLS.items():
        ordinary, long, large = (usual[tables[game, size]] for size in SIZES)
        rolls, ms = tables[game, "ordinary"].rolls, "{:.2f} ms"
        name = f"`/{command}`, 6 PCs and 30 NPCs ({rolls['open'] / rolls.total():.0%} stay open)"
        yield compared(name, ordinary, usual[least], ms)
        yield compared(f"`/{command}`, 300 NPCs and 100,000 entries", large, ordinary, ms, 2.5, "ordinary")
        yield compared(f"`/{command}`, 100,000 entries alone", long, ordinary, ms, 1.1, "ordinary")

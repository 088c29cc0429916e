"""What a process costs: CPU time to start, and memory at rest and after long play."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from statistics import median
from typing import Any

from benchmarks.speed import crowd, playing
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row, compared
from benchmarks.speed.stocking import stocking

STARTS = 5
ACTIONS, READINGS, AT_ONCE = 50_000, 10, 50
STEADY_MIB = 3
"""How much the second half of the actions may add. The first half fills the caches."""


async def _cpu_to_connect(wire: Any) -> float:
    before, starting = wire.gateway.identifies, asyncio.create_task(wire.start())
    expect(await wire.until(lambda: wire.gateway.identifies > before, playing.PATIENCE), wire.log)
    used = playing.cpu_seconds(wire)
    await starting
    await wire.stop()
    return used


async def start_up() -> AsyncIterator[Row]:
    """Restart each process in turn. The first start, which compiles modules and makes the database, is left out."""
    async with playing.bot() as bot, playing.baseline() as baseline:
        starts = [(await _cpu_to_connect(bot), await _cpu_to_connect(baseline)) for _ in range(1 + STARTS)]
    ours, theirs = map(median, zip(*starts[1:], strict=True))
    yield compared("CPU time from start to the gateway", ours, theirs, "{:.2f} s", 2)


async def _readings(tables: Sequence[Table]) -> list[float]:
    wire = tables[0].wire
    readings = [playing.resident_mib(wire)]
    for table in tables:  # One by one at first: two processes warming up at once can overload two cores.
        await table.turn()
    for goal in range(ACTIONS // READINGS, ACTIONS + 1, ACTIONS // READINGS):
        while crowd.actions(tables) < goal:
            for start in range(0, len(tables), AT_ONCE):
                await asyncio.gather(*(table.turn() for table in tables[start : start + AT_ONCE]))
        readings.append(playing.resident_mib(wire))
        wire.forget(playing.IN_FLIGHT)
    playing.audit(*tables)
    return readings


async def memory() -> AsyncIterator[Row]:
    """Play at both processes at once, since nothing here is timed."""
    async with playing.bot() as bot, playing.baseline() as baseline:
        with stocking(bot.database) as stock:
            tables = crowd.live_tables(bot, stock), [Table(baseline) for _ in range(crowd.LIVE)]
        await asyncio.gather(bot.start(), baseline.start())
        await playing.backed_up(bot)
        ours, theirs = await asyncio.gather(*map(_readings, tables))
    yield compared("Memory when idle", ours[0], theirs[0], "{:.0f} MiB", 2)
    yield compared("Memory after 50,000 actions at 200 tables", ours[-1], theirs[-1], "{:.0f} MiB", 2)
    grown, their_growth = (each[-1] - each[READINGS // 2] for each in (ours, theirs))
    figures = f"{grown:+.1f} MiB", f"baseline {their_growth:+.1f} MiB"
    yield Row("Growth over the last 25,000 of them", *figures, "", f"≤ {STEADY_MIB} MiB", grown <= STEADY_MIB)

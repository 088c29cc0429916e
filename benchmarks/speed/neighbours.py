"""What one table's heavy work costs the host, and another table that keeps rolling."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Generic, TypeVar

from benchmarks.speed import playing
from benchmarks.speed.playing import Table
from benchmarks.speed.report import Row

T = TypeVar("T")

MOST_MIB, SLOWEST_MS = 256, 500
_BETWEEN_ROLLS, _BETWEEN_READINGS = 0.1, 0.02


@dataclass(frozen=True)
class Watched(Generic[T]):
    """Some work's result, and how things went meanwhile."""

    result: T
    seconds: float
    cpu_seconds: float
    """The other table's included."""
    peak_mib: float
    slowest_ms: float
    """Of the other table's answers. One that is refused stops the benchmark."""

    def row(self, measure: str) -> Row:
        figures = (
            f"{self.peak_mib:.0f} MiB",
            f"another table {self.slowest_ms:,.0f} ms",
            f"{self.seconds:.1f} s, {self.cpu_seconds:.2f} s of CPU",
        )
        met = self.peak_mib <= MOST_MIB and self.slowest_ms <= SLOWEST_MS
        return Row(measure, *figures, f"≤ {MOST_MIB} MiB, ≤ {SLOWEST_MS} ms", met)


async def beside(neighbour: Table, work: Awaitable[T]) -> Watched[T]:
    """Have a table roll, and read the process's memory, until some work is done."""
    began, working = time.perf_counter(), asyncio.ensure_future(work)
    neighbour.waits.clear()
    cpu = playing.cpu_seconds(neighbour.wire)
    readings = [playing.resident_mib(neighbour.wire)]

    async def keep_rolling() -> None:
        while not (working.done() and neighbour.waits):
            await neighbour.turn()
            await asyncio.wait([working], timeout=_BETWEEN_ROLLS)

    async def keep_reading() -> float:
        while not working.done():
            await asyncio.wait([working], timeout=_BETWEEN_READINGS)
            readings.append(playing.resident_mib(neighbour.wire))
        return time.perf_counter() - began

    _, seconds = await asyncio.gather(keep_rolling(), keep_reading())
    return Watched(
        working.result(), seconds, playing.cpu_seconds(neighbour.wire) - cpu, max(readings), max(neighbour.waits)
    )

"""The commands that read the log, at 100,000 entries, while another table keeps rolling."""

from collections.abc import AsyncIterator, Awaitable
from typing import Any

from benchmarks.speed import playing
from benchmarks.speed.answers import LONG_LOG
from benchmarks.speed.campaigns import NPCS, PCS, played
from benchmarks.speed.neighbours import beside
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import DEADLINE_MS, Row
from benchmarks.speed.stocking import stocking

_COMMANDS: tuple[tuple[str, dict[str, object], str], ...] = (
    ("log", {}, "Log"),
    ("log", {"who": PCS[1]}, "Log"),
    ("log", {"who": NPCS[-2], "session": 1}, "Log"),
    ("recap", {"session": 1}, "Session 1"),
    ("pending", {}, "Waiting for"),
    ("undo", {}, "Undone"),
    ("map", {}, ".png"),
    ("map", {"view": "timelapse"}, ".gif"),
)
"""Each with its options, and something that its answer must hold."""


async def _beside(neighbour: Table, name: str, asking: Awaitable[Any], proof: str) -> Row:
    watched = await beside(neighbour, asking)
    reply, others = watched.result, watched.slowest_ms
    expect(proof in str(reply.choices or reply.message["embeds"]), reply)
    figures = f"{reply.ms:,.0f} ms", f"another table {others:,.0f} ms", f"done in {watched.seconds:.1f} s"
    return Row(f"100,000 entries: {name}", *figures, "both ≤ 3 s", max(reply.ms, others) <= DEADLINE_MS)


async def measure() -> AsyncIterator[Row]:
    """Time each command's first answer, and the slowest answer that the other table gets meanwhile."""
    async with playing.bot() as bot:
        table, unbroken, neighbour = Table(bot, "wastes", 300), Table(bot, "wastes"), Table(bot, "wastes")
        with stocking(bot.database) as stock:
            sitting = played("wastes", 300, 10, 20)
            stock.lengthen(stock.add(sitting, *table.place), sitting, LONG_LOG)
            sitting = played("wastes", 30, 1, 200)
            stock.add(sitting, *neighbour.place)
            stock.lengthen(stock.add(sitting, *unbroken.place), sitting, LONG_LOG, one_session=True)
        await bot.start()
        await playing.backed_up(bot)
        typing = bot.autocomplete(table.players[0], "create-space", "target", "ro", channel=table.guild.general)
        yield await _beside(neighbour, "autocomplete, with the campaign not yet loaded", typing, "Rosa")
        for _ in range(40 * len(PCS) + 1):  # Undo's reach is full, and the first player acted last.
            await table.turn()
        for command, options, proof in _COMMANDS:
            name = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
            yield await _beside(neighbour, f"`{name}`", table.ask(table.players[0], command, options), proof)
        yield await _beside(neighbour, "`/recap`, all in one session", unbroken.ask(unbroken.gm, "recap"), "Session 1")
        playing.audit(table, neighbour)

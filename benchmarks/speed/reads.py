"""The commands that look back: whether they grow with the campaign, and what the worst of them cost others."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from itertools import product
from statistics import median
from typing import Any

from benchmarks.speed import playing
from benchmarks.speed.campaigns import JUMPS, NPCS, PCS, ROLLS, after_time_jumps, played
from benchmarks.speed.neighbours import beside
from benchmarks.speed.playing import Table, expect
from benchmarks.speed.report import Row, compared
from benchmarks.speed.stocking import stocking

LONG, SAMPLES = 10_000, 25
ONE_SESSION, RECAPS = 25_000, 30
_STRANGER = "920000000000000000"
_UNBROKEN = "nearly all in one session"
_SHAPES = {"in sessions of 20 rolls": (10, 20), _UNBROKEN: (2, 200)}
"""The sessions that are played and then repeated, and the rolls in each."""
_COMMANDS: dict[str, tuple[str, dict[str, object], str]] = {
    "`/undo`": ("undo", {}, "Undone"),
    "`/map`": ("map", {}, ".png"),
    "`/recap`": ("recap", {}, "the recap"),
    "`/pending`": ("pending", {}, "Waiting for"),
}
"""Each with its options, and something that its answer must hold."""


async def asked(table: Table, user: Any, command: str, options: dict[str, object], proof: str) -> float:
    """Return the milliseconds to a command's finished answer."""
    began = time.perf_counter()
    reply = await table.ask(user, command, options)
    took = time.perf_counter() - began
    expect(reply.message and proof in f"{reply.message['content']} {reply.message['embeds']}", reply)
    return took * 1000


async def growth() -> AsyncIterator[Row]:
    """Time each command in a long campaign, and in one ten times as long, turn about."""
    async with playing.bot() as bot:
        tables = {}
        with stocking(bot.database) as stock:
            for game, shape, entries in product(ROLLS, _SHAPES, (LONG, 10 * LONG)):
                table, sitting = Table(bot, game), played(game, 30, *_SHAPES[shape])
                stock.lengthen(stock.add(sitting, *table.place), sitting, entries, one_session=shape == _UNBROKEN)
                tables[game, shape, entries] = table
        await bot.start()
        await playing.backed_up(bot)
        for table in tables.values():
            if table.game == "wastes":  # Only the whole log can tell whether this is set-up or a correction.
                options: dict[str, object] = {"who": PCS[0], "with": NPCS[-1], "value": 9}
                await asked(table, table.gm, "npc add", {"name": NPCS[-1]}, NPCS[-1])
                await asked(table, table.gm, "gm distance", options, NPCS[-1])
        times = defaultdict(list)
        for nth, (key, table) in product(range(1 + SAMPLES), tables.items()):
            await asked(table, table.players[0], "say", {"text": f"Mile {nth}."}, f"Mile {nth}")
            for name, asking in _COMMANDS.items():
                times[name, *key].append(await asked(table, table.players[0], *asking))
        for table in tables.values():
            await table.turn()
        playing.audit(*tables.values())
    for name, shape in product(_COMMANDS, _SHAPES):
        pairs = [[median(times[name, game, shape, size][1:]) for size in (10 * LONG, LONG)] for game in ROLLS]
        longer, long = max(pairs, key=lambda pair: pair[0] / pair[1])
        yield compared(f"{name}, {10 * LONG:,} entries {shape}", longer, long, "{:.1f} ms", 1.5, f"{LONG:,} entries")


async def worst() -> AsyncIterator[Row]:
    """Ask for what costs the most, while another table rolls."""
    async with playing.bot() as bot:
        neighbour, unbroken = Table(bot, "wastes"), Table(bot, "wastes")
        jumped = {"none written": Table(bot, "haunted"), "each of 300 characters": Table(bot, "haunted")}
        with stocking(bot.database) as stock:
            sitting = played("wastes", 30, 1, 200)
            stock.add(sitting, *neighbour.place)
            stock.lengthen(stock.add(sitting, *unbroken.place), sitting, ONE_SESSION, one_session=True)
            for table, written in zip(jumped.values(), (False, True), strict=True):
                sitting, steps = after_time_jumps(written=written)
                stock.keep_reversals(stock.add(sitting, *table.place), sitting, steps)
        await bot.start()
        await playing.backed_up(bot)
        await neighbour.turn()
        recaps = asyncio.gather(*(asked(unbroken, unbroken.gm, "recap", {}, "Session 1") for _ in range(RECAPS)))
        yield (await beside(neighbour, recaps)).row(f"`/recap` {RECAPS} times at once, {ONE_SESSION:,} entries")
        for distances, table in jumped.items():
            stranger = table.member(_STRANGER)
            for name, user, command, proof in (
                ("a stranger’s `/undo`", stranger, "undo", "nothing to undo"),
                ("`/undo` of what came before them all", table.players[0], "undo", "later action"),
                ("`/pending`", stranger, "pending", "Waiting for"),
                ("one more jump", table.gm, "session start", f"Session {JUMPS + 2}"),
                ("`/gm undo` of that", table.gm, "gm undo", "Undone"),
            ):
                watched = await beside(neighbour, asked(table, user, command, {}, proof))
                yield watched.row(f"12 PCs, {JUMPS} jumps, Distances {distances}: {name}")
        playing.audit(neighbour)

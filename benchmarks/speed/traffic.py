"""How many requests ordinary play makes of Discord."""

import asyncio
from collections.abc import AsyncIterator
from itertools import product

from benchmarks.speed import playing
from benchmarks.speed.campaigns import ROLLS, played
from benchmarks.speed.playing import Table
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking

ROLLS_MADE = 90
_PACES = {1: "one roll at a time", 3: "three rolls open together"}
GLOBAL_LIMIT, ACTIONS_A_MINUTE = 50, 2
"""Requests a second that Discord allows a bot, and what a live table does."""
_THINKING, _STRAGGLERS = 0.05, 1
"""Seconds to wait for the edits that follow an answer, and the last one."""


async def measure() -> AsyncIterator[Row]:
    """Count requests by whether they go through an interaction, which Discord leaves out of its global limit."""
    async with playing.bot() as bot:
        tables = [Table(bot, game) for game in ROLLS]
        with stocking(bot.database) as stock:
            for table in tables:
                stock.add(played(table.game, 30, 3, 10), *table.place)
        await bot.start()
        await playing.backed_up(bot)
        for table, (together, pace) in product(tables, _PACES.items()):
            bot.requests.clear()
            table.changes.clear()
            for _ in range(ROLLS_MADE // together):
                for roll in [await table.roll() for _ in range(together)]:
                    await asyncio.sleep(_THINKING)
                    await table.finish(roll)
            await asyncio.sleep(_STRAGGLERS)
            playing.audit(table)
            actions, paths = len(table.changes), [request.path for request in bot.requests]
            replies = sum(path.startswith(("/interactions/", "/webhooks/")) for path in paths)
            limited = (len(paths) - replies) / actions
            room = (
                f"room for {GLOBAL_LIMIT * 60 / ACTIONS_A_MINUTE / limited:,.0f} live tables" if limited else "no limit"
            )
            name = f"Requests to Discord for each action: `/{ROLLS[table.game]}`, {pace}"
            yield Row(name, f"{limited:.2f}", f"interaction replies {replies / actions:.2f}", room)

"""How many requests ordinary play makes of Discord."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.speed import playing
from benchmarks.speed.campaigns import ROLLS, played
from benchmarks.speed.playing import Table
from benchmarks.speed.report import Row
from benchmarks.speed.stocking import stocking

TURNS = 120
GLOBAL_LIMIT, ACTIONS_A_MINUTE = 50, 2
"""Requests a second that Discord allows a bot, and what a live table does."""
_STRAGGLERS = 1
"""Seconds to wait for edits that follow the last answer."""


async def measure() -> AsyncIterator[Row]:
    """Count requests by whether they go through an interaction, which Discord leaves out of its global limit."""
    async with playing.bot() as bot:
        tables = [Table(bot, game) for game in ROLLS]
        with stocking(bot.database) as stock:
            for table in tables:
                stock.add(played(table.game, 30, 3, 10), *table.place)
        await bot.start()
        await playing.backed_up(bot)
        for table in tables:
            bot.requests.clear()
            for _ in range(TURNS):
                await table.turn()
            await asyncio.sleep(_STRAGGLERS)
            playing.audit(table)
            actions, paths = len(table.changes), [request.path for request in bot.requests]
            replies = sum(path.startswith(("/interactions/", "/webhooks/")) for path in paths)
            limited = (len(paths) - replies) / actions
            room = f"{GLOBAL_LIMIT * 60 / ACTIONS_A_MINUTE / limited:,.0f} live tables" if limited else "no limit"
            name = f"Requests an action that count toward Discord’s {GLOBAL_LIMIT} a second, `/{ROLLS[table.game]}`"
            yield Row(name, f"{limited:.2f}", f"interaction replies {replies / actions:.2f}", room)

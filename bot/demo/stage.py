"""The store, the bot, the simulated Discord and its page, started in order and stopped in reverse."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.client import SpaceBetween, real_die
from bot.demo.opening import open_table
from bot.demo.page import Page
from bot.demo.world import World
from bot.settings import Settings
from bot.store import Store
from data import games
from rules.dice import Die


@asynccontextmanager
async def staged(game: str, path: Path, *, port: int = 0, die: Die = real_die) -> AsyncIterator[Page]:
    """Serve the game saved at `path`, or a new one. Time stands still until the page is told to keep it."""
    async with Store.open(path, games()) as store:
        world = World(SpaceBetween(Settings(path, rate_limit=0), store, die), datetime.now(UTC))
        await world.start()
        try:
            await open_table(world, store, game)
            page = Page(world, port)
            async with page:
                yield page
        finally:
            await world.shutdown()

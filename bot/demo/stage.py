"""The store, the simulated Discord, the bot and the page, started in order and stopped in reverse."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from bot.client import SpaceBetween, real_die
from bot.demo.boards import post_again, sort_boards
from bot.demo.erasing import finish_erasure
from bot.demo.game import Game
from bot.demo.opening import open_table
from bot.demo.recorder import Recorder
from bot.demo.server import serving
from bot.demo.transcript import history_beside
from bot.demo.world import World
from bot.settings import Settings
from bot.store import Store
from data import games
from rules.dice import Die
from rules.language import ENGLISH
from rules.refusal import Refusal
from rules.settings import change_setting
from rules.table import Actor


@asynccontextmanager
async def staged(
    name: str, path: Path, *, port: int = 0, die: Die = real_die, language: str = ""
) -> AsyncIterator[tuple[Game, str]]:
    """Serve the game saved at `path`, or a new one, and yield it with its URL. Time stands still until it is kept.

    With no `language`, it goes on in the last one.
    """
    async with AsyncExitStack() as stack:
        transcript = stack.enter_context(history_beside(path))
        store = await stack.enter_async_context(Store.open(path, games()))
        if language:
            transcript.note("language", language)
        bot = SpaceBetween(Settings(path, rate_limit=0), store, die)
        world = World(bot, transcript, transcript.noted("language") or ENGLISH.code)
        _kept, lost = await sort_boards(world, store, transcript)  # Before the bot's first chores find them gone.
        await world.env.start()
        stack.push_async_callback(world.env.shutdown)
        if language:
            await _switch_campaigns(world, bot)
        recorder = Recorder(world, transcript)
        await finish_erasure(world, bot, transcript, partial(recorder.record, world.gm))
        for board in lost:
            await post_again(world, bot, board)
        await open_table(world, bot, transcript, name)
        await recorder.record(world.gm)
        game = Game(world, bot, transcript, recorder)
        yield game, await stack.enter_async_context(serving(game, port))


async def _switch_campaigns(world: World, bot: SpaceBetween) -> None:
    """Put the saved campaigns into the demo's language, as their GMs would."""
    switch = partial(change_setting, name="#language", typed=world.language.code)
    for listing in await bot.store.directory.in_server(world.guild.id):
        for gm in (await bot.store.read(listing)).cover.gms[:1]:
            with suppress(Refusal):  # It is in that language already, or archived.
                await bot.gate.apply(listing, Actor(gm), switch, now=world.env.now())

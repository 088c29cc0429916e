"""The store, the simulated Discord, the bot and the page, started in order and stopped in reverse."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.client import SpaceBetween, real_die
from bot.demo.game import Game
from bot.demo.opening import open_table
from bot.demo.recorder import Recorder
from bot.demo.replay import Replayer
from bot.demo.server import serving
from bot.demo.transcript import Transcript, history_beside
from bot.demo.world import World
from bot.settings import Settings
from bot.store import Store
from bot.store.boards import Board, Boards
from data import games
from rules.dice import Die


@asynccontextmanager
async def staged(name: str, path: Path, *, port: int = 0, die: Die = real_die) -> AsyncIterator[tuple[Game, str]]:
    """Serve the game saved at `path`, or a new one, and yield it with its URL. Time stands still until it is kept."""
    async with AsyncExitStack() as stack:
        transcript = stack.enter_context(history_beside(path))
        store = await stack.enter_async_context(Store.open(path, games()))
        replayer = Replayer(transcript)
        world = World(replayer)
        await world.env.start()
        stack.push_async_callback(world.env.shutdown)
        await replayer.replay(world)
        await world.go_to(datetime.now(UTC))
        await world.next_moment()  # Ids must be new from here on, since the store applies an interaction only once.
        lost = await _lost_boards(world, store, transcript)
        bot = SpaceBetween(Settings(path, rate_limit=0), store, die)
        await world.env.restart_bot(bot)
        for channel in lost:
            await world.gm.slash(world.channels(world.gm)[str(channel)], "gm board")
        await open_table(world, store, transcript, name)
        recorder = Recorder(world, transcript)
        await recorder.record(world.gm)
        game = Game(world, bot, transcript, recorder)
        yield game, await stack.enter_async_context(serving(game, port))


async def _lost_boards(world: World, store: Store, transcript: Transcript) -> list[int]:
    """Drop the live boards whose messages were not kept, and return their channels."""
    boards, lost = Boards(store.database), []
    for listing in await store.directory.in_server(world.guild.id):
        if where := await boards.drop(listing.id):
            if str(where[1]) in transcript.messages:
                await boards.put(Board(listing, *where, drawn_seq=0), world.env.now())
            else:
                lost.append(where[0])
    return lost

"""Live boards whose messages the demo has not kept."""

from collections.abc import Container

from bot.client import SpaceBetween
from bot.demo.world import World
from bot.jobs.boards import BoardKeeper
from bot.language import speak
from bot.store.boards import Board, Boards


async def repost_boards(world: World, bot: SpaceBetween, *, unless_in: Container[str]) -> None:
    """Post each campaign's board afresh, unless its message is among these."""
    boards = Boards(bot.store.database)
    for listing in await bot.store.directory.in_server(world.guild.id):
        if not (where := await boards.drop(listing.id)):
            continue
        channel, message = where
        if str(message) in unless_in:
            await boards.put(Board(listing, channel, message, drawn_seq=0), world.env.now())
        else:
            speak(listing.language)
            with world.env.time_context():
                await BoardKeeper(bot, bot.store).post(listing, channel, None)
            await world.env.settle()

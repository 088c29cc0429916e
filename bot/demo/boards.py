"""Live boards, whose messages the demo may have lost or have to clear."""

from bot.cards.kit.card import Card
from bot.client import SpaceBetween
from bot.demo.transcript import Transcript
from bot.demo.world import World
from bot.jobs.boards import BoardKeeper
from bot.language import speak
from bot.store.boards import Board, Boards


async def restore_boards(world: World, bot: SpaceBetween, transcript: Transcript) -> list[Board]:
    """Post again each board whose message was not kept. Mark the others as out of date, and return them."""
    boards, kept = Boards(bot.store.database), []
    for listing in await bot.store.directory.in_server(world.guild.id):
        if not (where := await boards.drop(listing.id)):
            continue
        board = Board(listing, *where, drawn_seq=0)
        if str(board.message) in transcript.messages:
            await boards.put(board, world.env.now())
            kept.append(board)
        else:
            speak(listing.language)
            with world.env.time_context():
                await BoardKeeper(bot, bot.store).post(listing, board.channel, None)
    await world.env.settle()
    return kept


async def redraw_boards(world: World, bot: SpaceBetween, transcript: Transcript) -> set[str]:
    """Draw each board again at once, and return their messages' ids. One that cannot be drawn is left blank."""
    boards = await restore_boards(world, bot, transcript)
    with world.env.time_context():
        for board in boards:
            message = bot.get_partial_messageable(board.channel).get_partial_message(board.message)
            await message.edit(**Card(lines=["…"]).as_edit())
        await BoardKeeper(bot, bot.store).catch_up(world.env.now())
    await world.env.settle()
    return {str(board.message) for board in boards}

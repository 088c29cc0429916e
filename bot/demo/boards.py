"""Live boards, whose messages the demo may have lost or have to clear."""

from bot.cards.kit.card import Card
from bot.client import SpaceBetween
from bot.demo.transcript import Transcript
from bot.demo.world import World
from bot.jobs.boards import BoardKeeper
from bot.language import speak
from bot.store import Store
from bot.store.boards import Board, Boards


async def sort_boards(world: World, store: Store, transcript: Transcript) -> tuple[list[Board], list[Board]]:
    """Return the boards whose messages were kept, now marked as out of date, and the others, now dropped."""
    boards, kept, lost = Boards(store.database), [], []
    for listing in await store.directory.in_server(world.guild.id):
        if where := await boards.drop(listing.id):
            board = Board(listing, *where, drawn_seq=0)
            if str(board.message) in transcript.messages:
                await boards.put(board, world.env.now())
                kept.append(board)
            else:
                lost.append(board)
    return kept, lost


async def post_again(world: World, bot: SpaceBetween, board: Board) -> None:
    """Post a lost board in its channel."""
    speak(board.listing.language)
    with world.env.time_context():
        await BoardKeeper(bot, bot.store).post(board.listing, board.channel, None)
    await world.env.settle()


async def redraw_boards(world: World, bot: SpaceBetween, transcript: Transcript) -> set[str]:
    """Draw each board again at once, and return their messages' ids. One that cannot be drawn is left blank."""
    boards, _lost = await sort_boards(world, bot.store, transcript)
    with world.env.time_context():
        for board in boards:
            message = bot.get_partial_messageable(board.channel).get_partial_message(board.message)
            await message.edit(**Card(lines=["…"]).as_edit())
        await BoardKeeper(bot, bot.store).catch_up(world.env.now())
    await world.env.settle()
    return {str(board.message) for board in boards}

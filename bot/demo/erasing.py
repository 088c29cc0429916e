"""Taking out of the chat what `/forget-me` or `/campaign delete` took out of the game.

In Discord, old messages stay. Here they are the demo's own saved data. Any of the bot's may quote what was erased, even
in a picture or an export, so each is either drawn again from the game as it now stands, or deleted.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace

from bot.cards.campaigns import welcome_card
from bot.cards.kit.card import Card
from bot.cards.kit.plain_text import messages_for
from bot.chat.audience import with_uploads
from bot.client import SpaceBetween
from bot.demo import backstage
from bot.demo.actions import Press
from bot.demo.boards import redraw_boards
from bot.demo.saves import drop_backups
from bot.demo.transcript import Message, Transcript
from bot.demo.world import World
from bot.gate import Seat
from bot.language import speak
from bot.store.vacuum import ERASED_AT, vacuum
from rules.common.prompts import SET_UP_CARD
from rules.table import Actor

_OWED, _NOBODY = "erasure", "nobody"
"""The transcript's note of an erasure that is under way: whose it is or, for a campaign's, nobody's."""


def note_erasure(transcript: Transcript, press: Press) -> None:
    """If pressing a control erases, note that first, so that a demo that is cut off finishes when it next starts."""
    for route in transcript.messages[press.message].routes():
        if str(route) == press.control and route.verb in ("forget", "delete"):
            transcript.note(_OWED, press.seat if route.verb == "forget" else _NOBODY)


async def finish_erasure(
    world: World, bot: SpaceBetween, transcript: Transcript, record: Callable[[], Awaitable[None]], spare: str = ""
) -> None:
    """Clear the chat if that is owed, but for the `spare` message, and the files of any trace."""
    if user := transcript.noted(_OWED):
        kept = {spare, *await _redraw_cards(world, bot, transcript), *await redraw_boards(world, bot, transcript)}
        gone = [each for each in transcript.messages.values() if each.author in ("", user) and each.id not in kept]
        for message in gone:
            backstage.delete(world.env, message)
        transcript.update((), [each.id for each in gone])
        for nth, thread in enumerate(list(transcript.threads.values()), 1):
            if user != _NOBODY and thread.by in ("", user):
                transcript.put_thread(thread.model_copy(update={"name": f"Thread {nth}"}))
        await record()
        transcript.vacuum()
        transcript.note(_OWED, "")
    if await bot.store.database.remembered(ERASED_AT):  # A host's bot waits for a quiet moment, which this is.
        drop_backups(bot.store.database.path)
        await vacuum(bot.store.database, time.time())


async def _redraw_cards(world: World, bot: SpaceBetween, transcript: Transcript) -> set[str]:
    """Draw again each message that shows a campaign's card, and return their ids."""
    redrawn = set()
    for listing in await bot.store.directory.in_server(world.guild.id):
        speak(listing.language)
        seat = Seat(listing, await bot.store.read(listing), Actor(""))
        async for saved, card in _cards_shown(bot, seat, transcript):
            whole = messages_for(seat.whole, replace(card, kept_pictures=()))[0]
            message = bot.get_partial_messageable(int(saved.channel)).get_partial_message(int(saved.id))
            with world.env.time_context():
                await message.edit(**(await with_uploads(bot.store, listing, whole)).as_edit())
            redrawn.add(saved.id)
    await world.env.settle()
    return redrawn


async def _cards_shown(bot: SpaceBetween, seat: Seat, transcript: Transcript) -> AsyncIterator[tuple[Message, Card]]:
    copies, campaign = bot.services.narrator.copies, seat.listing.id
    logged = {entry.card async for batch in bot.store.history(seat.listing).newest_first() for entry in batch}
    for card_id in {SET_UP_CARD, *logged}:
        for copy in list(await copies.of(seat, card_id)):
            if saved := transcript.messages.get(str(copy.message)):
                card = await copies.draw(seat.moved_to(copy.channel), card_id)
                if not card.private:
                    yield saved, card
    for saved in transcript.messages.values():
        if any((route.verb, route.campaign) == ("begin", campaign) for route in saved.routes()):
            yield saved, welcome_card(seat.public, campaign)

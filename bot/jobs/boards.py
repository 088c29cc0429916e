"""The live board: one message for each campaign, which the bot keeps current."""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime, timedelta

import discord
from cachetools import LRUCache

from bot.cards.kit.card import Card
from bot.cards.kit.paging import pages
from bot.cards.kit.parts import Small
from bot.cards.kit.plain_text import in_words
from bot.cards.maps import NOT_DRAWN
from bot.chat.permissions import channel_in
from bot.chat.sending import UNREACHABLE, attempt, cause_of, post, waking
from bot.jobs.map_cards import current_maps
from bot.language import speak
from bot.store import Listing, Store
from bot.store.boards import Board, Boards
from rules.campaign import Counters
from rules.messages import _, joined
from rules.refusal import Refusal
from rules.settings import settings_of

log = logging.getLogger(__name__)

BETWEEN_EDITS = timedelta(minutes=1)
AFTER_A_FAILURE = timedelta(minutes=5)
AFTER_A_REFUSAL = timedelta(minutes=30)
"""Discord bans a bot that makes too many forbidden requests."""
EDIT_SECONDS = 10
"""Seconds for one edit. The library would wait out a cap on edits for as long as Discord asked."""
AT_ONCE, IN_A_ROUND = 4, 40


class BoardKeeper:
    """Posts boards, and edits those that have fallen behind."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store, self._boards = client, store, Boards(store.database)
        self._showing: LRUCache[int, int] = LRUCache(4000)

    async def post(self, listing: Listing, channel: int, may: discord.Permissions | None) -> bool:
        """Post a campaign's board in place of any that it had, and return whether it had one."""
        card, seq = await self._card(listing, may)
        try:
            message = await post(self._client, channel, card, may=may)
        except UNREACHABLE as error:
            log.warning("Could not post a board: %s.", cause_of(error))
            raise Refusal(
                _("Discord would not let me post the board here. Try again, or use another channel.")
            ) from None
        self._showing[message.id] = card.fingerprint()
        try:
            board = Board(listing, channel, message.id, seq if _is_whole(card) else 0)
            earlier = await self._boards.put(board, discord.utils.utcnow() + BETWEEN_EDITS)
        except Exception:
            await self._remove((channel, message.id))
            raise
        return await self._remove(earlier)

    async def stop(self, listing: Listing) -> bool:
        """Take a campaign's board down, and return whether it had one."""
        return await self._remove(await self._boards.drop(listing.id))

    async def _remove(self, where: tuple[int, int] | None) -> bool:
        if where:
            await attempt(self._message(*where).delete(), "remove a board")
        return where is not None

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def catch_up(self, now: datetime) -> None:
        """Edit the boards that are due. One that fails holds up no other."""
        clock, turns = asyncio.get_running_loop().time, asyncio.Semaphore(AT_ONCE)
        began = clock()

        async def keep(board: Board) -> None:
            speak(board.listing.language)
            async with turns:
                try:
                    # Noted first, so that a bot that dies now does not edit again as soon as it is back.
                    await self._boards.rest(board, now + timedelta(seconds=clock() - began) + BETWEEN_EDITS)
                    rest = await self._edit(board)
                except Refusal as refusal:
                    log.warning("The board of campaign %d must wait: %s", board.listing.id, refusal)
                    rest = AFTER_A_FAILURE
                except Exception:
                    log.exception("The board of campaign %d could not be kept.", board.listing.id)
                    rest = AFTER_A_REFUSAL
                await self._boards.rest(board, now + timedelta(seconds=clock() - began) + rest)

        due = await self._boards.due(now, IN_A_ROUND)
        for failure in filter(None, await asyncio.gather(*map(keep, due), return_exceptions=True)):
            raise failure

    async def _edit(self, board: Board) -> timedelta:
        """Bring a board up to date, and return how long to leave it alone."""
        guild = self._client.get_guild(board.listing.guild)
        channel = await channel_in(guild, board.channel) if guild else None
        may = channel.permissions_for(channel.guild.me) if channel and channel.guild.me else None
        card, seq = await self._card(board.listing, may)
        # An edit that changed nothing would still tell the table that the GM had done something in secret.
        if self._showing.get(board.message) != card.fingerprint():
            self._showing.pop(board.message, None)
            try:
                async with asyncio.timeout(EDIT_SECONDS):
                    message = self._message(board.channel, board.message)
                    if not await waking(self._client, board.channel, lambda: message.edit(**card.as_edit(may))):
                        return AFTER_A_REFUSAL
            except discord.NotFound:
                await self._boards.drop(board.listing.id, board.message)
                return BETWEEN_EDITS
            except UNREACHABLE as error:
                log.warning("Could not edit the board of campaign %d: %s.", board.listing.id, cause_of(error))
                return AFTER_A_REFUSAL if isinstance(error, discord.Forbidden) else AFTER_A_FAILURE
            self._showing[board.message] = card.fingerprint()
        if not _is_whole(card):
            return AFTER_A_FAILURE
        await self._boards.drawn(board, seq)
        return BETWEEN_EDITS

    async def _card(self, listing: Listing, may: discord.Permissions | None) -> tuple[Card, int]:
        campaign = await self._store.read(listing)
        card = await current_maps(self._store.history(listing), campaign, may)
        card = replace(card, footer=joined([card.footer, _("Live board")], " · "))
        card = in_words(card) if settings_of(campaign).plain_text else card
        first, *rest = pages(
            card.lines, 3800 if card.colour and (may is None or may.embed_links) else 1800, writer=card.writer
        )
        lines = [*first, Small(_("`/map` has the rest."))] if rest else first
        return replace(card, lines=lines), campaign.one(Counters).seq


def _is_whole(card: Card) -> bool:
    """Whether no picture is missing that another try might bring."""
    return NOT_DRAWN not in card.lines

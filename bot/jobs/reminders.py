"""Reminding whoever a table has waited for. It has no clock: each round is given its time."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.cards.waiting import reminder_card
from bot.chat.permissions import channel_in, permissions_at
from bot.chat.sending import UNREACHABLE, cause_of, post
from bot.gate import Seat
from bot.jobs.scheduler import POST_SECONDS
from bot.language import speak
from bot.services import Services
from bot.store import Listing
from bot.store.reminders import sending_reminders
from rules.common.prompts import card_of
from rules.common.reminders import mark_reminded, overdue
from rules.refusal import Refusal
from rules.schedule.plan import Venue
from rules.table import SCHEDULER

log = logging.getLogger(__name__)

EVERY = timedelta(minutes=15)
"""Waits are counted in days, so there is no need to load the campaigns more often."""


class Reminder:
    """Posts the reminders that are due. One is noted once it is sent, and its nonce keeps a retry from repeating it."""

    def __init__(self, services: Services) -> None:
        self._client, self._store, self._gate = services.client, services.store, services.gate
        self._copies = services.narrator.copies
        self._last_round: datetime | None = None

    async def do_round(self, now: datetime) -> None:
        if self._last_round and abs(now - self._last_round) < EVERY:
            return
        self._last_round = now
        for listing in await sending_reminders(self._store):
            try:
                await self._remind(listing, now)
            except (Refusal, *UNREACHABLE) as error:
                log.warning("Campaign %d’s reminder must wait: %s.", listing.id, cause_of(error))

    async def _remind(self, listing: Listing, now: datetime) -> None:
        speak(listing.language)
        seat = Seat(listing, await self._store.read(listing), SCHEDULER)
        if not (due := overdue(seat.whole, now)):
            return
        items = [each for theirs in due.values() for each in theirs]
        if not (found := await self._channel(seat, card_of(items[0]))):
            return
        channel, may = found
        seat = seat.moved_to(channel)
        card = reminder_card(seat.public, listing.id, due, await self._copies.links(seat, items))
        async with asyncio.timeout(POST_SECONDS):
            await post(self._client, channel, card, campaign=seat.whole, nonce=f"{listing.id}r{items[0].id}", may=may)
        await self._gate.apply(listing, SCHEDULER, lambda table: mark_reminded(table, items), now=now)

    async def _channel(self, seat: Seat, card: int) -> tuple[int, discord.Permissions] | None:
        """Return a linked channel that takes posts, the card's own if it can. A side thread may be private."""
        guild, copy = self._client.get_guild(seat.listing.guild), await self._copies.nearest(seat, card)
        if guild is None or guild.unavailable:
            return None
        linked = await self._store.directory.channels_of(seat.listing.id)
        for channel in sorted(linked, key=lambda each: not (copy and copy.channel == each)):
            found = await channel_in(guild, channel)
            thread = found if isinstance(found, discord.Thread) else None
            may = found and permissions_at(guild, Venue(channel=channel, parent=thread.parent_id if thread else None))
            if may and (may.manage_threads or not (thread and thread.locked)):
                return channel, may
        log.warning("Campaign %d’s reminder must wait: none of its channels takes posts.", seat.listing.id)
        return None

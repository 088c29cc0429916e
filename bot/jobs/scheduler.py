"""Starting sessions on schedule, and telling the table. It has no clock: each round is given its time."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.cards.kit.card import Card
from bot.cards.schedule import no_start_card, schedule_card, still_asked
from bot.chat.permissions import is_open, permissions_at
from bot.chat.sending import UNREACHABLE, cause_of, post
from bot.gate import Seat
from bot.jobs.recaps import recap
from bot.jobs.server_events import EventWatch
from bot.language import speak
from bot.replies.copies import Copy
from bot.services import Services
from bot.store import Listing
from bot.store.schedules import active_schedules
from rules.campaign import Campaign
from rules.common.automatic_starts import (
    Circumstances,
    follow_event,
    has_news,
    is_play,
    keep_time,
    lose_channel,
    remove_from_outbox,
)
from rules.log import Entry
from rules.refusal import Refusal
from rules.schedule.plan import Post, Schedule, Venue
from rules.table import SCHEDULER

log = logging.getLogger(__name__)

AT_ONCE = 8
"""How many campaigns are handled together. Many share an hour, and players' commands must still get through."""

POST_SECONDS = 30
"""The library would wait out a rate limit for as long as Discord asked, and hold up every later round."""

# A locked or archived thread, a forum, and whatever else says that the channel itself is closed to us.
_CHANNEL_CLOSED = {10003, 40058, 50001, 50013, 50083, 160005}
_NEWS: dict[str, Callable[[Campaign, int], Card]] = {
    "missed": partial(no_start_card, why="missed"),
    "skipped": partial(no_start_card, why="skipped"),
    "paused": schedule_card,
}


class Scheduler:
    """Runs every schedule. A start is committed first, with its posts in the outbox, and told afterwards."""

    def __init__(self, services: Services) -> None:
        self._client, self._store, self._gate = services.client, services.store, services.gate
        self._narrator, self.events = services.narrator, EventWatch(services.client)
        self._room = asyncio.Semaphore(AT_ONCE)
        self._busy: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def do_round(self, now: datetime, guild: int = 0) -> None:
        """Do all that is due at this time, in one server or in all."""
        wanting = await active_schedules(self._store, now, guild)
        await asyncio.gather(*(self._run_schedule(listing, schedule, now) for listing, schedule in wanting))

    async def _run_schedule(self, listing: Listing, schedule: Schedule, now: datetime) -> None:
        """Do what is due in one campaign. Whatever fails is left for the next round, and stops no other."""
        guild = self._client.get_guild(listing.guild)
        if guild is None or guild.unavailable:
            return  # If the server comes back, this is the same as having been offline.
        speak(listing.language)
        try:
            async with self._busy.setdefault(listing.id, asyncio.Lock()), self._room:
                if await self._move_on(guild, listing, schedule, now) or schedule.owed:
                    await self._announce(guild, listing, now)
        except Refusal as refusal:
            log.warning("Campaign %d’s schedule must wait (%s).", listing.id, type(refusal).__name__)
        except UNREACHABLE as error:
            log.warning("Campaign %d’s schedule could not reach Discord: %s.", listing.id, cause_of(error))
        except Exception:
            log.exception("Campaign %d’s schedule failed.", listing.id)

    async def _move_on(self, guild: discord.Guild, listing: Listing, schedule: Schedule, now: datetime) -> bool:
        """Play whatever has come due, and return whether anything had."""
        if schedule.paused:
            return False
        if schedule.event:
            seen = await self.events.look(guild, schedule.event.id, now)
            if not has_news(schedule, seen):
                return False
            began = self.events.began(guild, schedule.event.id)
            rule = partial(follow_event, event_id=schedule.event.id, seen=seen, began=began)
        elif schedule.due and schedule.due <= now:
            rule = partial(keep_time)
        else:
            return False
        may = await self._permissions(guild, listing, schedule.venue)
        can_post = may is not None and await is_open(self._client, schedule.venue, may)
        circumstances = Circumstances(await self._log_since(listing, schedule.last_start), can_post)
        await self._gate.apply(listing, SCHEDULER, partial(rule, circumstances=circumstances), now=now)
        return True

    async def _permissions(self, guild: discord.Guild, listing: Listing, venue: Venue) -> discord.Permissions | None:
        """Return what the bot may do at the venue, or None if it cannot post or the campaign has left."""
        linked = await self._store.directory.linked_to(guild.id, venue.channel, venue.parent)
        return permissions_at(guild, venue) if linked and linked.id == listing.id else None

    async def _log_since(self, listing: Listing, seq: int) -> list[Entry]:
        """Read the log backwards, as far as an entry or the first sign of play."""
        campaign, history = await self._store.read(listing), self._store.history(listing)
        entries: list[Entry] = []
        while seq and (batch := await history.latest(20, before=entries[-1].seq if entries else 0)):
            entries += batch
            if batch[-1].seq <= seq or any(is_play(campaign, entry) for entry in batch):
                break
        return entries

    async def _announce(self, guild: discord.Guild, listing: Listing, now: datetime) -> None:
        while True:
            seat = Seat(listing, await self._store.read(listing), SCHEDULER)
            if not (schedule := seat.whole.find(Schedule)) or not schedule.owed:
                return
            owed, channel = schedule.owed[0], schedule.venue.channel
            may = await self._permissions(guild, listing, schedule.venue)
            if may is not None and await self._deliver(seat, schedule, owed, may):
                await self._gate.apply(listing, SCHEDULER, partial(remove_from_outbox, post=owed), now=now)
            else:
                log.warning("Campaign %d’s schedule is paused: its channel takes no posts.", listing.id)
                await self._gate.apply(listing, SCHEDULER, partial(lose_channel, channel=channel), now=now)

    async def _deliver(self, seat: Seat, schedule: Schedule, owed: Post, may: discord.Permissions) -> bool:
        """Post a message, and return whether the channel is still open. A failure that may pass is raised."""
        if (card := await self._draw(seat, schedule, owed)) is None:
            return True
        channel = schedule.venue.channel
        try:
            # If an earlier try got through unheard, the nonce makes Discord answer with that message.
            async with asyncio.timeout(POST_SECONDS):
                nonce = f"{seat.listing.id}-{owed.id}"
                message = await post(self._client, channel, card, campaign=seat.whole, nonce=nonce, may=may)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Discord refused campaign %d’s announcement: %s.", seat.listing.id, cause_of(error))
            return error.code not in _CHANNEL_CLOSED
        if owed.sort == "start":
            self._narrator.remember(seat, owed.about, Copy(channel, message.id, may), card)
        return True

    async def _draw(self, seat: Seat, schedule: Schedule, owed: Post) -> Card | None:
        """Draw a post as things stand now. Nothing is said of a start that has been taken back."""
        view, campaign_id, history = seat.public, seat.listing.id, self._store.history(seat.listing)
        if news := _NEWS.get(owed.sort):
            return news(view, campaign_id)
        card_id = next(each.about for each in schedule.owed if each.sort == "start")
        entries = await history.of_card(card_id)
        if not entries or entries[0].undone:
            return None
        if owed.sort == "recap":
            return await recap(history, seat, owed.about)
        return replace(await self._narrator.draw(seat, card_id, entries), pings=still_asked(view, card_id))

"""A server's scheduled events, as the schedule needs to know them."""

from datetime import datetime, timedelta

import discord
from cachetools import LRUCache

from bot.chat.interactions import Interaction
from rules.schedule.plan import ServerEvent
from rules.values import clean_text

ASK_AGAIN_AFTER = timedelta(minutes=5)
REMEMBERED = 10_000

_OPEN = (discord.EventStatus.scheduled, discord.EventStatus.active)


def _described(event: discord.ScheduledEvent) -> ServerEvent | None:
    if event.status not in _OPEN:
        return None
    active = event.status is discord.EventStatus.active
    return ServerEvent(id=event.id, name=clean_text(event.name), start=event.start_time, active=active)


def events_for(interaction: Interaction) -> list[ServerEvent]:
    """Return this server's coming events, soonest first, without those in a channel that the user cannot see."""
    guild, user = interaction.guild, interaction.user
    if guild is None or not isinstance(user, discord.Member):
        return []
    visible = (
        each for each in guild.scheduled_events if not each.channel or each.channel.permissions_for(user).view_channel
    )
    return sorted(filter(None, map(_described, visible)), key=lambda event: event.start)


class EventWatch:
    """Looks events up. The library's copy is filled afresh on connecting, which covers any time offline."""

    def __init__(self) -> None:
        self._began: LRUCache[tuple[int, datetime], datetime] = LRUCache(REMEMBERED)
        self._fetched: LRUCache[int, tuple[datetime, ServerEvent]] = LRUCache(REMEMBERED)

    def saw_begin(self, event: discord.ScheduledEvent, now: datetime) -> None:
        self._began[event.id, event.start_time] = now

    def began(self, event: ServerEvent | None) -> datetime | None:
        """Return when this occurrence became active, if the bot was there to see it."""
        return self._began.get((event.id, event.start)) if event else None

    async def look(self, guild: discord.Guild, event_id: int, now: datetime) -> ServerEvent | None:
        """Return an event as it is now, or None if it is over, cancelled, deleted or hidden from the bot."""
        cached = guild.get_scheduled_event(event_id)
        if cached and (cached.status is not discord.EventStatus.scheduled or now - cached.start_time < ASK_AGAIN_AFTER):
            return _described(cached)
        # The library drops all news of an event that it once missed, and keeps one deleted during a server's outage.
        if (earlier := self._fetched.get(event_id)) and now - earlier[0] < ASK_AGAIN_AFTER:
            return earlier[1]
        try:
            event = _described(await guild.fetch_scheduled_event(event_id, with_counts=False))
        except (discord.NotFound, discord.Forbidden):
            return None
        if event:
            self._fetched[event_id] = now, event
        return event

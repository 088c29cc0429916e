"""A server's scheduled events, as the schedule needs to know them.

The library drops a recurring event's moved and cancelled occurrences, and all news of an event that it once missed.
So a followed event is read from Discord itself: whenever the library's copy changes, and every few minutes besides.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.interactions import Interaction
from rules.schedule.plan import ServerEvent
from rules.typed import clean_text
from rules.words import ANONYMOUS, Stamp, Words

ASK_AGAIN_AFTER = timedelta(minutes=5)
REMEMBERED = 10_000

_OPEN = (discord.EventStatus.scheduled, discord.EventStatus.active)


def _described(event: discord.ScheduledEvent) -> ServerEvent | None:
    if event.status not in _OPEN:
        return None
    active = event.status is discord.EventStatus.active
    return ServerEvent(id=event.id, name=_name(event.name), start=event.start_time, active=active)


def events_for(interaction: Interaction) -> list[ServerEvent]:
    """Return this server's coming events, soonest first, without those in a channel that the user cannot see."""
    guild, user = interaction.guild, interaction.user
    if guild is None or not isinstance(user, discord.Member):
        return []
    visible = (
        each for each in guild.scheduled_events if not each.channel or each.channel.permissions_for(user).view_channel
    )
    return sorted(filter(None, map(_described, visible)), key=lambda event: event.start)


def current_occurrence(payload: Mapping[str, Any], now: datetime) -> ServerEvent | None:
    """Return the occurrence that is under way or comes next, from Discord's JSON, or None if the event is over."""
    if (status := discord.EventStatus(payload["status"])) not in _OPEN:
        return None
    start, active = datetime.fromisoformat(payload["scheduled_start_time"]), status is discord.EventStatus.active
    listed = ServerEvent(id=int(payload["id"]), name=_name(payload["name"]), start=start, active=active)
    occurrences = {start: listed}
    for exception in payload.get("guild_scheduled_event_exceptions") or ():
        usual = discord.utils.snowflake_time(int(exception["event_exception_id"]))  # Its id is its usual start.
        moved_to = discord.utils.parse_time(exception["scheduled_start_time"])
        if usual == start or (moved_to and not exception["is_canceled"] and (active or moved_to > now)):
            occurrences[usual] = listed.but(start=usual, moved_to=moved_to, cancelled=bool(exception["is_canceled"]))
    return min(occurrences.values(), key=lambda each: abs(each.begins - now) if active else each.begins - now)


class _Fetched(NamedTuple):
    at: datetime
    cached: ServerEvent | None
    """The library's copy at that time."""
    event: ServerEvent | None


class EventWatch:
    """Looks events up."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._began: LRUCache[tuple[int, datetime], datetime] = LRUCache(REMEMBERED)
        self._fetched: LRUCache[int, _Fetched] = LRUCache(REMEMBERED)

    def saw_begin(self, event: discord.ScheduledEvent, now: datetime) -> None:
        self._began[event.id, event.start_time] = now

    def began(self, guild: discord.Guild, event_id: int) -> datetime | None:
        """Return when an event's current occurrence became active, if the bot was there to see it."""
        event = guild.get_scheduled_event(event_id)
        return self._began.get((event.id, event.start_time)) if event else None

    async def look(self, guild: discord.Guild, event_id: int, now: datetime) -> ServerEvent | None:
        """Return an event as it is now, or None if it is over, cancelled, deleted or hidden from the bot."""
        found, earlier = guild.get_scheduled_event(event_id), self._fetched.get(event_id)
        cached = _described(found) if found else None
        if earlier and earlier.event and earlier.cached == cached and now - earlier.at < ASK_AGAIN_AFTER:
            return earlier.event
        try:
            event = current_occurrence(await self._client.http.get_scheduled_event(guild.id, event_id, False), now)
        except (discord.NotFound, discord.Forbidden):
            event = None
        self._fetched[event_id] = _Fetched(now, cached, event)
        return event


def _name(text: str) -> Words:
    """Discord does not say who named an event."""
    return Words(clean_text(text), Stamp(by=ANONYMOUS))

"""`/session`: starting, ending and scheduling them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal

import discord
from discord import app_commands

from bot.cards.loose_ends import loose_ends_card
from bot.cards.schedule import schedule_card
from bot.chat.interactions import Interaction, from_private_message
from bot.chat.permissions import is_member, obstacle, obstacle_card, require_posting, venue_of
from bot.chat.presses import pressed
from bot.chat.sending import UNREACHABLE, redraw, say
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.cogs.history import HistoryCommands
from bot.gate import Seat
from bot.jobs.scheduler import Scheduler
from bot.jobs.server_events import events_for
from bot.language import current, said
from bot.services import Services
from rules.campaign import Session
from rules.common.sessions import end_session, start_session
from rules.messages import _
from rules.names import Named, pick
from rules.refusal import require
from rules.schedule.plan import Schedule, ServerEvent, Venue, resume_schedule, set_schedule, skip_next, stop_schedule
from rules.schedule.recurrence import Weekly, parse_weekly
from rules.schedule.weektimes import WEEKDAYS
from rules.schedule.zones import matching_zones, zone_label
from rules.table import Rule

_EVENT_SECONDS = 0.8
"""How long a command waits to learn an event's moved dates. The next round learns them in any case."""
_NO_STARTS = _("**Sessions cannot start by themselves here,** since I could not announce them.")


async def _as_gm(services: Services, interaction: Interaction) -> Seat:
    seat = await services.gate.look(interaction)
    seat.require_gm()
    return seat


@pickers.offering
async def _events(services: Services, interaction: Interaction) -> Sequence[Named]:
    await _as_gm(services, interaction)
    return events_for(interaction)


@pickers.completing
async def _zones(services: Services, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    await _as_gm(services, interaction)
    return [
        app_commands.Choice(name=said(zone_label(zone)).replace("_", " "), value=zone)
        for zone in matching_zones(typed, current())
    ]


def _weekly(seat: Seat, when: str, zone: str, every: str | None) -> Weekly:
    """Read the options for a weekly time. What is not to change need not be given a second time."""
    old = seat.whole.find(Schedule)
    if not when and old and (weekly := old.weekly):
        when = f"{WEEKDAYS[weekly.weekday]} {weekly.hour:02}:{weekly.minute:02}"
    require(when, _("Say when sessions start, with the when option: for example Friday 7pm."))
    fortnightly = every == "fortnight" if every else None
    return parse_weekly(
        when,
        zone,
        fortnightly=fortnightly,
        now=discord.utils.utcnow(),
        usual=old.weekly if old else None,
        language=current(),
    )


async def _warn_of_obstacle(interaction: Interaction) -> bool:
    """Say so if the bot could not post here, and return whether that is so."""
    if blocked := bool(obstacle(interaction)):
        await say(interaction, obstacle_card(interaction, _NO_STARTS))
    return blocked


class SessionCommands(Cog):
    """The `/session` commands."""

    session = app_commands.Group(name="session", description="Start, end and schedule sessions")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._scheduler = Scheduler(services)

    async def do_chores(self, now: datetime) -> None:
        await self._scheduler.do_round(now)

    @Cog.listener()
    async def on_scheduled_event_update(self, before: discord.ScheduledEvent, after: discord.ScheduledEvent) -> None:
        """Discord has no word for an event starting, other than its status changing."""
        if after.status is discord.EventStatus.active and before.status is not after.status:
            now = discord.utils.utcnow()
            self._scheduler.events.saw_begin(after, now)
            await self._scheduler.do_round(now, after.guild_id)

    @session.command()
    @app_commands.describe(jump="How much time has passed, such as three weeks (the Haunted Everyday)")
    async def start(self, interaction: Interaction, jump: Typed = "") -> None:
        """Start the next session, with its time jump (GM)."""
        await self.play(interaction, lambda table: start_session(table, jump))

    @pressed("start")
    async def confirm_start(self, interaction: Interaction, after: int, number: int, jump: str) -> None:
        await self.play(interaction, lambda table: start_session(table, jump, after=after, number=number or None))

    @session.command()
    async def end(self, interaction: Interaction) -> None:
        """End the session and post its recap (GM)."""
        await self.press_end(interaction)

    @pressed("end-session")
    async def press_end(self, interaction: Interaction) -> None:
        seat = (await self.gate.act(interaction, end_session)).seat
        await self.sibling(HistoryCommands).post_recap(interaction, seat, seat.whole.one(Session).number)
        if left := loose_ends_card(seat.public, seat.listing.id):
            await say(interaction, left)

    @session.command()
    @app_commands.describe(
        when="A day and a time, such as Friday 7pm or Friday 7pm EST",
        zone="The time zone of that time: type a city",
        every="Every week or every fortnight; a new schedule is weekly unless you say",
        event="Instead of a time: start whenever this event of the server does",
    )
    @app_commands.autocomplete(zone=_zones, event=_events)
    async def schedule(
        self,
        interaction: Interaction,
        when: Typed = "",
        zone: Typed = "",
        every: Literal["week", "fortnight"] | None = None,
        event: Typed = "",
    ) -> None:
        """Have sessions start by themselves in this channel, or show the schedule (GM)."""
        seat = await _as_gm(self.services, interaction)
        if not (when or zone or every or event):
            await say(interaction, schedule_card(seat.public, seat.listing.id, private=True))
            schedule = seat.whole.find(Schedule)
            if schedule and (schedule.venue == venue_of(interaction) or not is_member(interaction)):
                await _warn_of_obstacle(interaction)
            return
        require(not (event and (when or zone or every)), _("An event has its own time. Give either event or when."))
        await self.gate.find(interaction, linked=True)
        if await _warn_of_obstacle(interaction):
            return
        plan = await self._event_named(interaction, event) if event else _weekly(seat, when, zone, every)
        played = await self.gate.act(interaction, lambda table: set_schedule(table, venue_of(interaction), plan))
        await say(interaction, schedule_card(played.seat.public, played.listing.id))

    async def _event_named(self, interaction: Interaction, typed: str) -> ServerEvent:
        event = pick(typed, events_for(interaction), _("event"))
        assert interaction.guild
        with suppress(*UNREACHABLE):
            async with asyncio.timeout(_EVENT_SECONDS):
                return await self._scheduler.events.look(interaction.guild, event.id, discord.utils.utcnow()) or event
        return event

    @pressed("skip-start")
    async def skip(self, interaction: Interaction, shown: int) -> None:
        await self._change_schedule(interaction, lambda table: skip_next(table, shown))

    @pressed("reschedule")
    async def resume(self, interaction: Interaction) -> None:
        schedule = (await _as_gm(self.services, interaction)).whole.find(Schedule)
        venue = await self._venue_here(interaction) if schedule and schedule.paused == "no channel" else None
        await self._change_schedule(interaction, lambda table: resume_schedule(table, venue))

    @pressed("unschedule")
    async def stop(self, interaction: Interaction) -> None:
        await self._change_schedule(interaction, stop_schedule)

    async def _change_schedule(self, interaction: Interaction, rule: Rule) -> None:
        """Redraw the pressed card. If only the GM sees it, tell the table too."""
        played, private = await self.gate.act(interaction, rule), from_private_message(interaction)
        await redraw(interaction, schedule_card(played.seat.public, played.listing.id, private=private))
        if private:
            await self.narrator.post_card(interaction, played.seat, played.outcome.entries[0].card)

    async def _venue_here(self, interaction: Interaction) -> Venue:
        """Return this channel, or refuse if it is not the campaign's or the bot could not post in it."""
        await self.gate.find(interaction, linked=True)
        return require_posting(interaction, _("I cannot announce sessions here."))

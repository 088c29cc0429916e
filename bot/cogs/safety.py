"""`/pause` and `/safety`. Each answers privately and posts a plain message, since any answer names its user."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.cards.campaigns import boundaries_card
from bot.cards.card import Button, Card, notice
from bot.cards.routes import place
from bot.cards.text import plain
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import UNREACHABLE, post, say, show, think
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.gate import Played
from rules.common import safety
from rules.common.safety import Safety

_MEANING = {"line": "stays out of this story", "veil": "happens only off the page"}


class SafetyCommands(Cog):
    """Anonymous tools, open to anyone at the table."""

    group = app_commands.Group(name="safety", description="Lines, veils, and going on after a pause")

    @cached_property
    def _just_paused(self) -> TTLCache[int, bool]:
        """The campaigns whose pause the table heard of within the last minute."""
        return TTLCache(1000, ttl=60)

    async def _announce(self, interaction: Interaction, played: Played, done: str, card: Card) -> bool:
        """Tell the table, and return whether that worked."""
        await think(interaction, private=True)
        channels, reached = await self._channels_to_tell(interaction, played), []
        for channel in channels:
            with suppress(*UNREACHABLE):
                await post(self.client, channel, card)
                reached.append(channel)
        told = interaction.channel_id in reached if interaction.channel_id in channels else bool(reached)
        untold = "But I could not post in the channel, so the table has not been told."
        await say(interaction, notice(f"{done} {'Nobody is told that it was you.' if told else untold}"))
        return told

    async def _channels_to_tell(self, interaction: Interaction, played: Played) -> Sequence[int]:
        """Someone may step aside to ask. Posting only there would miss the table, and point at them."""
        here, linked = interaction.channel, await self.gate.linked_here(interaction)
        channels = await self.store.directory.channels_of(played.listing.id)
        in_its_thread = linked and linked.id == played.listing.id and isinstance(here, discord.Thread)
        if not channels or (in_its_thread and here and here.type is not discord.ChannelType.private_thread):
            channels.append(interaction.channel_id or 0)
        return list(dict.fromkeys(channels))

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Pause the game, without being named."""
        played = await self.gate.act_unnamed(interaction, safety.pause, limited=False)
        if not played.outcome.changes and played.listing.id in self._just_paused:
            await say(interaction, notice("The game is already paused. It stays so until someone resumes it."))
            return
        lines = ["⏸ **Someone has paused the game.** No reason is needed. Check in with each other before going on."]
        card = Card(lines=lines, rows=[[Button("Resume", place(played.listing.id).to("resume"))]])
        self._just_paused[played.listing.id] = True
        if not await self._announce(interaction, played, "The game is paused.", card):
            self._just_paused.pop(played.listing.id, None)

    @group.command(name="resume")
    async def resume_command(self, interaction: Interaction) -> None:
        """Go on after a pause, without being named."""
        await self.resume(interaction)

    @pressed("resume")
    async def resume(self, interaction: Interaction) -> None:
        played = await self.gate.act_unnamed(interaction, safety.resume)
        await self._announce(interaction, played, "The game goes on.", Card(lines=["▶ **The game goes on.**"]))

    async def _add(self, interaction: Interaction, sort: Literal["line", "veil"], topic: str) -> None:
        played = await self.gate.act_unnamed(interaction, lambda table: safety.add_boundary(table, sort, topic))
        added = played.outcome.campaign.one(Safety).boundaries[-1]
        card = Card(lines=[f"**A new {sort}.** This {_MEANING[sort]}:", f"> {plain(added.topic)}"])
        await self._announce(interaction, played, f"That is now a {sort}.", card)

    @group.command()
    @app_commands.describe(topic="What should not come up")
    async def line(self, interaction: Interaction, topic: Typed) -> None:
        """Keep something out of the story, without being named."""
        await self._add(interaction, "line", topic)

    @group.command()
    @app_commands.describe(topic="What should not be described")
    async def veil(self, interaction: Interaction, topic: Typed) -> None:
        """Keep something off the page, without being named."""
        await self._add(interaction, "veil", topic)

    @group.command()
    @app_commands.describe(topic="The line or veil")
    @app_commands.autocomplete(topic=pickers.boundaries)
    async def remove(self, interaction: Interaction, topic: Typed) -> None:
        """Take a line or a veil off the list, without being named."""
        played = await self.gate.act_unnamed(interaction, lambda table: safety.remove_boundary(table, topic))
        outcome = played.outcome
        (gone,) = set(outcome.before.one(Safety).boundaries) - set(outcome.campaign.one(Safety).boundaries)
        card = Card(lines=[f"**No longer a {gone.sort}.** Anyone can put it back:", f"> {plain(gone.topic)}"])
        await self._announce(interaction, played, "It is off the list.", card)

    @group.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """Show the table's lines and veils."""
        await self.turn_list(interaction, 0)

    @pressed("boundaries")
    async def turn_list(self, interaction: Interaction, page: int) -> None:
        seat = await self.gate.look(interaction)
        await show(interaction, boundaries_card(seat.view, seat.listing.id, page))

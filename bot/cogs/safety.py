"""`/pause` and `/safety`. Each answers privately and posts a plain message, since any answer names its user."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.cards.campaigns import boundaries_card
from bot.cards.kit.card import Button, Card, notice
from bot.cards.kit.parts import Mention, Quote
from bot.cards.kit.routes import route_in
from bot.chat.audience import plays_in
from bot.chat.interactions import Interaction
from bot.chat.permissions import obstacle_card
from bot.chat.presses import pressed
from bot.chat.sending import UNREACHABLE, is_answered, post, say, show, think
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed
from bot.store import Listing
from rules.boundaries import Safety
from rules.campaign import Session
from rules.common import safety
from rules.messages import Message, _, joined
from rules.refusal import Refusal, require

_ADDED = {
    "line": _("**A new line.** This stays out of this story:"),
    "veil": _("**A new veil.** This happens only off the page:"),
}
_REMOVED = {
    "line": _("**No longer a line.** Anyone can put it back:"),
    "veil": _("**No longer a veil.** Anyone can put it back:"),
}


def _pause_card(listing: Listing) -> Card:
    lines = [_("⏸ **Someone has paused the game.** No reason is needed. Check in with each other before going on.")]
    return Card(lines=lines, rows=[[Button(_("Resume"), route_in(listing.id).to("resume"))]])


class SafetyCommands(Cog):
    """Anonymous tools, open to anyone at the table."""

    group = app_commands.Group(name="safety", description="Lines, veils, and going on after a pause")

    @cached_property
    def _just_paused(self) -> TTLCache[int, bool]:
        """The campaigns whose pause the table heard of within the last minute."""
        return TTLCache(1000, ttl=60)

    async def _announce(
        self,
        interaction: Interaction,
        listing: Listing,
        done: Message,
        card: Card,
        *if_untold: Button,
        in_scenes: bool = False,
    ) -> bool:
        """Tell the table, and return whether that worked."""
        if not is_answered(interaction):
            await think(interaction, private=True)
        channels, reached = await self._channels_to_tell(interaction, listing), []
        channels = list(dict.fromkeys([*channels, *(await self._live_threads(listing) if in_scenes else ())]))
        for channel in channels:
            with suppress(*UNREACHABLE):
                await post(self.client, channel, card)
                reached.append(channel)
        told = interaction.channel_id in reached if interaction.channel_id in channels else bool(reached)
        untold = _("{done} But I could not post in the channel, so the table has not been told.", done=done)
        if told:
            elsewhere = _("The notice is in {channel}.", channel=Mention("channel", reached[0]))
            where = "" if interaction.channel_id in reached else elsewhere
            await say(interaction, notice(joined([done, _("Nobody is told that it was you."), where])))
        elif interaction.channel_id in channels:
            await say(interaction, obstacle_card(interaction, untold, *if_untold))
        else:
            await say(interaction, notice(untold))
        return told

    async def _channels_to_tell(self, interaction: Interaction, listing: Listing) -> Sequence[int]:
        """Someone may step aside to ask. Posting only there would miss the table, and point at them."""
        here, linked = interaction.channel, await self.gate.linked_here(interaction)
        channels = await self.store.directory.channels_of(listing.id)
        in_its_thread = linked and linked.id == listing.id and isinstance(here, discord.Thread)
        if not channels or (in_its_thread and here and here.type is not discord.ChannelType.private_thread):
            channels.append(interaction.channel_id or 0)
        return list(dict.fromkeys(channels))

    async def _live_threads(self, listing: Listing) -> list[int]:
        """Return the threads that this session has been played in, but for those since archived."""
        with suppress(Refusal):  # A pause is announced even when nothing can be read.
            session = (await self.store.read(listing)).one(Session).number
            played_in = map(self.client.get_channel, await self.store.history(listing).channels_played_in(session))
            threads = [each for each in played_in if isinstance(each, discord.Thread) and not each.archived]
            return [each.id for each in threads if await plays_in(self.store, listing, each)]
        return []

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Pause the game, without being named."""
        await self.press_pause(interaction)

    @pressed("pause")
    async def press_pause(self, interaction: Interaction) -> None:
        listing, pauses = await self.gate.find(interaction), self.gate.pauses
        pauses.begin(listing)
        await think(interaction, private=True)
        # Waiting for the campaign's turn also lets an action that began earlier finish above the notice.
        await pauses.try_saving(listing)
        repeated = listing.id in self._just_paused
        self._just_paused.setdefault(listing.id, True)
        in_person = Button(_("Tell them, showing my name"), route_in(listing.id).to("tell-pause"))
        if repeated:
            await say(interaction, notice(_("The game is already paused. It stays so until someone resumes it.")))
        elif not await self._announce(
            interaction, listing, _("The game is paused."), _pause_card(listing), in_person, in_scenes=True
        ):
            self._just_paused.pop(listing.id, None)
        while await pauses.try_saving(listing):
            pass

    @pressed("tell-pause")
    async def tell_pause(self, interaction: Interaction) -> None:
        """An answer gets through where a post cannot, but Discord shows who asked for it."""
        seat = await self.gate.look(interaction)
        require(seat.whole.one(Safety).paused, _("The game is no longer paused."))
        await say(interaction, _pause_card(seat.listing))

    @group.command(name="resume")
    async def resume_command(self, interaction: Interaction) -> None:
        """Go on after a pause, without being named."""
        await self.resume(interaction)

    @pressed("resume")
    async def resume(self, interaction: Interaction) -> None:
        played = await self.gate.act_unnamed(interaction, safety.resume)
        self._just_paused.pop(played.listing.id, None)
        await self._announce(
            interaction,
            played.listing,
            _("The game goes on."),
            Card(lines=[_("▶ **The game goes on.**")]),
            in_scenes=True,
        )

    async def _add(self, interaction: Interaction, sort: Literal["line", "veil"], topic: str) -> None:
        played = await self.gate.act_unnamed(interaction, lambda table: safety.add_boundary(table, sort, topic))
        added = played.outcome.campaign.one(Safety).boundaries[-1]
        done = _("That is now a line.") if sort == "line" else _("That is now a veil.")
        card = Card(lines=[_ADDED[sort], Quote(added.topic)])
        await self._announce(interaction, played.listing, done, card)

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
        card = Card(lines=[_REMOVED[gone.sort], Quote(gone.topic)])
        await self._announce(interaction, played.listing, _("It is off the list."), card)

    @group.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """Show the table's lines and veils."""
        await self.turn_list(interaction, 0)

    @pressed("boundaries")
    async def turn_list(self, interaction: Interaction, page: int) -> None:
        seat = await self.gate.look(interaction)
        await show(interaction, boundaries_card(seat.view, seat.listing.id, page))

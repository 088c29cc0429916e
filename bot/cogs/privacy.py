"""`/forget-me`, and the erasing that the bot does unasked."""

from datetime import datetime
from functools import cached_property

import discord
from discord import app_commands

from bot.cards.erasure import forget_question
from bot.cards.kit.card import notice
from bot.chat.interactions import Interaction, server_of
from bot.chat.permissions import is_member
from bot.chat.presses import pressed
from bot.chat.sending import redraw, say
from bot.cogs.base import Cog
from bot.jobs import erasure
from bot.jobs.retention import Retention
from bot.store.erasure import finish_erasing
from rules.messages import _


class Privacy(Cog):
    """Erasure."""

    @cached_property
    def _retention(self) -> Retention:
        return Retention(self.client, self.store)

    @app_commands.command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Erase you, and all that you typed, from this server's campaigns; it asks first."""
        server_of(interaction)
        await say(interaction, forget_question())

    @pressed("forget")
    async def confirm_forget(self, interaction: Interaction) -> None:
        await erasure.forget(self.services, interaction)

    @pressed("keep")
    async def keep(self, interaction: Interaction) -> None:
        await redraw(interaction, notice(_("Nothing was erased.")))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._retention.departures.note([guild.id], discord.utils.utcnow())

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id and not is_member(interaction):
            self._retention.note_use(interaction.guild_id)

    async def do_chores(self, now: datetime) -> None:
        self.services.memory.expire()
        try:
            await self._retention.review(now)
        except Exception:  # Erasing goes on whatever else fails, but not once the bot is stopping.
            await finish_erasing(self.store)
            raise
        await finish_erasing(self.store)

"""Putting the saved transcript back in the simulated channels, so that its buttons work after a restart.

Saved games hold the ids of messages and threads, so each must get its own again. simcord makes an id from its clock's
millisecond and a count of the ids made in it.
"""

import io
from datetime import timedelta
from itertools import groupby
from typing import Any

import discord
from discord import app_commands
from discord.utils import snowflake_time, time_snowflake

from bot.demo.transcript import Message, Thread, Transcript
from bot.demo.world import World

_PLACEHOLDER = "…"


class Replayer(discord.AutoShardedClient):
    """Runs in the bot's place while the clock goes through the past, where the bot would do every round of chores."""

    def __init__(self, transcript: Transcript) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree, self._transcript = app_commands.CommandTree(self), transcript
        self._followups: dict[tuple[str, str], discord.Webhook] = {}

        @self.tree.command()
        async def ask(interaction: discord.Interaction) -> None:
            """Give the replayer something to answer, since only an answer can be private."""
            await interaction.response.send_message(_PLACEHOLDER)
            await interaction.delete_original_response()
            self._followups[str(interaction.user.id), str(interaction.channel_id)] = interaction.followup

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def replay(self, world: World) -> None:
        """Make each thread and message again, at its own time."""
        everything: list[Thread | Message] = [*self._transcript.threads.values(), *self._transcript.messages.values()]
        everything.sort(key=lambda each: int(each.id))
        for time, group in groupby(everything, lambda each: snowflake_time(int(each.id))):
            together = list(group)
            await world.go_to(time - timedelta(milliseconds=1))
            for seat, channel in {(m.asker, m.channel) for m in together if isinstance(m, Message) and m.asker}:
                await world.seats[seat].slash(world.channels(world.gm)[channel], "ask")
            await world.go_to(time)
            with world.env.time_context():
                await self._make(world, together, time_snowflake(time))

    async def _make(self, world: World, together: list[Thread | Message], next_id: int) -> None:
        """Make what shares a millisecond. The bot's messages are filled in afterwards, as their files take ids too."""
        blanks = []
        for saved in together:
            uploads = len(saved.files) if isinstance(saved, Message) and saved.author else 0
            for _ in range(next_id, int(saved.id) - uploads):
                world.env.create_user("Skipped id")
            next_id = int(saved.id) + 1
            if isinstance(saved, Thread):
                await world.open_thread(saved.parent, saved.name, saved.members)
            elif saved.author:
                channel = world.channels(world.gm)[saved.channel]
                files = [(each.name, self._transcript.file(each.digest) or b"") for each in saved.files]
                await world.seats[saved.author].send(channel, saved.content, attachments=files)
            else:
                blanks.append((await self._blank(saved), saved))
        for blank, saved in blanks:
            await blank.edit(**self._as_edit(saved))

    async def _blank(self, saved: Message) -> discord.Message:
        if saved.asker:
            followup = self._followups[saved.asker, saved.channel]
            return await followup.send(_PLACEHOLDER, ephemeral=saved.private, wait=True)
        return await self.get_partial_messageable(int(saved.channel)).send(_PLACEHOLDER)

    def _as_edit(self, saved: Message) -> dict[str, Any]:
        view = discord.ui.View(timeout=None)
        for nth, row in enumerate(saved.components):
            for control in row["components"]:
                view.add_item(_control(control, nth))
        view.stop()
        files = [
            discord.File(io.BytesIO(self._transcript.file(each.digest) or b""), each.name, description=each.alt or None)
            for each in saved.files
        ]
        embeds = [discord.Embed.from_dict(each) for each in saved.embeds]
        return {"content": saved.content or None, "embeds": embeds, "attachments": files, "view": view}


def _control(saved: dict[str, Any], row: int) -> discord.ui.Item[discord.ui.View]:
    given = {key: value for key, value in saved.items() if key not in ("type", "id", "required")}
    if "options" in given:
        return discord.ui.Select(
            options=list(map(discord.SelectOption.from_dict, given.pop("options"))), row=row, **given
        )
    return discord.ui.Button(style=discord.ButtonStyle(given.pop("style")), row=row, **given)

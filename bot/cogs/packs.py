"""`/homebrew import` and `export`: the packs that carry a table's own sparks and rules."""

import asyncio

import discord
from discord import app_commands

from bot.cards.games import presenter_of
from bot.cards.kit.card import Attachment, Card, notice
from bot.chat.interactions import Interaction
from bot.chat.sending import say
from bot.cogs.base import Cog
from rules.messages import _, joined, plural
from rules.packs.reading import require_pack_size
from rules.packs.writing import write_pack
from rules.refusal import require


class Packs(Cog):
    """Packs, for either game."""

    homebrew = app_commands.Group(name="homebrew", description="The table's own sparks and rules")

    @homebrew.command()
    async def export(self, interaction: Interaction) -> None:
        """Download the homebrew that is in play, as a pack that another campaign can import."""
        pack, pieces = write_pack((await self.gate.look(interaction)).view)
        require(pieces, _("This table has no homebrew in play. A GM adds a pack with /homebrew import."))
        size = plural(pieces, "{n} piece of homebrew.", "{n} pieces of homebrew.")
        text = joined([size, _("Edit the file by hand if you like: /homebrew import reads it in any campaign.")])
        await say(interaction, Card(lines=[text], files=[Attachment("homebrew.toml", pack)], private=True))

    @homebrew.command(name="import")
    @app_commands.describe(file="A pack: a .toml file from /homebrew export, or written by hand")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add a pack of homebrew to this campaign."""
        (seat := await self.gate.look(interaction)).require_gm()
        require_pack_size(file.size)
        jobs = self.services.jobs
        async with (
            jobs.begin(interaction, _("Reading the pack")) as job,
            jobs.downloaded(file) as content,
            job.turn(short=True),
        ):
            rule = await asyncio.to_thread(seat.whole.game.read_pack, content.read())
        played = await self.gate.act(interaction, rule)
        if played.outcome.entries:
            await say(interaction, notice(_("Imported.")))
            await self.narrator.tell(interaction, played)
        else:
            await say(interaction, presenter_of(seat.whole).waiting_pack(played.seat.view, seat.listing.id))

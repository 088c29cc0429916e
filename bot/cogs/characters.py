"""`/character`: looking after a PC once they exist."""

import discord
from discord import app_commands

from bot.cards.games import presenter_of
from bot.cards.kit.card import Button, Style, notice
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.sending import say
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, pc_of, takes_as, user_id
from rules.common.characters import pass_pc, set_status, switch_to
from rules.messages import _
from rules.people import pcs_of
from rules.table import Table


class CharacterCommands(Cog):
    """The `/character` commands."""

    character = app_commands.Group(name="character", description="Look after your character")

    @character.command()
    @takes_as
    async def edit(self, interaction: Interaction, as_: Typed | None = None) -> None:
        """Edit your PC: anything until their first roll, and name and looks after."""
        _, table = await self.gate.dry_run(interaction)
        await self.edit_pc(interaction, pc_of(table, as_))

    @pressed("edit")
    async def edit_pc(self, interaction: Interaction, pc: int) -> None:
        (seat, table), filled = await self.gate.dry_run(interaction), filled_in(interaction)
        presenter = presenter_of(table)
        if filled is None and (form := presenter.edit_form(table, pc)):
            await self.ask(interaction, route_in(seat.listing.id).to("edit", pc), form)
        else:
            played = await self.gate.act(interaction, lambda table: presenter.edit(table, pc, filled or {}))
            await self.show_draft_or_tell(interaction, played, pc)

    @character.command()
    @app_commands.describe(name="One of your PCs")
    @app_commands.autocomplete(name=pickers.own_pcs)
    async def switch(self, interaction: Interaction, name: Typed) -> None:
        """Choose which of your PCs your commands are for."""
        await self.play(interaction, lambda table: switch_to(table, pc_of(table, name)))

    @character.command()
    @takes_as
    async def away(self, interaction: Interaction, as_: Typed | None = None) -> None:
        """Take your PC out of play for a while."""
        await self.play(interaction, lambda table: set_status(table, pc_of(table, as_), "away"))

    @character.command()
    @takes_as
    async def back(self, interaction: Interaction, as_: Typed | None = None) -> None:
        """Bring back a PC who is away."""
        await self.play(interaction, lambda table: set_status(table, away_pc(table, as_), "active"))

    @character.command()
    @takes_as
    async def retire(self, interaction: Interaction, as_: Typed | None = None) -> None:
        """Retire your PC for good; it asks first."""
        seat, table = await self.gate.dry_run(interaction)
        pc = table.act_for(pc_of(table, as_))
        set_status(table, pc.id, "gone")
        confirm = Button(_("Retire {name}", name=pc.name), route_in(seat.listing.id).to("retire", pc.id), Style.danger)
        await say(
            interaction,
            notice(_("{name} will take no further part, and their prompts will be dropped.", name=pc.name), confirm),
        )

    @pressed("retire")
    async def confirm_retiring(self, interaction: Interaction, pc: int) -> None:
        await self.play(interaction, lambda table: set_status(table, pc, "gone"))

    @character.command(name="pass")
    @takes_as
    @app_commands.describe(to="Their new player")
    async def pass_on(self, interaction: Interaction, to: discord.User, as_: Typed | None = None) -> None:
        """Pass a PC to another player."""
        await self.play(interaction, lambda table: pass_pc(table, pc_of(table, as_), user_id(to)))


def away_pc(table: Table, typed: str | None) -> int:
    """Return the PC named or else, of the actor's own, one who is away."""
    away = [pc.id for pc in pcs_of(table.untracked, table.actor.user) if pc.status == "away"]
    return away[0] if away and not typed else pc_of(table, typed)

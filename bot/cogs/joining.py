"""`/join`, and the buttons on a campaign's first card."""

from discord import app_commands

from bot.cards.haunted.wizard import wizard_card
from bot.chat.interactions import Interaction, filled_in
from bot.chat.presses import pressed
from bot.chat.routes import place
from bot.chat.sending import ask, show
from bot.cogs.base import Cog, Typed
from bot.cogs.wizard import show_draft
from rules.characters import free_name, require_room
from rules.haunted.wizard import NAME_FORM, begin_draft, draft_of
from rules.people import pcs_of
from rules.questions import Filled
from rules.refusal import require
from rules.table import Table
from rules.wastes.travellers import join, traveller_form


class Joining(Cog):
    """The ways into a campaign. All of them need a linked channel."""

    @app_commands.command()
    @app_commands.describe(
        name="Your character's name", quick="Take a ready-made PC, which you can edit until you roll"
    )
    async def join(self, interaction: Interaction, name: Typed | None = None, quick: bool = False) -> None:
        """Make a character in this channel's campaign."""
        if quick:
            await self.play(interaction, lambda table: table.game.join_ready_made(table, name or ""), linked=True)
        else:
            await self._begin(interaction, name)

    @pressed("ready-made")
    async def take_ready_made(self, interaction: Interaction) -> None:
        def rule(table: Table) -> None:
            # A double tap must not make two.
            require(not pcs_of(table, table.actor.user), "You have a PC already. For another, use /join quick:True.")
            table.game.join_ready_made(table, "")

        await self.play(interaction, rule, linked=True)

    @pressed("join")
    async def press_join(self, interaction: Interaction) -> None:
        filled = filled_in(interaction)
        await (self._begin(interaction, None) if filled is None else self._submit(interaction, filled))

    async def _begin(self, interaction: Interaction, name: str | None) -> None:
        seat, table = await self.bot.gate.rehearse(interaction, linked=True)
        require_room(table)
        form = place(seat.listing.id).to("join")
        if seat.listing.game == "wastes":
            await ask(interaction, form, traveller_form(table, free_name(table, name) if name else ""))
        elif name:
            await self._submit(interaction, {"name": [name]})
        elif draft := draft_of(table, seat.actor.user):
            await show(interaction, wizard_card(seat.view, seat.listing.id, draft))
        else:
            await ask(interaction, form, NAME_FORM)

    async def _submit(self, interaction: Interaction, filled: Filled) -> None:
        if (await self.bot.gate.find(interaction, linked=True)).game == "wastes":
            await self.play(interaction, lambda table: join(table, filled), linked=True)
        else:
            name = NAME_FORM.read(filled).text("name")
            await show_draft(interaction, await self.bot.gate.act(interaction, lambda table: begin_draft(table, name)))

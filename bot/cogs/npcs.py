"""`/npc`: the GM's cast."""

from collections.abc import Callable

from discord import app_commands

from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, person
from rules.common import npcs
from rules.questions import Question
from rules.secrets import for_reader
from rules.table import Table


class NpcCommands(Cog):
    """The `/npc` commands. Whatever names a hidden NPC is answered in private."""

    npc = app_commands.Group(name="npc", description="Add, hide and reveal NPCs")

    async def _change(self, interaction: Interaction, who: str, change: Callable[[Table, int], None]) -> None:
        def rule(table: Table) -> None:
            table.require_narrator()  # Before the name is looked up, so that a player is told the real reason.
            change(table, person(table, who))

        await self.play(interaction, rule)

    @npc.command()
    @app_commands.describe(
        name="Their name",
        distance="Their social distance to every PC; 6 if left out (the Wastes)",
        hidden="Keep them from the players for now",
        about="A line about them, which players can read",
        close_to="The PC to whom they matter; distance is then to that PC",
    )
    @app_commands.rename(close_to="close-to")
    @app_commands.autocomplete(close_to=pickers.all_pcs)
    async def add(
        self,
        interaction: Interaction,
        name: Typed,
        distance: int | None = None,
        hidden: bool = False,
        about: Typed = "",
        close_to: Typed | None = None,
    ) -> None:
        """Add an NPC (GM)."""

        def rule(table: Table) -> None:
            table.require_narrator()
            pcs = [person(table, close_to)] if close_to else []
            npcs.add_npc(table, name, distance, hidden=hidden, about=about, close_to=pcs)

        await self.play(interaction, rule)

    @npc.command()
    @app_commands.describe(who="The NPC", name="Their new name", about="A new line about them")
    @app_commands.autocomplete(who=pickers.npcs)
    async def edit(
        self, interaction: Interaction, who: Typed, name: Typed | None = None, about: Typed | None = None
    ) -> None:
        """Rename or describe an NPC (GM)."""
        await self._change(interaction, who, lambda table, npc: npcs.edit_npc(table, npc, name, about))

    @npc.command()
    @app_commands.describe(who="The NPC")
    @app_commands.autocomplete(who=pickers.npcs)
    async def hide(self, interaction: Interaction, who: Typed) -> None:
        """Hide an NPC from the players (GM)."""
        await self._change(interaction, who, npcs.hide_npc)

    @npc.command()
    @app_commands.describe(who="The hidden NPC")
    @app_commands.autocomplete(who=pickers.hidden_npcs)
    async def reveal(self, interaction: Interaction, who: Typed) -> None:
        """Show a hidden NPC to the players (GM)."""
        await self._change(interaction, who, npcs.reveal_npc)

    @pressed("npc-edit")
    async def edit_by_form(self, interaction: Interaction, npc: int) -> None:
        def form(table: Table) -> Question:
            return npcs.npc_form(
                for_reader(table, table.actor.user, table.actor.channel), npcs.npc_to_run(table, npc).id
            )

        await self.ask_or_play(
            interaction, ("npc-edit", npc), form, lambda t, filled: npcs.edit_npc_by_form(t, npc, filled)
        )

    @pressed("npc-hide")
    async def press_hide(self, interaction: Interaction, npc: int) -> None:
        await self.play(interaction, lambda table: npcs.hide_npc(table, npc))

    @pressed("npc-remove")
    async def press_remove(self, interaction: Interaction, npc: int) -> None:
        await self.play(interaction, lambda table: npcs.remove_npc(table, npc))

    @pressed("reveal")
    async def confirm_reveal(self, interaction: Interaction, npc: int) -> None:
        await self.play(interaction, lambda table: npcs.reveal_npc(table, npc))

    @npc.command()
    @app_commands.describe(who="The NPC")
    @app_commands.autocomplete(who=pickers.npcs)
    async def remove(self, interaction: Interaction, who: Typed) -> None:
        """Take an NPC out of play (GM)."""
        await self._change(interaction, who, npcs.remove_npc)

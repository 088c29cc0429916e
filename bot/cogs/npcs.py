"""`/npc`: the GM's cast."""

from collections.abc import Callable

from discord import app_commands

from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, person
from rules.common import npcs
from rules.table import Table


class NpcCommands(Cog):
    """The `/npc` commands. Whatever names a hidden NPC is answered in private."""

    npc = app_commands.Group(name="npc", description="Add, hide and reveal NPCs")

    async def _change(self, interaction: Interaction, who: str, change: Callable[[Table, int], None]) -> None:
        await self.play_as_gm(interaction, lambda table: change(table, person(table, who)))

    @npc.command()
    @app_commands.describe(
        name="Their name",
        distance="Their social distance to every PC; 6 if left out (the Wastes)",
        hidden="Keep them from the players for now",
        about="A line about them, which players can read",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Typed,
        distance: int | None = None,
        hidden: bool = False,
        about: Typed = "",
    ) -> None:
        """Add an NPC (GM)."""
        await self.play(interaction, lambda table: npcs.add_npc(table, name, distance, hidden=hidden, about=about))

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

    @pressed("reveal")
    async def confirm_reveal(self, interaction: Interaction, npc: int) -> None:
        await self.play(interaction, lambda table: npcs.reveal_npc(table, npc))

    @npc.command()
    @app_commands.describe(who="The NPC")
    @app_commands.autocomplete(who=pickers.npcs)
    async def remove(self, interaction: Interaction, who: Typed) -> None:
        """Take an NPC out of play (GM)."""
        await self._change(interaction, who, npcs.remove_npc)

"""`/roll` in both games, and the buttons that every roll card has."""

from discord import app_commands

from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, pc_of, rolling
from rules.dice import parse_dice
from rules.haunted.book import STATS
from rules.haunted.declaring import roll_stat
from rules.rolls import accept, accept_and_roll
from rules.undo import reopen
from rules.wastes.space import declare_space
from rules.wastes.state import Stat

SUFFER_FIRST = "Suffer first, for +1 to seek, detect or make magic (the Seeker's Role)"


class RollCommands(Cog):
    """The `/roll` commands: one for each stat of each game."""

    async def cog_load(self) -> None:
        self._group = app_commands.Group(name="roll", description="Roll a stat")
        self._add_space_roll("physical", "A length, such as 16 ft", pickers.people_and_places)
        self._add_space_roll("social", "A whole number, such as 2", pickers.anyone_else)
        for stat in STATS:
            self._add_plain_roll(stat)
        self.bot.tree.add_command(self._group)

    def _add_space_roll(self, stat: Stat, amounts: str, targets: pickers.Picker) -> None:
        @self._group.command(
            name=stat, description=f"Roll {stat.title()}; with an amount, it creates space (the Wastes)"
        )
        @rolling
        @app_commands.describe(amount=amounts, target="What or whom you push away")
        @app_commands.autocomplete(target=targets)
        async def roll(
            interaction: Interaction,
            amount: Typed | None = None,
            target: Typed | None = None,
            dice: Typed | None = None,
            as_: Typed | None = None,
        ) -> None:
            await self.play(
                interaction,
                lambda t: declare_space(t, pc_of(t, as_), amount, target, None, parse_dice(dice), stat),
                "wastes",
            )

    def _add_plain_roll(self, stat: str) -> None:
        @self._group.command(name=stat, description=f"Roll 2d6 + {stat.title()}, open to Help (the Haunted Everyday)")
        @rolling
        @app_commands.describe(modifier="Anything else to add, such as 1 or -1", suffer=SUFFER_FIRST)
        async def roll(
            interaction: Interaction,
            modifier: int = 0,
            dice: Typed | None = None,
            as_: Typed | None = None,
            suffer: bool = False,
        ) -> None:
            await self.play(
                interaction,
                lambda t: roll_stat(t, pc_of(t, as_), stat, modifier, parse_dice(dice), suffering=suffer),
                "haunted",
            )

    @pressed("accept")
    async def accept(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: accept(table, roll, step))

    @pressed("onward")
    async def accept_and_roll(self, interaction: Interaction, roll: int, step: int, next_roll: int) -> None:
        await self.play(interaction, lambda table: accept_and_roll(table, roll, step, next_roll))

    @pressed("reopen")
    async def reopen(self, interaction: Interaction, seq: int) -> None:
        await self.take_back(interaction, lambda table, standing, _: reopen(table, standing, seq))

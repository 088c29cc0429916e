"""`/roll` in both games, and the buttons that every roll card has."""

from discord import app_commands

from bot.cards.kit.plain_text import page_of
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, pc_of, rolling
from rules.common.rolls import accept, accept_and_roll
from rules.common.undo import reopen
from rules.dice import parse_dice
from rules.haunted.declaring import roll_stat
from rules.haunted.rulebook import STATS
from rules.wastes.space import declare_space

SUFFER_FIRST = "Suffer first, for +1 to seek, detect or make magic (the Seeker's Role)"
SAY = "What your PC does, kept in the story"
_TARGET = "What or whom you push away"


class RollCommands(Cog):
    """The `/roll` commands: one for each stat of each game."""

    roll = app_commands.Group(name="roll", description="Roll a stat")

    async def cog_load(self) -> None:
        for stat in STATS:
            description = f"Roll 2d6 + {stat.title()}, open to Help (the Haunted Everyday)."
            self.roll.command(name=stat, description=description)(self._roll_plain)

    @roll.command()
    @rolling
    @app_commands.describe(amount="A length, such as 16 ft", target=_TARGET, say=SAY)
    @app_commands.autocomplete(target=pickers.people_and_places)
    async def physical(
        self,
        interaction: Interaction,
        amount: Typed | None = None,
        target: Typed | None = None,
        dice: Typed | None = None,
        as_: Typed | None = None,
        say: Typed = "",
    ) -> None:
        """Roll Physical; with an amount, it creates space (the Wastes)."""
        await self.play(
            interaction,
            lambda t: declare_space(t, pc_of(t, as_), amount, target, None, parse_dice(dice), "physical", say),
            "wastes",
        )

    @roll.command()
    @rolling
    @app_commands.describe(amount="A whole number, such as 2", target=_TARGET, say=SAY)
    @app_commands.autocomplete(target=pickers.anyone_else)
    async def social(
        self,
        interaction: Interaction,
        amount: Typed | None = None,
        target: Typed | None = None,
        dice: Typed | None = None,
        as_: Typed | None = None,
        say: Typed = "",
    ) -> None:
        """Roll Social; with an amount, it creates space (the Wastes)."""
        await self.play(
            interaction,
            lambda t: declare_space(t, pc_of(t, as_), amount, target, None, parse_dice(dice), "social", say),
            "wastes",
        )

    @rolling
    @app_commands.describe(modifier="Anything else to add, such as 1 or -1", suffer=SUFFER_FIRST)
    async def _roll_plain(
        self,
        interaction: Interaction,
        modifier: int = 0,
        dice: Typed | None = None,
        as_: Typed | None = None,
        suffer: bool = False,
    ) -> None:
        assert interaction.command is not None
        stat = interaction.command.name
        await self.play(
            interaction,
            lambda t: roll_stat(t, pc_of(t, as_), stat, modifier, parse_dice(dice, summed=True), suffering=suffer),
            "haunted",
        )

    @pressed("accept")
    async def accept(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: accept(table, roll, step))

    @pressed("onward")
    async def accept_and_roll(self, interaction: Interaction, roll: int, step: int, next_roll: int) -> None:
        await self.play(interaction, lambda table: accept_and_roll(table, roll, step, next_roll))

    @pressed("whole")
    async def read_whole_card(self, interaction: Interaction, card: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        whole, here = await self.narrator.draw(seat, card), route_in(seat.listing.id)
        await show(interaction, page_of(whole, page, lambda to: here.to("whole", card, to)))

    @pressed("reopen")
    async def reopen(self, interaction: Interaction, seq: int) -> None:
        await self.take_back(interaction, lambda table, standing, _: reopen(table, standing, seq), seq=seq)

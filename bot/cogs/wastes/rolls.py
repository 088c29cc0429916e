"""`/create-space`, `/roll physical` and `/roll social`, and the buttons of an open Wastes roll."""

from discord import app_commands

from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.cogs.base import Cog, Typed, pc_of, picks, rolling, under
from bot.cogs.pickers import anyone_else
from bot.cogs.wastes import pickers
from bot.language import current
from rules.dice import parse_dice
from rules.wastes import space
from rules.wastes.space import declare_space
from rules.wastes.state import Stat

SAY = "What your PC does, kept in the story"
_TARGET = "What or whom you push away"


class WastesRolls(Cog):
    """Creating space, and paying for precision."""

    game = "wastes"

    @app_commands.command(name="create-space")
    @rolling
    @app_commands.describe(
        amount="A length for physical space (16 ft), or a bare number for social space (2)",
        target="What or whom you push away",
        other="The other end, if it is not you",
        say=SAY,
    )
    @app_commands.autocomplete(target=pickers.people_and_places, other=pickers.people_and_places)
    async def create_space(
        self,
        interaction: Interaction,
        amount: Typed,
        target: Typed,
        other: Typed | None = None,
        dice: Typed | None = None,
        as_: Typed | None = None,
        say: Typed = "",
    ) -> None:
        """Put space between two things, or two people (the Wastes)."""
        await self.play(
            interaction,
            lambda t: space.declare_space(
                t, pc_of(t, as_), amount, target, other, parse_dice(dice, current()), say=say
            ),
        )

    @under("roll")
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
            lambda t: declare_space(
                t, pc_of(t, as_), amount, target, None, parse_dice(dice, current()), "physical", say
            ),
        )

    @under("roll")
    @rolling
    @app_commands.describe(amount="A whole number, such as 2", target=_TARGET, say=SAY)
    @app_commands.autocomplete(target=anyone_else)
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
            lambda t: declare_space(t, pc_of(t, as_), amount, target, None, parse_dice(dice, current()), "social", say),
        )

    @pressed("push")
    async def push(self, interaction: Interaction, pc: int, stat: str) -> None:
        kind: Stat = "physical" if stat == "physical" else "social"
        await self.ask_or_play(
            interaction,
            ("push", pc, kind),
            lambda t: space.push_form(t, pc, kind),
            lambda t, f: space.push(t, pc, kind, f),
        )

    @pressed("meet")
    async def add_npc_and_roll(
        self, interaction: Interaction, pc: int, amount: int, other: int, dice: str, name: str
    ) -> None:
        faces = parse_dice(dice or None)
        await self.play(interaction, lambda t: space.meet_and_create_space(t, pc, name, amount, other, faces))

    @pressed("pay")
    async def pay(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.pay(table, roll, step, int(picks(interaction)[0])))

    @pressed("less")
    async def use_less_stat(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.use_less_stat(table, roll, step))

    @pressed("over")
    async def start_over(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.start_over(table, roll, step))

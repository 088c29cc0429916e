"""`/create-space`, the buttons of an open Wastes roll, and the choice of a game's length."""

from discord import app_commands

from bot.cards.campaigns import welcome_card
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import show
from bot.cogs import pickers
from bot.cogs.base import Cog, Typed, pc_of, picks, rolling
from bot.cogs.rolls import SAY
from rules.boundaries import require_unpaused
from rules.dice import parse_dice
from rules.settings import change_setting
from rules.table import Table
from rules.wastes import space
from rules.wastes.state import Traveller, WastesSettings


class WastesRolls(Cog):
    """Creating space, and paying for precision."""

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
            lambda t: space.declare_space(t, pc_of(t, as_), amount, target, other, parse_dice(dice), say=say),
            "wastes",
        )

    @pressed("meet")
    async def add_npc_and_roll(
        self, interaction: Interaction, pc: int, amount: int, other: int, dice: str, name: str
    ) -> None:
        faces = parse_dice(dice or None)
        await self.play(interaction, lambda t: space.meet_and_create_space(t, pc, name, amount, other, faces), "wastes")

    @pressed("evening")
    async def choose_length(self, interaction: Interaction, one_evening: bool) -> None:
        def rule(table: Table) -> None:
            table.require_gm()
            require_unpaused(table)
            if table.one(WastesSettings).one_evening != one_evening:
                change_setting(table, "one-evening", "on" if one_evening else "off")

        played = await self.gate.act(interaction, rule, "wastes")
        await show(interaction, welcome_card(played.seat.public, played.listing.id))
        if played.seat.public.all(Traveller) and played.outcome.entries:  # Their distances have just changed.
            await self.narrator.post_card(interaction, played.seat, played.outcome.entries[0].card)

    @pressed("pay")
    async def pay(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.pay(table, roll, step, int(picks(interaction)[0])), "wastes")

    @pressed("less")
    async def use_less_stat(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.use_less_stat(table, roll, step), "wastes")

    @pressed("over")
    async def start_over(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: space.start_over(table, roll, step), "wastes")

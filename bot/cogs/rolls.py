"""`/roll` in both games, and the buttons that every roll card has."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.cards.games import presenter_of
from bot.cards.kit.plain_text import page_of
from bot.cards.kit.routes import route_in
from bot.chat.interactions import Interaction
from bot.chat.presses import pressed
from bot.chat.sending import say, show
from bot.cogs.base import Cog
from rules.common.rolls import OpenRoll, accept, accept_and_roll
from rules.common.undo import reopen


class RollCommands(Cog):
    """The `/roll` group. Each game adds a command for each of its stats."""

    roll = app_commands.Group(name="roll", description="Roll a stat")

    @pressed("accept")
    async def accept(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: accept(table, roll, step))

    @pressed("accept-anyway")
    async def accept_without_help(self, interaction: Interaction, roll: int, step: int) -> None:
        await self.play(interaction, lambda table: accept(table, roll, step, anyway=True))

    @pressed("onward")
    async def accept_and_roll(self, interaction: Interaction, roll: int, step: int, next_roll: int) -> None:
        await self.play(interaction, lambda table: accept_and_roll(table, roll, step, next_roll))

    @pressed("whole")
    async def read_whole_card(self, interaction: Interaction, card: int, page: int) -> None:
        seat = await self.gate.look(interaction)
        whole, here = await self.narrator.draw(seat, card), route_in(seat.listing.id)
        await show(interaction, page_of(whole, page, lambda to: here.to("whole", card, to)))

    @pressed("peek")
    async def show_with_private_words(self, interaction: Interaction, roll: int) -> None:
        seat = await self.gate.look(interaction)
        here, found = route_in(seat.listing.id, roll), seat.view.get(OpenRoll, roll)
        await say(
            interaction, replace(presenter_of(seat.view).roll_card(seat.view, here, found, is_open=True), private=True)
        )

    @pressed("reopen")
    async def reopen(self, interaction: Interaction, seq: int) -> None:
        await self.take_back(interaction, partial(reopen, seq=seq), seq=seq)

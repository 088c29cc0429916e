"""`/session`: starting and ending one."""

from discord import app_commands

from bot.cogs.base import Cog, Typed
from bot.cogs.history import post_recap
from bot.interactions import Interaction
from bot.presses import pressed
from rules.sessions import Session, end_session, start_session


class SessionCommands(Cog):
    """The `/session` commands."""

    session = app_commands.Group(name="session", description="Start, end and schedule sessions")

    @session.command()
    @app_commands.describe(jump="How much time has passed, such as three weeks (the Haunted Everyday)")
    async def start(self, interaction: Interaction, jump: Typed = "") -> None:
        """Start the next session, with its time jump (GM)."""
        await self.play(interaction, lambda table: start_session(table, jump))

    @pressed("start")
    async def confirm_start(self, interaction: Interaction, after: int, number: int, jump: str) -> None:
        await self.play(interaction, lambda table: start_session(table, jump, after=after, number=number or None))

    @session.command()
    async def end(self, interaction: Interaction) -> None:
        """End the session and post its recap (GM)."""
        seat = (await self.bot.gate.act(interaction, end_session)).seat
        await post_recap(interaction, seat, seat.whole.one(Session).number)

"""The simulated Discord: one server, one channel, a GM and three players."""

from datetime import datetime

import simcord

from bot.cards.card import Card
from bot.chat.sending import post
from bot.client import SpaceBetween
from rules.refusal import Refusal


class World(simcord.Env):
    """The same server at every start, so that a saved game finds its channel and its players again."""

    def __init__(self, bot: SpaceBetween, now: datetime) -> None:
        super().__init__(bot, shard_count=1, settle_timeout=60)
        self.backend.bot_user.name = "Space Between"
        # Ids come from simcord's clock, which always starts at the same instant. Saved games hold these ones:
        # do not reorder them, and make anything new after them.
        server = self.create_guild("Demo")
        self.channel = server.create_text_channel("table", topic="Type / for the commands.")
        self.gm, *self.players = (
            server.add_member(self.create_user(name)) for name in ("GM", "Player 1", "Player 2", "Player 3")
        )
        # From here on ids must be new, since the store applies an interaction's id only once. The leap comes before
        # the bot starts, which would otherwise do every round of chores in between.
        self.backend.advance_clock(max((now - self.now()).total_seconds(), 0))

    async def announce(self, card: Card) -> None:
        """Post in the channel as the bot."""
        with self.time_context():
            await post(self.bot, self.channel.id, card)
        await self.settle()

    def _record_error(self, error: BaseException) -> None:
        """Keep only real faults. The page shows whatever is recorded as a failure, and a refusal is an answer."""
        if not isinstance(getattr(error, "original", error), Refusal):
            super()._record_error(error)

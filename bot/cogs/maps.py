"""`/map`."""

from bot.cogs.base import Cog


class Maps(Cog):
    """The maps."""

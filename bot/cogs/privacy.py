"""`/forget-me`."""

from bot.cogs.base import Cog


class Privacy(Cog):
    """Erasure."""

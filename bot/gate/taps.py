"""Double taps. A card's buttons change as soon as one is pressed, so a second tap lands on one that was never seen."""

import discord
from cachetools import LRUCache

from bot.chat.interactions import Interaction
from rules.messages import _
from rules.refusal import require

DOUBLE_TAP = 1.2
"""Seconds."""


class Taps:
    """When each user last changed something by pressing each message."""

    def __init__(self) -> None:
        self._last: LRUCache[tuple[int, int], float] = LRUCache(2000)

    def check(self, interaction: Interaction) -> None:
        """Refuse a press that comes too soon after one that took effect."""
        if key := _key(interaction):
            too_soon = 0 <= interaction.created_at.timestamp() - self._last.get(key, 0) < DOUBLE_TAP
            require(
                not too_soon, _("That looked like a double tap, so only the first tap counted. Look at the card again.")
            )

    def note(self, interaction: Interaction) -> None:
        if key := _key(interaction):
            self._last[key] = interaction.created_at.timestamp()


def _key(interaction: Interaction) -> tuple[int, int] | None:
    is_press = interaction.type is discord.InteractionType.component
    return (interaction.user.id, interaction.message.id) if is_press and interaction.message else None

"""The Haunted Everyday. Its moves are data: a `HauntedBook`, played by the effects in this package."""

# An effect is found by its class, so these must be loaded before any move is read.
from rules.haunted import choices, consequences  # noqa: F401
from rules.haunted.book import HauntedBook
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.distances import gap_between
from rules.haunted.game import Haunted
from rules.haunted.raising import claim_bonuses, help_roll, rely_on_yourself
from rules.haunted.roll import MoveRoll, chances
from rules.haunted.satisfaction import claim_satisfaction

__all__ = [
    "Haunted",
    "HauntedBook",
    "MoveRoll",
    "chances",
    "claim_bonuses",
    "claim_satisfaction",
    "declare_move",
    "gap_between",
    "help_roll",
    "rely_on_yourself",
    "roll_stat",
]

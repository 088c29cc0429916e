"""The Haunted Everyday. Its moves are data: a `HauntedBook`, played by the effects in this package."""

from rules.haunted import effects  # noqa: F401 - it completes the book's models.
from rules.haunted.book import Band, HauntedBook
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.distances import Gap, gap_between
from rules.haunted.game import Haunted
from rules.haunted.raising import claim_bonuses, help_roll, rely_on_yourself
from rules.haunted.roll import MoveRoll, chances
from rules.haunted.satisfaction import claim_satisfaction
from rules.moved import keep_old_paths

__all__ = [
    "Band",
    "Gap",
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

keep_old_paths(__name__)

"""The Wastes. Every distance is exact, and only a GM's edit ever shrinks one."""

from rules.wastes.aims import Aim, read_aim
from rules.wastes.ending import progress
from rules.wastes.game import Wastes, WastesBook
from rules.wastes.lengths import Length, parse_length
from rules.wastes.roll import SpaceRoll, chances
from rules.wastes.space import create_space, pay, start_over, use_less_stat
from rules.wastes.state import Hometown, social_distance

__all__ = [
    "Aim",
    "Hometown",
    "Length",
    "SpaceRoll",
    "Wastes",
    "WastesBook",
    "chances",
    "create_space",
    "parse_length",
    "pay",
    "progress",
    "read_aim",
    "social_distance",
    "start_over",
    "use_less_stat",
]

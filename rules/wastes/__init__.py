"""The Wastes. Every distance is exact, and only a GM's edit ever shrinks one."""

from rules.wastes.ending import Progress, progress
from rules.wastes.game import Wastes, WastesBook
from rules.wastes.lengths import parse_length
from rules.wastes.measure import Length
from rules.wastes.roll import SpaceRoll, chances
from rules.wastes.space import declare_space, pay, start_over, use_less_stat
from rules.wastes.state import Hometown, Stat, social_distance

__all__ = [
    "Hometown",
    "Length",
    "Progress",
    "SpaceRoll",
    "Stat",
    "Wastes",
    "WastesBook",
    "chances",
    "declare_space",
    "parse_length",
    "pay",
    "progress",
    "social_distance",
    "start_over",
    "use_less_stat",
]

"""The shape of the Wastes' data."""

from rules.values import Model
from rules.wastes.state import Stat
from rules.words import Name, Text


class ReadyMade(Model):
    """A PC for someone who wants to roll right away."""

    name: str
    wants: Text
    stronger: Stat
    hometown: Name
    about: Text


class WastesRulebook(Model):
    """The game's wording."""

    scale: dict[int, tuple[Text, Text]]
    """The name of each social distance, and what it is like."""
    after_paying: dict[Stat, tuple[Text, ...]]
    after_overshooting: dict[Stat, tuple[Text, ...]]
    """What a roll's card asks."""
    ready_made: tuple[ReadyMade, ...]

"""How a game says where a stored text came from, so that erasure can tell what was typed from what was copied."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

Place = Hashable
"""Where a campaign keeps a text, such as one person's name. The same words in two places are two texts."""

THIS_ENTRY: Place = "this entry"
"""Holds the texts of the log entry that is being read."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where the text in one field came from."""

    how: Literal["new", "kept", "copy", "old", "nth", "stock"]
    """
    new: typed by the entry's user, unless one of `sources` holds it, and then put in `places`.
    kept: a copy if the first of `places` holds it already, and otherwise new.
    copy: copied from one of `places`.
    old: a copy that is leaving `places`.
    nth: a record's copy, from a place that can hold the same words twice. They are matched in order.
    stock: the bot's words, or nobody's.
    """
    places: tuple[Place, ...] = ()
    sources: tuple[Place, ...] = ()
    takes: Place = None
    """A source that the text leaves, so that it is copied from there only once."""
    label: str = ""
    """For a name, what to use in its place once it is erased."""

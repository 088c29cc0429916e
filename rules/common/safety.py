"""The pause, lines and veils. They are anonymous, so they tell no event and leave nothing in the log."""

from typing import Literal

from rules.boundaries import MAX_BOUNDARIES, Boundary, Safety
from rules.messages import _
from rules.names import pick
from rules.refusal import require
from rules.spelling import fold
from rules.table import Table
from rules.typed import clean_text
from rules.words import ANONYMOUS, Stamp, Words


def pause(table: Table) -> None:
    """Stop play. Anyone who can see the game may, with or without a PC."""
    table.put(table.one(Safety).but(paused=True))


def resume(table: Table) -> None:
    """Go on with play."""
    table.require_member()
    require(table.one(Safety).paused, _("The game is not paused."))
    table.put(table.one(Safety).but(paused=False))


def add_boundary(table: Table, sort: Literal["line", "veil"], topic: str) -> None:
    """Add a line or a veil. A line replaces a veil on the same topic, but never the other way round."""
    topic = Words(clean_text(topic, _("The topic"), required=True), Stamp(by=ANONYMOUS))
    new, safety = Boundary(sort=sort, topic=topic), table.one(Safety)
    for old in safety.boundaries:
        same = fold(old.topic) == fold(new.topic)
        require(
            not same or (old.sort, sort) == ("veil", "line"),
            _("That is already a line." if old.sort == "line" else "That is already a veil."),
        )
    kept = [old for old in safety.boundaries if fold(old.topic) != fold(new.topic)]
    require(
        len(kept) < MAX_BOUNDARIES,
        _("A campaign holds {most} lines and veils. Merge or remove some.", most=MAX_BOUNDARIES),
    )
    table.put(safety.but(boundaries=(*kept, new)))


def remove_boundary(table: Table, typed: str) -> None:
    """Take a line or a veil off the list."""
    table.require_member()
    safety = table.one(Safety)
    boundary = pick(typed, safety.boundaries, _("line or veil"))
    table.put(safety.but(boundaries=tuple(each for each in safety.boundaries if each != boundary)))

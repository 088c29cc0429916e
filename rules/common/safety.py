"""The pause, lines and veils. They are anonymous, so they tell no event and leave nothing in the log."""

from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import Campaign, Record
from rules.names import fold, pick
from rules.people import members
from rules.questions import options_of
from rules.refusal import require
from rules.table import Table
from rules.values import Model, Text, clean_text

MAX_BOUNDARIES = 50


class Boundary(Model):
    """A line stays out of the story. A veil may happen, but off the page."""

    sort: Literal["line", "veil"]
    topic: Text

    @property
    def id(self) -> str:
        return options_of([self.topic])[0].value

    @property
    def name(self) -> str:
        return self.topic


class Safety(Record):
    """Whether the game is paused, and what the table has ruled out."""

    kind = "safety"
    undoable = False
    paused: bool = False
    boundaries: Annotated[tuple[Boundary, ...], Field(max_length=MAX_BOUNDARIES)] = ()


def require_unpaused(campaign: Campaign) -> None:
    """Refuse while the game is paused."""
    require(not campaign.one(Safety).paused, "The game is paused. Anyone at the table can go on with /safety resume.")


def pause(table: Table) -> None:
    """Stop play. Anyone who can see the game may, with or without a PC."""
    table.put(table.one(Safety).but(paused=True))


def resume(table: Table) -> None:
    """Go on with play."""
    _require_a_seat(table)
    require(table.one(Safety).paused, "The game is not paused.")
    table.put(table.one(Safety).but(paused=False))


def add_boundary(table: Table, sort: Literal["line", "veil"], topic: str) -> None:
    """Add a line or a veil. A line replaces a veil on the same topic, but never the other way round."""
    new, safety = Boundary(sort=sort, topic=clean_text(topic, "The topic", required=True)), table.one(Safety)
    for old in safety.boundaries:
        same = fold(old.topic) == fold(new.topic)
        require(not same or (old.sort, sort) == ("veil", "line"), f"That is already a {old.sort}.")
    kept = [old for old in safety.boundaries if fold(old.topic) != fold(new.topic)]
    require(len(kept) < MAX_BOUNDARIES, f"A campaign holds {MAX_BOUNDARIES} lines and veils. Merge or remove some.")
    table.put(safety.but(boundaries=(*kept, new)))


def remove_boundary(table: Table, typed: str) -> None:
    """Take a line or a veil off the list."""
    _require_a_seat(table)
    safety = table.one(Safety)
    boundary = pick(typed, safety.boundaries, "line or veil")
    table.put(safety.but(boundaries=tuple(each for each in safety.boundaries if each != boundary)))


def _require_a_seat(table: Table) -> None:
    require(table.actor.user in members(table), "Only this campaign’s players and GMs can do that.")

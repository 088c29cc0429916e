"""The safety record: the pause, lines and veils. The table reads it, since a pause holds every rule."""

import zlib
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import Campaign, Record
from rules.messages import _
from rules.refusal import Refusal
from rules.values import Model
from rules.words import Text

MAX_BOUNDARIES = 50


class Boundary(Model):
    """A line stays out of the story. A veil may happen, but off the page."""

    sort: Literal["line", "veil"]
    topic: Text

    @property
    def id(self) -> str:
        return f"{zlib.crc32(self.topic.encode()):08x}"

    @property
    def name(self) -> str:
        return self.topic


class Safety(Record):
    """Whether the game is paused, and what the table has ruled out."""

    kind = "safety"
    undoable = False
    paused: bool = False
    boundaries: Annotated[tuple[Boundary, ...], Field(max_length=MAX_BOUNDARIES)] = ()


class Paused(Refusal):
    """The game is paused."""


def require_unpaused(campaign: Campaign) -> None:
    """Refuse while the game is paused."""
    if campaign.one(Safety).paused:
        raise Paused(_("The game is paused. Anyone at the table can go on with /safety resume."))

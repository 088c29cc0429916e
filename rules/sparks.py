"""What a spark is made of: an idea with holes in it, and something at this table to fill them.

The fields' docstrings are the manual for a pack.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import Numbered
from rules.lengths.length import Length
from rules.values import Model, PersonId
from rules.words import Text

Kind = Literal["opening", "twist", "person", "place", "close", "complication"]
HOLE = re.compile(r"\{(\w*)\}")


class Spark(Model):
    """An idea that a GM can use as it stands."""

    kind: Kind
    """What it is. `close` is someone close to a lone PC, and a `complication` follows a yes or a no."""
    text: Text
    """Two or three sentences."""
    name: Text = ""
    """The scene's title, or what the person or place is called. A twist or a complication needs none."""
    uses: str = ""
    """What it is built from, if anything. That gives it its holes."""
    distance: Annotated[int, Field(ge=0, le=1000)] = 0
    """In the Wastes, a person's social distance, or a place's in miles or kilometres."""


class OwnSpark(Numbered):
    """A spark from a pack."""

    kind = "spark"
    secret = True
    spark: Spark


@dataclass(frozen=True, slots=True)
class Source:
    """A kind of thing that sparks are built from."""

    means: str
    holes: tuple[str, ...]


class Quotation(Model):
    """Someone's words, which go beside a spark. They are never part of it, so that they stay their author's."""

    text: Text
    about: PersonId = 0
    """Whose name goes in their blank."""


@dataclass(frozen=True, slots=True)
class Lead:
    """One thing at this table that a spark could be built from."""

    source: str = ""
    pc: int = 0
    item: int = 0
    """The id of whoever or whatever else it is about."""
    names: Mapping[str, str | Length] = field(default_factory=dict)
    """What fills each hole but `pc`."""
    recalls: Quotation | None = None
    secret: bool = False

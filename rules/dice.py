"""Two six-sided dice: the bot's, or real ones as a player types them."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rules.refusal import Refusal

Face = Annotated[int, Field(ge=1, le=6)]
Faces = tuple[Face, Face]
Die = Callable[[], int]
"""Rolls one d6. The rules have no randomness of their own."""

EVERY_ROLL: tuple[Faces, ...] = tuple((first, second) for first in range(1, 7) for second in range(1, 7))


def parse_dice(typed: str | None) -> Faces | None:
    """Read two faces, big die first. Nothing typed means that the bot rolls."""
    if typed is None:
        return None
    text = unicodedata.normalize("NFKC", typed).strip(" ()[].").lower()
    if found := re.fullmatch(r"([1-6]) *(?:[-–—−,;/+&]|and)? *([1-6])", text):
        return int(found[1]), int(found[2])
    raise Refusal("Dice are two faces of a d6, each from 1 to 6, big die first: for example 6 3.")

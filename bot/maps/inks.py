"""The colours. The Wastes are ink on sun-bleached paper; the Haunted Everyday is lamplight after dark."""

from dataclasses import dataclass
from typing import Literal

Ink = str
"""A colour as #rrggbb, or #rrggbbaa when the ground shows through."""

Backdrop = Literal["sun", "dunes", "paper", "rooftops", "night"]

SAND, CARD, UMBER, DUST, RUST, DUSK = "#f1e2c3", "#fffaee", "#33211c", "#6d5240", "#a5321a", "#38233a"
MIDNIGHT, SHADOW, MOON, MIST, LAMP, ROSE = "#10162e", "#0b1024", "#eef0fb", "#aab4d9", "#ffd888", "#ff9fae"


@dataclass(frozen=True, slots=True)
class Mood:
    """The inks of one kind of picture."""

    backdrop: Backdrop
    title: Ink
    note: Ink
    card: Ink
    text: Ink
    changed_card: Ink
    changed_text: Ink
    lines: tuple[Ink, ...]


_EARTHS = ("#b23a1b", "#1f6470", "#805806", "#5d3a78", "#4b6b25", "#33211c", "#a83a6a", "#3c5ca0")
_LIGHTS = ("#8fd6e8", "#d3b2ff", "#9fe3bd", "#ffb9a3", "#9db7ff", "#f5b3dc", "#d9e59a", "#d5dbee")

SUN = Mood("sun", "#fbeed3", "#ecd0b4", CARD, UMBER, RUST, CARD, _EARTHS)
DUNES = Mood("dunes", UMBER, DUST, CARD, UMBER, RUST, CARD, _EARTHS)
PAPER = Mood("paper", UMBER, DUST, CARD, UMBER, RUST, CARD, _EARTHS)
ROOFTOPS = Mood("rooftops", MOON, MIST, SHADOW, MOON, MOON, SHADOW, _LIGHTS)
NIGHT = Mood("night", MOON, MIST, SHADOW, MOON, MOON, SHADOW, _LIGHTS)

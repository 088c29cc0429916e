"""A label: rows of lettering and icons, on a card or bare, that can be measured before it is placed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.language import said
from bot.maps.geometry import Box, Point
from bot.maps.inks import Ink
from bot.maps.paint.graphics import CIRCLE, Graphic, Outline, Plate, Text, portrait, stamp
from bot.maps.paint.lettering import Lettering, Style, letter, own
from rules.messages import Wording

_SPACE, _ICON = 6, 22


@dataclass(frozen=True, slots=True)
class Piece:
    """Lettering or an icon, in an ink."""

    content: Lettering | Outline
    ink: Ink

    @property
    def width(self) -> int:
        return self.content.width if isinstance(self.content, Lettering) else _ICON

    @property
    def height(self) -> int:
        return self.content.height if isinstance(self.content, Lettering) else _ICON

    def graphic(self, centre: Point) -> Graphic:
        if isinstance(self.content, Lettering):
            return Text(Box.around(centre, self.width, self.height), self.content, self.ink)
        return stamp(self.content, centre, _ICON / 2, self.ink)


@dataclass(frozen=True, slots=True)
class Portrait:
    """A round portrait, beside a name."""

    image: str
    width: int

    @property
    def height(self) -> int:
        return self.width

    def graphic(self, centre: Point) -> Graphic:
        return portrait(self.image, CIRCLE, centre, self.width / 2)


Row = tuple[Piece | Portrait, ...]


def inked(letterings: Iterable[Lettering], ink: Ink) -> Row:
    """A row of lettering that is already set."""
    return tuple(Piece(lettering, ink) for lettering in letterings)


def words(text: Wording, style: Style, ink: Ink) -> Row:
    """A row of the picture's own wording: in English, if this computer has no font for the translation."""
    return (Piece(letter(said(text), style) or own(str(text), style), ink),)


@dataclass(frozen=True)
class Label:
    """Centred rows. With `pill` the card has round ends, and is a circle around a single digit."""

    rows: tuple[Row, ...]
    card: Ink | None = None
    edge: Ink | None = None
    pill: bool = False

    @cached_property
    def height(self) -> float:
        return sum(map(_height, self.rows)) + (8 if self.card else 0)

    @cached_property
    def width(self) -> float:
        width = max(map(_width, self.rows)) + (18 if self.card else 0)
        return max(width, self.height) if self.pill else width

    def box(self, centre: Point) -> Box:
        return Box.around(centre, self.width, self.height)

    def graphics(self, centre: Point) -> list[Graphic]:
        box, graphics = self.box(centre), list[Graphic]()
        rounding, rim = (self.height / 2, 2.5) if self.pill else (7, 1.5)
        if self.card and self.edge:
            graphics += [Plate(box, self.edge, rounding), Plate(box.grown(-rim), self.card, rounding - rim)]
        elif self.card:
            graphics.append(Plate(box, self.card, rounding))
        y = centre.imag - sum(map(_height, self.rows)) / 2
        for row in self.rows:
            x = centre.real - _width(row) / 2
            for piece in row:
                graphics.append(piece.graphic(Point(x + piece.width / 2, y + _height(row) / 2)))
                x += piece.width + _SPACE
            y += _height(row) + 0.01
        return graphics


def _width(row: Row) -> int:
    return sum(piece.width for piece in row) + _SPACE * (len(row) - 1)


def _height(row: Row) -> int:
    return max(piece.height for piece in row)

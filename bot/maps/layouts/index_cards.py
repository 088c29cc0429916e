"""A Hometown's drawing as an index card, lying a little askew, with its label across the foot."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from bot.maps.diagrams import Drawing
from bot.maps.geometry import Box, Point, clamp, heading
from bot.maps.inks import CARD
from bot.maps.labels import Label
from bot.maps.paint.graphics import Graphic, Outline, Photo, Shape

_BORDER, _OVERLAP, _SWING = 4, 7, 5
_TILTS = (-3.0, 2.5, -1.5, 3.0, -2.5, 1.5, 2.0)
_SHADOWS = ((2.5, 2 + 4j, "#1c0e1424"), (0.5, 1 + 2j, "#1c0e1440"))


@dataclass(frozen=True, kw_only=True)
class IndexCard(Label):
    """A label under a drawing that has the area of a square `side` pixels wide. `seat` picks its tilt."""

    drawing: Drawing
    side: float
    seat: int

    @cached_property
    def _label(self) -> Label:
        return Label(self.rows, self.card, self.edge)

    @cached_property
    def _size(self) -> Point:
        """The drawing keeps its own shape, short of a strip."""
        stretch = sqrt(clamp(self.drawing.width / self.drawing.height, 0.7, 1.8))
        return Point(self.side * stretch, self.side / stretch)

    @cached_property
    def width(self) -> float:
        return max(self._label.width, self._size.real + 2 * (_BORDER + _SWING))

    @cached_property
    def height(self) -> float:
        return self._label.height + self._size.imag + 2 * _BORDER + _SWING - _OVERLAP

    def graphics(self, centre: Point) -> list[Graphic]:
        box, tilt = self.box(centre), _TILTS[self.seat % len(_TILTS)]
        middle = Point(centre.real, box.top + _SWING + _BORDER + self._size.imag / 2)

        def corners(margin: float, shift: Point = 0) -> Outline:
            x, y = self._size.real / 2 + margin, self._size.imag / 2 + margin
            upright = Point(-x, -y), Point(x, -y), Point(x, y), Point(-x, y)
            return tuple(middle + shift + corner * heading(90 + tilt) for corner in upright)

        return [
            *(Shape(corners(_BORDER + spread, shift), ink) for spread, shift, ink in _SHADOWS),
            Shape(corners(_BORDER), CARD),
            Photo(self.drawing.image, Box.around(middle, self._size.real, self._size.imag), corners(0), tilt),
            *self._label.graphics(Point(centre.real, box.bottom - self._label.height / 2)),
        ]

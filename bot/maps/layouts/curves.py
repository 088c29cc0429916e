"""The way from one person to another: straight, unless that would seem to pass through a third."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.maps.geometry import FIELD, Point, square, towards
from bot.maps.paint.graphics import Outline

_BERTH = 42
_BOWS = sorted(range(-90, 91, 10), key=abs)


@dataclass(frozen=True, slots=True)
class Curve:
    """A line whose middle bows sideways by so many pixels."""

    start: Point
    end: Point
    bow: float

    @classmethod
    def between(cls, start: Point, end: Point, people: Iterable[Point]) -> "Curve":
        """The straightest curve that gives everyone else a wide berth, or the widest there is."""
        # Each bystander, with the line turned to run from 0 to 1 along the real axis.
        beside = [(place - start) / (end - start) for place in people]
        beside = [place for place in beside if 0.02 < place.real < 0.98]

        def berth(curve: Curve) -> float:
            gaps = (abs(place.imag * abs(end - start) - curve._offset(place.real)) for place in beside)
            return min((_BERTH, *gaps))

        curves = (cls(start, end, bow) for bow in _BOWS)
        return max((curve for curve in curves if not curve.bow or FIELD.holds(square(curve.at(0.5), 20))), key=berth)

    @property
    def points(self) -> Outline:
        return tuple(self.at(step / 16) for step in range(17)) if self.bow else (self.start, self.end)

    def at(self, along: float) -> Point:
        """A point on the curve, from 0 at its start to 1 at its end."""
        return self.start + (self.end - self.start) * along + towards(self.start, self.end) * 1j * self._offset(along)

    def _offset(self, along: float) -> float:
        return 4 * self.bow * along * (1 - along)

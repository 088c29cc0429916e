"""Points, boxes and the frame that every map shares."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple, Self

Point = complex

WIDTH, HEIGHT = 800, 860
MIDDLE = Point(400, 440)


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        return cls(centre.real - width / 2, centre.imag - height / 2, centre.real + width / 2, centre.imag + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nearest(self, point: Point) -> Point:
        """The point of this box that is closest to another."""
        return Point(clamp(point.real, self.left, self.right), clamp(point.imag, self.top, self.bottom))

    def is_crossed(self, start: Point, end: Point) -> bool:
        """Whether a straight line from start to end passes through."""
        left, top, right, bottom = self
        x, y, end_x, end_y = start.real, start.imag, end.real, end.imag
        if (x < left > end_x) or (x > right < end_x) or (y < top > end_y) or (y > bottom < end_y):
            return False
        run, rise = end_x - x, end_y - y
        offset = run * (top + bottom - 2 * y) - rise * (left + right - 2 * x)
        return abs(offset) <= abs(run) * (bottom - top) + abs(rise) * (right - left)


FIELD = Box(14, 76, 786, 802)
"""Where labels may stand: between the heading and the key."""


def bounds(points: Sequence[Point]) -> Box:
    """The smallest box that holds every point."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def square(centre: Point, radius: float) -> Box:
    """The box around a circle."""
    return Box.around(centre, 2 * radius, 2 * radius)


def clamp(value: float, low: float, high: float) -> float:
    """The value, or the bound that it has passed."""
    return max(low, min(high, value))


def heading(degrees: float) -> Point:
    """A step of one pixel on a compass bearing: 0 is up, 90 is right."""
    return cmath.rect(1, math.radians(degrees - 90))


def towards(start: Point, end: Point) -> Point:
    """A step of one pixel from start in the direction of end."""
    return (end - start) / (abs(end - start) or 1)

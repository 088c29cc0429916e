"""The few kinds of graphic that a layout may ask the painter for."""

from dataclasses import dataclass

from bot.maps.geometry import Box, Point, bounds, heading, square
from bot.maps.inks import Ink
from bot.maps.paint.lettering import Lettering

Outline = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Stroke:
    """A line with round ends. `dash` is the length drawn and the length skipped."""

    points: Outline
    ink: Ink
    width: float
    dash: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Shape:
    """A filled polygon."""

    points: Outline
    ink: Ink


@dataclass(frozen=True, slots=True)
class Plate:
    """A filled box with rounded corners."""

    box: Box
    ink: Ink
    rounding: float


@dataclass(frozen=True, slots=True)
class Glow:
    """Light that fades to nothing at its radius."""

    centre: Point
    radius: int
    ink: Ink


@dataclass(frozen=True, slots=True)
class Text:
    """A line of lettering, and the box that it fills. A `turned` one reads upwards."""

    box: Box
    lettering: Lettering
    ink: Ink
    turned: bool = False


@dataclass(frozen=True, slots=True)
class Photo:
    """An uploaded picture that fills `box`, turned `tilt` degrees clockwise, and seen through a polygon."""

    image: str
    box: Box
    points: Outline
    tilt: float = 0


Graphic = Stroke | Shape | Plate | Glow | Text | Photo

ARROW: Outline = (1, -0.6 + 0.75j, -0.6 - 0.75j)
DIAMOND: Outline = (-1j, 1, 1j, -1)
CIRCLE: Outline = tuple(heading(degrees) for degrees in range(0, 360, 9))
SPARK: Outline = tuple(heading(45 * step) * (0.36 if step % 2 else 1) for step in range(8))
CROSS: Outline = tuple(
    corner * heading(45 + 90 * arm) for arm in range(4) for corner in (0.22 - 0.22j, 1 - 0.22j, 1 + 0.22j)
)


def disc(centre: Point, radius: float, ink: Ink) -> Plate:
    """A filled circle."""
    return Plate(square(centre, radius), ink, radius)


def stamp(outline: Outline, centre: Point, size: complex, ink: Ink) -> Shape:
    """An outline drawn around 0, moved and scaled. A complex size turns it too."""
    return Shape(tuple(centre + point * size for point in outline), ink)


def portrait(image: str, outline: Outline, centre: Point, size: float) -> Photo:
    """A picture in the shape of an outline."""
    points = tuple(centre + point * size for point in outline)
    return Photo(image, bounds(points), points)

"""The examples' pictures: Hometowns in pencil on index cards, and portraits in cut paper."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from math import cos, hypot, radians, sin
from random import Random
from typing import Literal

from PIL import Image, ImageDraw

Point = tuple[float, float]
_PENCIL, _BLUE, _GREEN, _RED = "#3a3532", "#2f6f9f", "#4b6b25", "#b23a1b"


class _IndexCard:
    """A ruled card, 1000 by 600, and an unsteady hand."""

    def __init__(self) -> None:
        self.image, self._hand = Image.new("RGB", (1000, 600), "#fffaee"), Random(1)
        self._pen = ImageDraw.Draw(self.image)
        for y in range(90, 600, 56):
            self._pen.line([(0, y), (1000, y)], "#e9a9a0" if y == 90 else "#cfe0ea", 3)

    def line(self, *points: Point, ink: str = _PENCIL) -> None:
        path = []
        for (x, y), (to_x, to_y) in pairwise(points):
            steps = int(hypot(to_x - x, to_y - y) / 30) + 1
            path += [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps)]
        shaky = [(x + self._hand.uniform(-2, 2), y + self._hand.uniform(-2, 2)) for x, y in (*path, points[-1])]
        self._pen.line(shaky, ink, 7, joint="curve")

    def arc(
        self, x: float, y: float, wide: float, high: float, degrees: range = range(0, 361, 15), ink: str = _PENCIL
    ) -> None:
        self.line(*((x + wide * cos(radians(n)), y + high * sin(radians(n))) for n in degrees), ink=ink)

    def house(self, x: float, y: float, size: float) -> None:
        self.line((x, y), (x, y - size), (x + size / 2, y - size * 1.5), (x + size, y - size), (x + size, y), (x, y))
        self.line(*((x + size * dx, y - size * dy) for dx, dy in ((0.35, 0), (0.35, 0.6), (0.65, 0.6), (0.65, 0))))


def village() -> bytes:
    """Draw nine houses round a well."""
    card = _IndexCard()
    for house in ((60, 520, 120), (90, 300, 80), (210, 400, 90), (250, 220, 65), (370, 190, 55), (590, 200, 60)):
        card.house(*house)
    for house in ((700, 380, 90), (790, 250, 70), (820, 530, 120)):
        card.house(*house)
    card.arc(500, 440, 85, 26, ink=_BLUE)
    card.arc(500, 525, 85, 26, range(0, 181, 15))
    card.line((415, 525), (420, 310), (580, 310), (585, 525))
    card.line((385, 320), (500, 235), (615, 320), ink=_RED)
    card.line((500, 310), (500, 365), (478, 365), (484, 400), (516, 400), (522, 365), (500, 365))
    return _png(card.image)


def ruin() -> bytes:
    """Draw a chapel with a bell and no roof."""
    card = _IndexCard()
    card.line((40, 535), (300, 520), (700, 528), (960, 510))
    card.line((250, 520), (255, 170), (345, 50), (435, 170), (440, 520))
    card.line((440, 300), (520, 305), (545, 360), (610, 330), (650, 410), (720, 385), (770, 450), (775, 525))
    card.arc(345, 255, 42, 75, range(180, 361, 15), _RED)
    card.line((290, 258), (345, 255), (345, 280), (345, 255), (400, 258), ink=_RED)
    card.arc(345, 520, 45, 140, range(180, 361, 15))
    for x in (520, 640):
        card.arc(x, 485, 20, 60, range(180, 361, 20))
    for reach in (150, 200, 250):
        card.arc(345, 200, reach, reach * 0.8, range(-30, 16, 5), _BLUE)
    return _png(card.image)


def oasis() -> bytes:
    """Draw three palms by a pool."""
    card = _IndexCard()
    card.arc(500, 520, 270, 42, ink=_BLUE)
    card.arc(880, 120, 55, 55, ink=_RED)
    for foot, x, y in ((250, 190, 210), (470, 450, 130), (680, 730, 250)):
        card.line((foot, 480), ((foot * 3 + x) / 4, (480 + y) / 2), (x, y))
        for wide, high in ((70, 45), (55, 75), (42, 18)):
            card.arc(x + wide, y, wide, high, range(180, 381, 20), _GREEN)
            card.arc(x - wide, y, wide, high, range(160, 361, 20), _GREEN)
        card.arc(x + 16, y + 36, 9, 12, ink=_RED)
    return _png(card.image)


def portrait(colours: Sequence[str], style: Literal["long", "short", "bun", "hood", "cap"]) -> bytes:
    """Draw a head and shoulders, given the colours of the ground, the skin, the hair and the coat."""
    ground, skin, hair, coat = colours
    image = Image.new("RGB", (800, 800), ground)
    pen = ImageDraw.Draw(image)
    if style == "long":
        pen.rounded_rectangle((195, 130, 605, 720), 200, hair)
    elif style == "bun":
        pen.ellipse((320, 50, 480, 200), hair)
    elif style == "hood":
        pen.ellipse((160, 90, 640, 700), coat)
    pen.ellipse((90, 620, 710, 1100), coat)
    pen.rounded_rectangle((345, 500, 455, 690), 55, skin)
    pen.ellipse((225, 140, 575, 490), hair)
    pen.ellipse((250, 195, 550, 585), skin)
    pen.chord((235, 150, 565, 470), 170, 330, hair)
    if style == "cap":
        pen.rounded_rectangle((215, 120, 585, 260), 50, coat)
        pen.chord((220, 200, 580, 320), 0, 180, _PENCIL)
    for x in (340, 460):
        pen.ellipse((x - 13, 370, x + 13, 400), "#231a18")
        pen.line((x - 28, 345, x + 28, 343), hair, 10)
    pen.line((403, 400, 390, 455, 412, 458), "#6b3f2e", 7, joint="curve")
    pen.arc((345, 450, 455, 515), 40, 140, "#6b2420", 9)
    return _png(image)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.reduce(2).save(file, "PNG", compress_level=1)  # Halving it smooths the edges.
    return file.getvalue()

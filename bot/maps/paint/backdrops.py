"""The scenery behind each kind of picture. It never changes, so each is painted once."""

from collections.abc import Iterator
from functools import lru_cache
from math import sin
from random import Random

from PIL import Image, ImageOps

from bot.maps.geometry import HEIGHT, MIDDLE, WIDTH, Box, Point, heading
from bot.maps.inks import DUSK, DUST, LAMP, MIDNIGHT, MOON, SAND, SHADOW, Backdrop, Ink
from bot.maps.layouts.hometowns import ENDING_RADIUS, radius
from bot.maps.paint.brushes import paint_graphic
from bot.maps.paint.graphics import Glow, Graphic, Plate, Shape, Stroke, disc

# From the ending inwards, one for each halving.
_TERRACES = ("#e79a55", "#edb06a", "#f1c383", "#f4d39d", "#f7e0b6", "#f9e9ca", "#fbf0d9", "#fcf4e3")


@lru_cache(maxsize=6)
def backdrop(kind: Backdrop, height: int) -> Image.Image:
    """The shared image: copy it before painting on it."""
    # Scenery is scattered from a fixed seed, so that the same state gives the same picture.
    scatter = Random(4)
    match kind:
        case "sun":
            image, graphics = _sky("#2c1f3d", "#5c2f45", "#8a4340", height), [*_sun(scatter)]
        case "dunes":
            image, graphics = _sky("#f8eed8", SAND, "#ecd5ab", height), [*_dunes(), *_grit(scatter, height)]
        case "paper":
            image, graphics = _sky("#f6ead0", SAND, "#ecd8b2", height), [*_grit(scatter, height)]
        case "rooftops":
            image, graphics = (
                _sky("#0c1128", "#172044", "#2c3a62", height),
                [*_stars(scatter, 700), *_rooftops(scatter)],
            )
        case "night":
            image, graphics = _sky(MIDNIGHT, "#172044", "#222e55", height), []
    for graphic in graphics:
        paint_graphic(image, graphic)
    return image


def _sky(top: Ink, middle: Ink, bottom: Ink, height: int) -> Image.Image:
    column = Image.linear_gradient("L").resize((1, height), Image.Resampling.BILINEAR)
    return ImageOps.colorize(column, top, bottom, middle).resize((WIDTH, height), Image.Resampling.NEAREST)


def _sun(scatter: Random) -> Iterator[Graphic]:
    yield from _stars(scatter, 330)
    yield Glow(MIDDLE, 620, "#e0703cff")
    yield _ridge(742, 20, 0.4, "#4b2a3f")
    yield _ridge(780, 15, 2.6, DUSK)
    for doublings in (6, 5, 4, 3, 2, 1):
        yield disc(MIDDLE, radius(doublings), "#e8834a1e")
    yield disc(MIDDLE, ENDING_RADIUS + 2, "#fff0cd")
    for halvings, ink in enumerate(_TERRACES):
        yield disc(MIDDLE, radius(-halvings) - (0 if halvings else 2), ink)
    for degrees in range(0, 360, 3):
        way, length = heading(degrees), 7 if degrees % 15 else 14
        yield Stroke(
            (MIDDLE + way * (ENDING_RADIUS - 3), MIDDLE + way * (ENDING_RADIUS - 3 - length)), "#7a3a2290", 1.4
        )
    for _ in range(500):
        grain = MIDDLE + heading(scatter.random() * 360) * (ENDING_RADIUS - 6) * scatter.random() ** 0.3
        yield disc(grain, 0.6 + scatter.random() * 0.6, "#8a4a2238")


def _crest(y: float, swell: float, phase: float) -> tuple[Point, ...]:
    return tuple(
        Point(x, y + swell * (sin(x / 140 + phase) + 0.4 * sin(x / 61 + 2 * phase))) for x in range(-10, WIDTH + 11, 10)
    )


def _ridge(y: float, swell: float, phase: float, ink: Ink) -> Shape:
    return Shape((*_crest(y, swell, phase), Point(WIDTH + 10, HEIGHT), Point(-10, HEIGHT)), ink)


def _dunes() -> Iterator[Graphic]:
    for line in range(19):
        yield Stroke(_crest(110 + line * 33, 14 + line * 0.7, line * 0.33), "#b88a4a24", 1.4)
    yield _ridge(742, 20, 0.4, "#dfb97c40")
    yield _ridge(778, 13, 2.6, "#f8efdb")


def _grit(scatter: Random, height: int) -> Iterator[Graphic]:
    for _ in range(420):
        yield disc(
            Point(scatter.random() * WIDTH, scatter.random() * height), 0.6 + scatter.random() * 0.6, DUST + "28"
        )


def _stars(scatter: Random, down_to: int) -> Iterator[Graphic]:
    for _ in range(down_to // 5):
        place = Point(scatter.random() * WIDTH, 70 + scatter.random() * (down_to - 70))
        yield disc(place, 0.7 + scatter.random() ** 3, MOON + ("38" if scatter.random() < 0.7 else "78"))


def _rooftops(scatter: Random) -> Iterator[Graphic]:
    for ground, ink in ((772, "#1a2346"), (800, SHADOW)):
        x = -20.0
        while x < WIDTH:
            width, eaves = 48 + scatter.random() * 44, ground - 12 - scatter.random() * 26
            ridge = Point(x + width / 2, eaves - width * 0.3 * (scatter.random() < 0.75))
            yield Shape(
                (Point(x, HEIGHT), Point(x, eaves), ridge, Point(x + width, eaves), Point(x + width, HEIGHT)), ink
            )
            yield Plate(Box(x + width * 0.68, eaves - 24, x + width * 0.68 + 8, eaves + 2), ink, 1)
            if ink == SHADOW and scatter.random() < 0.45:
                yield Plate(Box.around(Point(x + width / 2, eaves + 8), 7, 10), LAMP + "60", 1)
            x += width - 2

"""Painting a whole canvas."""

from collections.abc import Mapping

from PIL import Image

from bot.maps.canvas import Canvas
from bot.maps.paint.backdrops import backdrop
from bot.maps.paint.brushes import paint_graphic
from rules.common.pictures import NO_IMAGES


def paint(canvas: Canvas, images: Mapping[str, bytes] = NO_IMAGES) -> Image.Image:
    """Paint every graphic over the canvas's backdrop. The result is opaque, so it looks the same on any theme."""
    image = backdrop(canvas.mood.backdrop, canvas.height).copy()
    for graphic in canvas.graphics:
        paint_graphic(image, graphic, images)
    return image

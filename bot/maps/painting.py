"""Painting a whole sheet."""

from collections.abc import Mapping

from PIL import Image

from bot.maps.backdrops import backdrop
from bot.maps.brushes import paint_mark
from bot.maps.sheet import Sheet
from rules.common.pictures import NO_IMAGES


def paint(sheet: Sheet, images: Mapping[str, bytes] = NO_IMAGES) -> Image.Image:
    """Paint every mark over the sheet's backdrop. The result is opaque, so it looks the same on any theme."""
    image = backdrop(sheet.mood.backdrop, sheet.height).copy()
    for mark in sheet.marks:
        paint_mark(image, mark, images)
    return image

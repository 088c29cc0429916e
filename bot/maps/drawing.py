"""Drawing a diagram. These calls block, so make them in a thread; any number of threads may call at once."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from typing import Literal

from bot.maps.arranging import arrange
from bot.maps.diagrams import Diagram
from bot.maps.fonts import font_support
from bot.maps.painting import paint
from bot.maps.picture import Picture
from bot.maps.timelapse import animate
from rules.common.pictures import NO_IMAGES

__all__ = ["animate", "draw", "font_support"]


def draw(
    diagram: Diagram, images: Mapping[str, bytes] = NO_IMAGES, extension: Literal["png", "webp"] = "png"
) -> Picture:
    """Draw a diagram. `images` has the JPEG of each uploaded picture in it, by id. A WebP is lossy, and far smaller."""
    sheet = arrange(diagram)
    file = BytesIO()
    if extension == "webp":
        paint(sheet, images).save(file, "WEBP", quality=75, method=0)
    else:
        # Run-length coding suits flat colour, and is the cheapest way that zlib has.
        paint(sheet, images).save(file, "PNG", compress_type=zlib.Z_RLE)
    markers = sheet.names.explain(text.lettering.text for text in sheet.texts)
    return Picture(file.getvalue(), extension, markers, sheet.left_out)

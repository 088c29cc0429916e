"""Drawing a diagram. These calls block, so make them in a thread; any number of threads may call at once."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from typing import Literal

from bot.maps.arranging import arrange
from bot.maps.diagrams import Diagram
from bot.maps.paint.fonts import font_support
from bot.maps.paint.painting import paint
from bot.maps.rendering import Rendering
from bot.maps.timelapse import animate
from rules.common.pictures import NO_IMAGES

__all__ = ["animate", "draw", "font_support"]


def draw(
    diagram: Diagram, images: Mapping[str, bytes] = NO_IMAGES, extension: Literal["png", "webp"] = "png"
) -> Rendering:
    """Draw a diagram. `images` has the JPEG of each uploaded picture in it, by id. A WebP is lossy, and far smaller."""
    canvas = arrange(diagram)
    file = BytesIO()
    if extension == "webp":
        paint(canvas, images).save(file, "WEBP", quality=75, method=0)
    else:
        # Run-length coding suits flat colour, and is the cheapest way that zlib has.
        paint(canvas, images).save(file, "PNG", compress_type=zlib.Z_RLE)
    markers = canvas.names.explain(text.lettering.text for text in canvas.texts)
    return Rendering(file.getvalue(), extension, markers, canvas.left_out)

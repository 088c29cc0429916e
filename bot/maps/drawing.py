"""Drawing a diagram. These calls block, so make them in a thread; any number of threads may call at once."""

import zlib
from collections.abc import Mapping
from io import BytesIO

from bot.maps.arranging import arrange
from bot.maps.diagrams import Diagram
from bot.maps.fonts import font_support
from bot.maps.painting import paint
from bot.maps.picture import Picture
from bot.maps.timelapse import animate
from rules.common.pictures import NO_IMAGES

__all__ = ["animate", "draw", "font_support"]


def draw(diagram: Diagram, images: Mapping[str, bytes] = NO_IMAGES) -> Picture:
    """Draw a diagram as a PNG. `images` has the JPEG of each uploaded picture in it, by id."""
    sheet = arrange(diagram)
    file = BytesIO()
    # Run-length coding suits flat colour, and is the cheapest way that zlib has.
    paint(sheet, images).save(file, "PNG", compress_type=zlib.Z_RLE)
    return Picture(
        file.getvalue(), "png", sheet.names.explain(text.lettering.text for text in sheet.texts), sheet.left_out
    )

"""Fitting an uploaded picture to its place on a map."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageFilter, ImageOps

_OVERSIZE = 2
_FACE = (0.5, 0)
"""Where to centre a crop. A tall picture keeps its top, where a standing figure's face is."""


@lru_cache(maxsize=48)
def tile(jpeg: bytes, width: int, height: int, tilt: float) -> Image.Image:
    """Crop a picture to a size and turn it clockwise, on a canvas that grows to hold it."""
    size = width * _OVERSIZE, height * _OVERSIZE
    with Image.open(BytesIO(jpeg), formats=["JPEG"]) as source:
        source.draft(None, size)
        image = ImageOps.fit(source, size, Image.Resampling.BICUBIC, centering=_FACE)
    if tilt:
        image = image.rotate(-tilt, Image.Resampling.BILINEAR, expand=True, fillcolor="white")
    # Shrinking this far would otherwise fade a pencil line to nothing.
    return image.reduce(_OVERSIZE).filter(ImageFilter.UnsharpMask(1.2, 70, 2))

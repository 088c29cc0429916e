"""The pictures: a scene goes in, and a PNG or a GIF comes out.

Importing this package does not load Pillow. `draw`, `animate` and `font_support` are in `bot.maps.drawing`, which
does, so import that when the first picture is wanted.

A layout (`layouts/`) turns a scene into a `Sheet` of marks, and `painting` turns marks into pixels. Points are
complex numbers, in pixels, with y downwards. Every picture is 800 pixels wide and no lettering is under 22, so that it
reads at half size. Colour never carries a fact alone.
"""

from bot.maps.picture import FontSupport, LeftOut, Picture, PictureTooLarge
from bot.maps.scenes import (
    ChartScene,
    Distance,
    Frame,
    HauntedPC,
    HauntedScene,
    Hometown,
    MapScene,
    Pair,
    Panel,
    Person,
    RelationshipScene,
    Scene,
    Series,
    Timelapse,
    WastesScene,
)

__all__ = [
    "ChartScene",
    "Distance",
    "FontSupport",
    "Frame",
    "HauntedPC",
    "HauntedScene",
    "Hometown",
    "LeftOut",
    "MapScene",
    "Pair",
    "Panel",
    "Person",
    "Picture",
    "PictureTooLarge",
    "RelationshipScene",
    "Scene",
    "Series",
    "Timelapse",
    "WastesScene",
]

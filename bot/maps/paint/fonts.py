"""The typefaces: FiraGO, which is installed with the bot, and the system's fonts for what it lacks."""

import threading
from functools import cache
from io import BytesIO
from pathlib import PurePath
from typing import Literal

import pymupdf_fonts  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont, TTLibError  # type: ignore[import-untyped]
from PIL import ImageFont, features

from bot.maps.rendering import FontSupport

Typeface = Literal["regular", "bold", "italic", "cjk", "hangul", "emoji"]

EMOJI_SIZE = 109
"""The size at which emoji are drawn, to be scaled down. Noto Color Emoji holds bitmaps of no other."""

IN_USE = threading.RLock()
"""Held while measuring or drawing with a font, since a FreeType face serves one thread at a time."""

_BUNDLED = {"regular": "figo", "bold": "figbo", "italic": "figit"}
_NOTO_CJK = ("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "NotoSansCJKjp-Regular.otf")
# Noto's, then macOS's, then Windows'. Those two keep Korean in a font of its own.
_SYSTEM = {
    "cjk": (*_NOTO_CJK, "Hiragino Sans GB.ttc", "STHeiti Medium.ttc", "msyhbd.ttc", "msyh.ttc"),
    "hangul": ("AppleSDGothicNeo.ttc", "malgunbd.ttf", "malgun.ttf"),
    "emoji": ("NotoColorEmoji.ttf", "Apple Color Emoji.ttc", "seguiemj.ttf"),
}
_BITMAP_SIZES = {"Apple Color Emoji.ttc": 160}  # It does not open at EMOJI_SIZE.


def font_support() -> FontSupport:
    """Find out which scripts can be drawn here."""
    cjk = covers("cjk", "町") and (covers("cjk", "한") or covers("hangul", "한"))
    return FontSupport(shaping=can_shape(), cjk=cjk, emoji=covers("emoji", "🌵"))


@cache
def can_shape() -> bool:
    """Whether letters can be joined, reordered and stacked."""
    return bool(features.check("raqm"))


def covers(face: Typeface, characters: str) -> bool:
    """Whether the face is installed and has every one of these characters."""
    with IN_USE:
        known = _code_points(face)
    return all(ord(character) in known for character in characters)


@cache
def font(face: Typeface, size: int) -> ImageFont.FreeTypeFont:
    """Open a face that `covers` has vouched for."""
    engine = ImageFont.Layout.RAQM if can_shape() else ImageFont.Layout.BASIC
    source = _source(face)
    if source is None:
        raise LookupError(f"No {face} font is installed.")
    return ImageFont.truetype(source, _size_for(str(source)) if face == "emoji" else size, layout_engine=engine)


def _size_for(path: str) -> int:
    return _BITMAP_SIZES.get(PurePath(path).name, EMOJI_SIZE)


def _source(face: Typeface) -> BytesIO | str | None:
    return BytesIO(_bundled(face)) if face in _BUNDLED else _installed(face)


@cache
def _bundled(face: Typeface) -> bytes:
    return bytes(pymupdf_fonts.myfont(_BUNDLED[face]))


@cache
def _installed(face: Typeface) -> str | None:
    for filename in _SYSTEM[face]:
        try:
            # Given a bare file name, Pillow searches the system's font folders.
            found = ImageFont.truetype(filename, _size_for(filename))
            # The vector edition of the emoji font opens, but draws nothing.
            if face != "emoji" or found.getmask("🌵", mode="RGBA").getbbox():
                return str(found.path)
        except OSError:
            continue
    return None


@cache
def _code_points(face: Typeface) -> frozenset[int]:
    source = _source(face)
    if source is None:
        return frozenset()
    try:
        with TTFont(source, fontNumber=0, lazy=True) as opened:
            # Glyph names are not needed, and reading a CJK font's real ones is most of the cost of opening it.
            opened.setGlyphOrder([str(glyph) for glyph in range(opened["maxp"].numGlyphs)])
            return frozenset(opened.getBestCmap())
    except (OSError, TTLibError):
        return frozenset()

"""Tiny fonts with the names and formats of those that come with macOS and Windows, on a system that has no others."""

import sys
from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from bot.maps.paint import brushes, fonts, lettering

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux's font folders can be moved")

GREEN = (0, 255, 0, 255)


def square_for(characters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = dict.fromkeys((".notdef", "square", "layer"), pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, characters), "square"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (800, 0)))
    font.setupHorizontalHeader(ascent=800, descent=0)
    font.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    font.setupPost()
    return font


def bitmap_emoji():
    font, png = square_for("🌵"), BytesIO()
    Image.new("RGBA", (160, 160), GREEN).save(png, "PNG")
    strike = Strike(ppem=160)
    strike.glyphs["square"] = Glyph(glyphName="square", graphicType="png ", imageData=png.getvalue())
    font.font["sbix"] = newTable("sbix")
    font.font["sbix"].strikes[160] = strike
    return font


def layered_emoji():
    font = square_for("🌵")
    font.setupCOLR({"square": [("layer", 0)]})
    font.setupCPAL([[(0, 1, 0, 1)]])
    return font


def forget():
    for module in (fonts, lettering, brushes):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "fonts").mkdir()
    forget()
    yield tmp_path / "fonts"
    forget()


@pytest.mark.parametrize(("name", "make"), [("Apple Color Emoji.ttc", bitmap_emoji), ("seguiemj.ttf", layered_emoji)])
def test_the_systems_emoji_are_drawn_in_colour(folder, name, make):
    make().save(folder / name)
    assert fonts.font_support().emoji
    tile = brushes._emoji("🌵", 30, 30)
    assert tile.getpixel((tile.width // 2, tile.height // 2)) == GREEN


@pytest.mark.parametrize(
    ("chinese", "korean"), [("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"), ("msyh.ttc", "malgun.ttf")]
)
def test_a_name_is_set_across_the_systems_chinese_and_korean_fonts(folder, chinese, korean):
    square_for("町").save(folder / chinese)
    assert not fonts.font_support().cjk
    square_for("한").save(folder / korean)
    forget()
    assert fonts.font_support().cjk
    runs = lettering.letter("町한", lettering.NAME).runs
    assert [(run.text, run.face) for run in runs] == [("町", "cjk"), ("한", "hangul")]

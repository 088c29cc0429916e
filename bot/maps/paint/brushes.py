"""Painting one graphic.

Pillow draws no smooth edges, so each shape is drawn oversize on a stencil just large enough for it, and shrunk.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageColor, ImageDraw

from bot.maps.geometry import Box, Point, bounds, clamp, towards
from bot.maps.inks import Ink
from bot.maps.paint import fonts
from bot.maps.paint.graphics import Glow, Graphic, Photo, Plate, Shape, Stroke, Text
from bot.maps.paint.lettering import Lettering, Stretch
from bot.maps.paint.photos import tile
from rules.common.pictures import NO_IMAGES

OVERHANG = 5
"""How far an accent or an italic may reach outside its box. Anything beyond is cut off."""

_STRIP = 96
_Piece = tuple[Point, Point]


def paint_graphic(image: Image.Image, graphic: Graphic, images: Mapping[str, bytes] = NO_IMAGES) -> None:
    """Paint a graphic over what is already there. A photo whose JPEG is not among `images` is left blank."""
    match graphic:
        case Photo():
            if jpeg := images.get(graphic.image):
                _paint_photo(image, graphic, jpeg)
        case Stroke():
            _paint_stroke(image, graphic)
        case Shape():
            stencil = _Stencil(bounds(graphic.points).grown(1), graphic.ink)
            stencil.polygon(graphic.points)
            stencil.print_on(image)
        case Plate(box=box):
            stencil = _Stencil(box.grown(1), graphic.ink)
            stencil.plate(box, graphic.rounding)
            stencil.print_on(image)
        case Glow(centre=centre, radius=radius):
            colour, opacity = _split(graphic.ink)
            image.paste(colour, (round(centre.real) - radius, round(centre.imag) - radius), _glow(radius, opacity))
        case Text(turned=True):
            _paint_turned(image, graphic)
        case Text():
            _paint_text(image, graphic)


class _Stencil:
    def __init__(self, area: Box, ink: Ink) -> None:
        self._corner = floor(area.left), floor(area.top)
        width, height = max(ceil(area.right) - self._corner[0], 1), max(ceil(area.bottom) - self._corner[1], 1)
        self._scale = 4 if width * height < 5000 else 3
        self._mask = Image.new("L", (width * self._scale, height * self._scale))
        self._pen = ImageDraw.Draw(self._mask)
        self._colour, self._opacity = _split(ink)

    def polygon(self, points: Sequence[Point]) -> None:
        self._pen.polygon([self._at(point) for point in points], self._opacity)

    def dot(self, centre: Point, radius: float) -> None:
        self._pen.circle(self._at(centre), radius * self._scale, self._opacity)

    def plate(self, box: Box, rounding: float) -> None:
        (left, top), (right, bottom) = self._at(Point(box.left, box.top)), self._at(Point(box.right, box.bottom))
        self._pen.rounded_rectangle((left, top, right - 1, bottom - 1), rounding * self._scale, self._opacity)

    def print_on(self, image: Image.Image) -> None:
        image.paste(self._colour, self._corner, self._mask.reduce(self._scale))

    def show_through(self, picture: Image.Image, centre: Point, image: Image.Image) -> None:
        mask = self._mask.reduce(self._scale)
        left = round(self._corner[0] - centre.real + picture.width / 2)
        top = round(self._corner[1] - centre.imag + picture.height / 2)
        image.paste(picture.crop((left, top, left + mask.width, top + mask.height)), self._corner, mask)

    def _at(self, point: Point) -> tuple[int, int]:
        return round((point.real - self._corner[0]) * self._scale), round((point.imag - self._corner[1]) * self._scale)


def _paint_photo(image: Image.Image, photo: Photo, jpeg: bytes) -> None:
    stencil, box = _Stencil(bounds(photo.points).grown(1), "#ffffff"), photo.box.grown(2)
    stencil.polygon(photo.points)
    stencil.show_through(tile(jpeg, round(box.width), round(box.height), photo.tilt), box.centre, image)


def _paint_stroke(image: Image.Image, stroke: Stroke) -> None:
    half = stroke.width / 2 - 0.15  # Pillow includes both edges of what it fills.
    pieces = list(_dashes(stroke.points, *stroke.dash) if stroke.dash else pairwise(stroke.points))
    for area, within in _strips(pieces, half + 1):
        stencil = _Stencil(area, stroke.ink)
        for start, end in within:
            stencil.dot(start, half)
            if abs(end - start) > 0.5:
                side = towards(start, end) * half * 1j
                stencil.polygon((start + side, end + side, end - side, start - side))
                stencil.dot(end, half)
        stencil.print_on(image)


def _strips(pieces: Sequence[_Piece], margin: float) -> Iterator[tuple[Box, list[_Piece]]]:
    """Cut a line's area into level strips, since one stencil for a long diagonal would be nearly all waste."""
    found: dict[int, list[_Piece]] = defaultdict(list)
    for start, end in pieces:
        high, low = sorted((start.imag, end.imag))
        for row in range(floor((high - margin) / _STRIP), floor((low + margin) / _STRIP) + 1):
            found[row].append((start, end))
    for row, within in found.items():
        top, bottom = row * _STRIP, (row + 1) * _STRIP
        used = bounds([end for piece in within for end in _between(piece, top - margin, bottom + margin)]).grown(margin)
        yield used._replace(top=max(used.top, top), bottom=min(used.bottom, bottom)), within


def _between(piece: _Piece, top: float, bottom: float) -> Sequence[Point]:
    start, end = piece
    rise = (end - start).imag
    return [start + (end - start) * clamp((y - start.imag) / rise, 0, 1) for y in (top, bottom)] if rise else piece


def _dashes(points: Sequence[Point], drawn: float, skipped: float) -> Iterator[_Piece]:
    along = 0.0
    for start, end in pairwise(points):
        length, way = abs(end - start), towards(start, end)
        while along < length:
            yield start + way * max(along, 0), start + way * min(along + drawn, length)
            if along + drawn > length:
                break
            along += drawn + skipped
        along -= length


def _paint_text(image: Image.Image, text: Text) -> None:
    x = text.box.left
    for run in text.lettering.runs:
        if run.face == "emoji":
            emoji = _emoji(run.text, floor(run.width), text.lettering.height)
            image.paste(emoji, (round(x), round(text.box.centre.imag - emoji.height / 2)), emoji)
        else:
            mask = letters(run, text.lettering)
            image.paste(_split(text.ink)[0], (round(x) - OVERHANG, round(text.box.top) - OVERHANG), mask)
        x += run.width


def _paint_turned(image: Image.Image, text: Text) -> None:
    left, top, right, bottom = map(round, text.box.grown(OVERHANG))
    patch = image.crop((left, top, right, bottom)).transpose(Image.Transpose.ROTATE_270)
    _paint_text(patch, Text(Box(0, 0, *patch.size).grown(-OVERHANG), text.lettering, text.ink))
    image.paste(patch.transpose(Image.Transpose.ROTATE_90), (left, top))


@lru_cache(maxsize=256)
def letters(run: Stretch, line: Lettering) -> Image.Image:
    """The shapes of a run, as a mask with an overhang all round."""
    mask = Image.new("L", (ceil(run.width) + 2 * OVERHANG, line.height + 2 * OVERHANG))
    baseline = OVERHANG + line.above
    with fonts.IN_USE:
        font, direction = fonts.font(run.face, line.style.size), "rtl" if line.right_to_left else None
        ImageDraw.Draw(mask).text((OVERHANG, baseline), run.text, 255, font, "ls", direction=direction)
    return mask


@lru_cache(maxsize=64)
def _emoji(text: str, width: int, height: int) -> Image.Image:
    with fonts.IN_USE:
        font = fonts.font("emoji", fonts.EMOJI_SIZE)
        text = text if fonts.can_shape() else text[0]
        _, _, right, bottom = font.getbbox(text)
        glyph = Image.new("RGBA", (max(ceil(right), 1), max(ceil(bottom), 1)))
        ImageDraw.Draw(glyph).text((0, 0), text, font=font, embedded_color=True)
    glyph.thumbnail((width, height), Image.Resampling.LANCZOS)
    return glyph


@lru_cache(maxsize=8)
def _glow(radius: int, opacity: int) -> Image.Image:
    # Pillow's gradient reaches 181 at the middle of each edge.
    fade = [round(opacity * max(1 - level / 181, 0) ** 2.4) for level in range(256)]
    return Image.radial_gradient("L").resize((2 * radius, 2 * radius), Image.Resampling.BILINEAR).point(fade)


@lru_cache(maxsize=128)
def _split(ink: Ink) -> tuple[tuple[int, ...], int]:
    red, green, blue, *opacity = ImageColor.getrgb(ink)
    return (red, green, blue), opacity[0] if opacity else 255

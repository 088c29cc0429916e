"""The time-lapse: a campaign's maps, moment by moment, as a GIF."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import TypeVar

from PIL import Image

from bot.maps.arranging import arrange, arrange_run, names_in
from bot.maps.canvas import MARGIN, Canvas
from bot.maps.diagrams import Frame, HauntedMap
from bot.maps.geometry import HEIGHT, WIDTH, Point
from bot.maps.inks import LAMP, MOON, SHADOW, SUN
from bot.maps.labels import Label, inked
from bot.maps.names import Names
from bot.maps.paint.brushes import paint_graphic
from bot.maps.paint.graphics import Graphic, Stroke, Text, disc
from bot.maps.paint.lettering import NAME
from bot.maps.paint.painting import paint
from bot.maps.rendering import LeftOut, PictureTooLarge, Rendering
from rules.common.pictures import NO_IMAGES

MOST_FRAMES = 20
_MOST_GRAPHICS = 4000  # Painting time follows the number of graphics, so a crowded campaign gets fewer frames.
_CAPTION_HEIGHT = 76
_FIRST_MS, _STEP_MS, _LAST_MS = 1400, 550, 3500

_T = TypeVar("_T")


def animate(frames: Sequence[Frame], max_bytes: int, images: Mapping[str, bytes] = NO_IMAGES) -> Rendering:
    """Draw evenly chosen frames, from the first to the last, as a looping GIF of at most `max_bytes`.

    No more than `MOST_FRAMES` are read, so `frames` may build each one when it is asked for. The result's
    `left_out` is that of the last frame.

    Raises:
        PictureTooLarge: The first and last frames alone, at half size, are over `max_bytes`.
        ValueError: There are no frames, or they do not all hold the same kinds of map.
    """
    if not frames:
        raise ValueError("A time-lapse needs at least one frame.")
    last = frames[len(frames) - 1]
    marks_a_frame = sum(len(arrange(diagram).graphics) for diagram in last.maps)
    moments = _evenly(range(len(frames)), max(min(MOST_FRAMES, _MOST_GRAPHICS // marks_a_frame), 2))
    chosen = [frames[moment] for moment in moments[:-1]] + [last]
    if len({tuple(map(type, frame.maps)) for frame in chosen}) > 1:
        raise ValueError("Every frame of a time-lapse must hold the same kinds of map, in the same order.")

    names = names_in(diagram for frame in chosen for diagram in frame.maps)
    runs = [arrange_run(diagrams, names) for diagrams in zip(*(frame.maps for frame in chosen), strict=True)]
    stacks = list(zip(*runs, strict=True))
    captions = [
        _caption(frame, names, (moment + 1) / len(frames)) for frame, moment in zip(chosen, moments, strict=True)
    ]
    ground = SHADOW if isinstance(last.maps[0], HauntedMap) else "#21172e"
    data, kept = _fit(_paint_frames(stacks, captions, ground, images), max_bytes)

    graphics = (
        graphic
        for index in kept
        for layer in (captions[index], *(s.labels for s in stacks[index]))
        for graphic in layer
    )
    markers = names.explain(graphic.lettering.text for graphic in graphics if isinstance(graphic, Text))
    left_out = LeftOut(
        hometowns=tuple(name for canvas in stacks[-1] for name in canvas.left_out.hometowns),
        people=tuple(name for canvas in stacks[-1] for name in canvas.left_out.people),
        pairs=sum(canvas.left_out.pairs for canvas in stacks[-1]),
    )
    return Rendering(data, "gif", markers, left_out, len(kept))


def _evenly(items: Sequence[_T], most: int) -> list[_T]:
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def _caption(frame: Frame, names: Names, progress: float) -> list[Graphic]:
    start, end = Point(MARGIN, 60), Point(WIDTH - MARGIN, 60)
    now = start + (end - start) * progress
    graphics: list[Graphic] = [Stroke((start, end), MOON + "38", 4), Stroke((start, now), LAMP, 4), disc(now, 7, LAMP)]
    if frame.caption.strip():
        label = Label((inked(names.fit(frame.caption, NAME, WIDTH - 2 * MARGIN), SUN.title),))
        graphics += label.graphics(Point(MARGIN + label.width / 2, 29))
    return graphics


def _paint_frames(
    stacks: Sequence[Sequence[Canvas]], captions: Sequence[list[Graphic]], ground: str, images: Mapping[str, bytes]
) -> list[Image.Image]:
    def paint_frame(index: int) -> Image.Image:
        image = Image.new("RGB", (WIDTH, _CAPTION_HEIGHT + HEIGHT * len(stacks[index])), ground)
        for graphic in captions[index]:
            paint_graphic(image, graphic)
        for row, canvas in enumerate(stacks[index]):
            image.paste(paint(canvas, images), (0, _CAPTION_HEIGHT + HEIGHT * row))
        return image

    # One palette for all, so that the scenery does not shimmer and is stored only once.
    samples = {index: paint_frame(index) for index in _evenly(range(len(stacks)), 3)}
    width, height = WIDTH // 4, samples[0].height // 4
    swatch = Image.new("RGB", (width * len(samples), height))
    for column, sample in enumerate(samples.values()):
        swatch.paste(sample.resize((width, height), Image.Resampling.NEAREST), (width * column, 0))
    palette = _palette(swatch)
    return [
        (samples.pop(index, None) or paint_frame(index)).quantize(palette=palette, dither=Image.Dither.NONE)
        for index in range(len(stacks))
    ]


def _palette(swatch: Image.Image) -> Image.Image:
    """Choose most colours by area, which keeps the sky smooth, and the rest by variety, which keeps thin lines true."""
    by_area = swatch.quantize(160, Image.Quantize.MEDIANCUT).getpalette() or []
    by_variety = swatch.quantize(95, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(by_area + by_variety)
    return palette


def _fit(images: Sequence[Image.Image], max_bytes: int) -> tuple[bytes, list[int]]:
    """Encode as many frames as fit, and say which. Half size is the last resort."""
    count = len(images)
    while True:
        kept = _evenly(range(len(images)), count)
        data = _encode([images[index] for index in kept])
        if len(data) <= max_bytes:
            return data, kept
        if count <= 2:
            break
        count = max(min(count * max_bytes // len(data), count * 2 // 3), 2)
    halved = [images[index].convert("RGB").reduce(2) for index in kept]
    data = _encode([image.quantize(palette=images[0], dither=Image.Dither.NONE) for image in halved])
    if len(data) > max_bytes:
        raise PictureTooLarge(f"The smallest time-lapse takes {len(data):,} bytes, and {max_bytes:,} are allowed.")
    return data, kept


def _encode(images: Sequence[Image.Image]) -> bytes:
    durations = [_FIRST_MS, *[_STEP_MS] * (len(images) - 2), _LAST_MS][-len(images) :]
    file = BytesIO()
    images[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=durations if len(images) > 1 else _LAST_MS,
        loop=0,
        optimize=False,
    )
    return file.getvalue()

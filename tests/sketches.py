"""Pictures made by code: index cards as a phone photographs them, and portraits."""

from functools import cache
from io import BytesIO
from random import Random
from typing import Any

from PIL import Image, ImageDraw, ImageFilter

from bot.maps.uploads import shrink

_PENS = ("#2b2a33", "#23408e", "#8c2b1d", "#2c5a36")
_COLOURS = ("#5b8a9a", "#b5653f", "#6c7f4a", "#8a5f94", "#c9a040", "#44507e")


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def index_card(seed: int, size: tuple[int, int] = (1000, 600)) -> Image.Image:
    """A few houses and a tower under the sun, in pen on a ruled card."""
    rng, card = Random(seed), Image.new("RGB", (1000, 600), "#f4f0e4")
    pen, ink = ImageDraw.Draw(card), _PENS[seed % len(_PENS)]
    for y in range(90, 600, 50):
        pen.line((0, y, 1000, y), "#e0a0a0" if y == 90 else "#c3d3e2", 3)

    def stroke(*points):
        pen.line([(x + rng.uniform(-6, 6), y + rng.uniform(-6, 6)) for x, y in points], ink, 9, "curve")

    stroke(*((x, 500) for x in range(30, 1000, 90)))
    tower = rng.randrange(4)
    for nth, x in enumerate(range(90, 850, 210)):
        width, top = (100, 200) if nth == tower else (rng.randint(130, 170), rng.randint(330, 400))
        pen.polygon([(x - 18, top), (x + width / 2, top - 85), (x + width + 18, top)], rng.choice(_COLOURS))
        stroke((x, 500), (x, top), (x - 18, top), (x + width / 2, top - 85), (x + width + 18, top), (x, top))
        stroke((x + width, top), (x + width, 500))
        stroke((x + 35, 500), (x + 35, 435), (x + 70, 435), (x + 70, 500))
    pen.circle((840 if tower < 2 else 170, 150), 55, "#f0c04a", ink, 8)
    return card.resize(size).filter(ImageFilter.GaussianBlur(1))


def portrait(seed):
    """A head and shoulders."""
    rng, image = Random(seed), Image.new("RGB", (480, 600), _COLOURS[seed % len(_COLOURS)])
    pen, skin = ImageDraw.Draw(image), ("#f0c9a4", "#a9714b", "#6e4630", "#dba67c")[seed % 4]
    hair = rng.choice(("#221a18", "#7a3b1c", "#d8d2c8"))
    pen.ellipse((115, 95, 365, rng.choice((330, 470))), hair)
    pen.ellipse((50, 440, 430, 800), _COLOURS[(seed + 3) % len(_COLOURS)], "#221a18", 6)
    pen.ellipse((140, 150, 340, 430), skin)
    pen.chord((130, 110, 350, 320), 180, 360, hair)
    for x in (200, 280):
        pen.circle((x, 280), 12, "#221a18")
    pen.arc((200, 320, 280, 370), 20, 160, "#5a2018", 7)
    return image


@cache
def stored_images():
    """A few pictures as the bot keeps them: the JPEG of each `Image`."""
    return dict(shrink(saved(each, "PNG")) for each in (index_card(0), portrait(0), portrait(1)))


def jpegs():
    """The same, by id."""
    return {image.id: jpeg for image, jpeg in stored_images().items()}

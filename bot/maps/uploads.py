"""Turning an uploaded file into the small JPEG that is kept. These calls block, and importing this loads Pillow."""

import hashlib
import os
import struct
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from typing import IO

from PIL import Image, ImageStat

from bot.maps import decoding
from rules.common import pictures
from rules.common.pictures import MAX_KEPT, MAX_SIDE, require_small_enough
from rules.messages import _
from rules.refusal import Refusal, require

DECODING_SECONDS = 20

_PAPER, _SLATE = "#fffdf7", "#2b2633"
_SPRITE = 160
"""The longest side of a picture that is taken for pixel art, if it has few colours."""
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8")
_BAD_DATA = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error)
"""What Pillow's readers raise for a broken file."""
_CAUSES = {
    "damaged": _("That picture is damaged or cut short. Save or send it again."),
    "long": _("That picture is too long: a side has over {most} pixels. Crop it.", most=decoding.MAX_LENGTH),
    "large": _("That picture has too many pixels for a file of its kind. Send a smaller copy, or save it as a JPEG."),
    "progressive": _(
        "That is a progressive JPEG with too many pixels. Send a smaller copy, or save it as a plain JPEG."
    ),
    "slow": _("That picture takes too long to read. Send a smaller copy, or a screenshot of it."),
}


def shrink(upload: bytes | IO[bytes]) -> tuple[pictures.Image, bytes]:
    """Return an upright, opaque sRGB copy with no metadata, or refuse the file by its cause."""
    small = _enlarged(_flattened(Image.open(BytesIO(_decoded(upload)), formats=["PNG"]).convert("RGBA")))
    quality = 85
    while len(jpeg := _encoded(small, quality)) > MAX_KEPT:
        if quality > 55:
            quality -= 15
        else:
            small.thumbnail((max(small.size) * 4 // 5,) * 2)
    return _named(jpeg, small), jpeg


def identify(jpeg: bytes) -> pictures.Image:
    """Return what a record calls a stored image, or refuse bytes that `shrink` would not have made."""
    with suppress(Image.DecompressionBombError, *_BAD_DATA), Image.open(BytesIO(jpeg), formats=["JPEG"]) as image:
        bare = all(str(key).startswith("jfif") for key in image.info)
        if len(jpeg) <= MAX_KEPT and max(image.size) <= MAX_SIDE and image.mode == "RGB" and bare:
            image.load()
            return _named(jpeg, image)
    raise Refusal(_("it is damaged, or is not a picture as the bot keeps them."))


def _named(jpeg: bytes, image: Image.Image) -> pictures.Image:
    return pictures.Image(id=hashlib.sha256(jpeg).hexdigest()[:32], width=image.width, height=image.height)


def _decoded(upload: bytes | IO[bytes]) -> bytes:
    """Return a small PNG. A file on disk is read by the decoder alone."""
    if isinstance(upload, bytes):
        size, head, stdin, content = len(upload), upload[:40], None, upload
    else:
        size, stdin, content = upload.seek(0, os.SEEK_END), upload, None
        upload.seek(0)
        head = upload.read(40)
        os.lseek(upload.fileno(), 0, os.SEEK_SET)  # A buffered seek would leave the descriptor where it was.
    require_small_enough(size)
    _require_known_format(head)
    line = [sys.executable, "-P", decoding.__file__, str(MAX_SIDE)]
    env = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    try:
        done = subprocess.run(line, stdin=stdin, input=content, capture_output=True, timeout=DECODING_SECONDS, env=env)
    except subprocess.TimeoutExpired:
        raise Refusal(_CAUSES["slow"]) from None
    if done.returncode == 1:
        raise RuntimeError("The decoder could not be run.")
    if done.returncode:  # A file that crashes it is as good as damaged.
        raise Refusal(_CAUSES[done.stdout.decode() if done.returncode == decoding.REFUSED else "damaged"])
    return done.stdout


def _require_known_format(head: bytes) -> None:
    require(head, _("That file is empty. Attach the picture again."))
    brands = head[8:] if head[4:8] == b"ftyp" else b""
    heic = any(brand in brands for brand in _HEIC_BRANDS)
    require(not heic, _("That is a HEIC photo, which I cannot read. Save it as a JPEG, or send a screenshot of it."))
    known = head.startswith(_SIGNATURES) or head[8:12] == b"WEBP" or b"avif" in brands or b"avis" in brands
    require(known, _("That file is not a picture that I can read. Send a JPEG, PNG, WebP, AVIF or GIF."))


def _enlarged(image: Image.Image) -> Image.Image:
    """Make each pixel of a sprite a square. Where they fit, the squares match JPEG's blocks, and so do not blend."""
    if max(image.size) > _SPRITE or not image.getcolors():
        return image
    scale = next(each for each in (16, 8, 4) if max(image.size) * each <= MAX_SIDE)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def _flattened(image: Image.Image) -> Image.Image:
    """Put a transparent picture on paper or, if it is drawn in white, on slate."""
    alpha = image.getchannel("A")
    is_white = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 225
    ground = Image.new("RGB", image.size, _SLATE if is_white else _PAPER)
    ground.paste(image, mask=alpha)
    return ground


def _encoded(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    # Flat colours would bleed at the usual half resolution. Pillow's optimiser has no room for noise at the full one.
    options = {"subsampling": "4:4:4"} if image.getcolors() else {"optimize": True}
    image.save(file, "JPEG", quality=quality, **options)
    return file.getvalue()

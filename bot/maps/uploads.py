"""Turning an uploaded file into the small JPEG that is kept. These calls block, and importing this loads Pillow."""

import hashlib
import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from rules.common import pictures
from rules.common.pictures import MAX_SIDE, require_small_enough
from rules.refusal import Refusal, require

MAX_PIXELS = 50_000_000
MAX_KEPT = 64 * 2**10
"""Bytes. So a campaign's hundred pictures fit in an export that can be imported."""

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
_LONGEST = 65_535
_PAPER, _SLATE = "#fffdf7", "#2b2633"
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8")
_BAD_DATA = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error)
"""What Pillow's readers raise for a broken file."""

_TOO_MANY_PIXELS = f"That picture is too large: it has over {MAX_PIXELS // 10**6} megapixels. Send a smaller copy."
_DAMAGED = "That picture is damaged or cut short. Save or send it again."


def shrink(upload: bytes) -> tuple[pictures.Image, bytes]:
    """Return an upright, opaque sRGB copy with no metadata, or refuse the file by its cause."""
    try:
        with _opened(upload) as source:
            small = _small(source)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except _BAD_DATA:
        raise Refusal(_DAMAGED) from None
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
    raise Refusal("it is damaged, or is not a picture as the bot keeps them.")


def _named(jpeg: bytes, image: Image.Image) -> pictures.Image:
    return pictures.Image(id=hashlib.sha256(jpeg).hexdigest()[:32], width=image.width, height=image.height)


def _opened(upload: bytes) -> Image.Image:
    """Read the header alone."""
    require_small_enough(len(upload))
    require(upload, "That file is empty. Attach the picture again.")
    is_heif = upload[4:8] == b"ftyp"
    heic = is_heif and any(brand in upload[8:40] for brand in _HEIC_BRANDS)
    require(not heic, "That is a HEIC photo, which I cannot read. Save it as a JPEG, or send a screenshot of it.")
    try:
        source = Image.open(BytesIO(upload), formats=_FORMATS)
    except UnidentifiedImageError:
        began_well = upload.startswith(_SIGNATURES) or upload[8:12] in (b"WEBP", b"avif", b"avis")
        require(not began_well, _DAMAGED)
        raise Refusal("That file is not a picture that I can read. Send a JPEG, PNG, WebP, AVIF or GIF.") from None
    require(source.width * source.height <= MAX_PIXELS, _TOO_MANY_PIXELS)
    require(max(source.size) <= _LONGEST, f"That picture is too long: a side has over {_LONGEST:,} pixels. Crop it.")
    return source


def _small(source: Image.Image) -> Image.Image:
    source.draft(None, (MAX_SIDE, MAX_SIDE))  # A JPEG is then decoded at as little as an eighth of its size.
    source.load()
    image = source
    if image.mode == "I;16":  # Converting would clip it, and turn all but the darkest greys white.
        image = image.point(lambda level: level / 257)
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK"):
        image = image.convert("RGB")
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "RGBA":
        image = _flattened(image)
    if profile := source.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # A profile that is broken, or is for grey, only costs some accuracy.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return Image.frombytes("RGB", image.size, image.convert("RGB").tobytes())  # The pixels, and nothing else.


def _flattened(image: Image.Image) -> Image.Image:
    """Put a transparent picture on paper or, if it is drawn in white, on slate."""
    alpha = image.getchannel("A")
    is_white = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 225
    ground = Image.new("RGB", image.size, _SLATE if is_white else _PAPER)
    ground.paste(image, mask=alpha)
    return ground


def _encoded(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()

"""Whatever people really send comes out as the same picture, or is refused by its cause."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms, ImageOps

from bot.maps.uploads import MAX_KEPT, identify, shrink
from rules.refusal import Refusal
from tests.sketches import index_card, saved

QUARTERS = [(200, 30, 30), (30, 160, 60), (40, 60, 200), (128, 128, 128)]
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "GIF"]


def flag(size=(120, 80), colours=QUARTERS, mode="RGB"):
    image = Image.new(mode, (2, 2))
    image.putdata(colours)
    return image.resize(size, Image.Resampling.NEAREST)


def kept(upload):
    image, jpeg = shrink(upload)
    assert identify(jpeg) == image
    return Image.open(BytesIO(jpeg))


def assert_shows(image, colours):
    spots = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    assert [image.getpixel(spot) for spot in spots] == [pytest.approx(each, abs=10) for each in colours]


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *((kind, "RGB", {}) for kind in FORMATS),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("PNG", "P", {}),
        ("PNG", "RGBA", {}),
        ("PNG", "RGB", {"icc_profile": b"not a profile"}),
        ("JPEG", "RGB", {"exif": b"Exif\0\0garbage"}),
        *((kind, "RGB", {"save_all": True, "append_images": [flag(colours=QUARTERS[::-1])]}) for kind in FORMATS[1:]),
        ("MPO", "RGB", {"save_all": True, "append_images": [flag((30, 20))]}),
    ],
)
def test_every_format_gives_the_same_picture(kind, mode, options):
    image = kept(saved(flag().quantize() if mode == "P" else flag().convert(mode), kind, **options))
    assert image.size == (120, 80)
    assert_shows(image, QUARTERS)


@pytest.mark.parametrize("kind", FORMATS[:4])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(kind, orientation):
    undoing = Image.Exif()
    undoing[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    as_shot = flag((900, 600))
    as_shot.info["exif"] = undoing.tobytes()
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = kept(saved(ImageOps.exif_transpose(as_shot), kind, exif=exif, speed=10, method=0))
    assert image.size == (640, 427)
    assert_shows(image, QUARTERS)


@pytest.mark.parametrize("options", [{}, {"transparency": 7}])
def test_sixteen_bit_greys_keep_their_tones(options):
    upload = saved(flag(colours=[0, 16448, 32896, 65535], mode="I;16"), "PNG", **options)
    assert_shows(kept(upload), [(level,) * 3 for level in (0, 64, 128, 255)])


@pytest.mark.parametrize("kind", FORMATS[1:])
@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), (255, 253, 247)), ((255, 255, 255), (43, 38, 51))])
def test_a_transparent_drawing_gets_a_ground_that_shows_it(kind, ink, ground):
    drawing = flag(colours=[(*ink, 255), *[(0, 0, 0, 0)] * 3], mode="RGBA")
    assert_shows(kept(saved(drawing, kind)), [ink, *[ground] * 3])


@pytest.mark.parametrize(("size", "expected"), [((1, 1), (1, 1)), ((20_000, 4), (640, 1)), ((3, 9000), (1, 640))])
def test_the_tiny_and_the_very_long_are_taken(size, expected):
    assert kept(saved(flag(size), "PNG")).size == expected


@pytest.mark.parametrize("kind", FORMATS[:4])
def test_no_metadata_is_kept(kind):
    exif = Image.Exif()
    exif[0x010F], exif.get_ifd(0x8825)[1] = "Quuxley", "N"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = saved(flag(), kind, exif=exif, comment="Quuxley", xmp=b"Quuxley", icc_profile=profile)
    assert b"Quuxley" in upload
    assert b"Quuxley" not in shrink(upload + b"Quuxley" * (kind != "AVIF"))[1]
    assert all(key.startswith("jfif") for key in kept(upload).info)


def test_even_noise_is_kept_small():
    noise = Image.frombytes("RGB", (640, 640), Random(0).randbytes(640 * 640 * 3))
    assert len(shrink(saved(noise, "PNG"))[1]) <= MAX_KEPT


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")
    )


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"", "empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(99), "not a picture"),
        (b"%PDF-1.7", "not a picture"),
        (b"<svg/>", "not a picture"),
        (saved(flag(), "TIFF"), "not a picture"),
        (bytes(20 * 2**20 + 1), "20 MiB"),
        # These have no pixels, so only the header can have told.
        *((png_header(side, side), "50 megapixels") for side in (7072, 10_000, 60_000)),
        (png_header(1, 10**7), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_rest_is_refused_by_its_cause(upload, cause):
    with pytest.raises(Refusal, match=cause):
        shrink(upload)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_anywhere_is_refused_as_that(kind):
    whole = saved(index_card(0, (200, 120)), kind)
    for length in (14, 30, 100, len(whole) // 2, len(whole) * 9 // 10):
        with pytest.raises(Refusal, match="cut short"):
            shrink(whole[:length])


@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_file_is_refused_or_read_and_never_a_fault(kind):
    whole, rng, refused = saved(index_card(0, (60, 40)), kind), Random(1), 0
    for _ in range(150):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[rng.randrange(min(len(whole), rng.choice((60, 400, 9999))))] = rng.randrange(256)
        try:
            kept(bytes(damaged))
        except Refusal:
            refused += 1
    assert refused

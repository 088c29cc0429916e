"""Whatever people really send comes out as the same picture, or is refused by its cause."""

import struct
import zlib
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageCms, ImageOps

from bot.maps import decoding
from bot.maps.paint.photos import tile
from bot.maps.uploads import identify, shrink
from rules.common.pictures import MAX_KEPT
from rules.refusal import Refusal
from tests.sketches import index_card, saved

QUARTERS = [(200, 30, 30), (30, 160, 60), (40, 60, 200), (128, 128, 128)]
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "GIF"]


def flag(size=(240, 160), colours=QUARTERS, mode="RGB"):
    image = Image.new(mode, (2, 2))
    image.putdata(colours)
    return image.resize(size, Image.Resampling.NEAREST)


def kept(upload):
    image, jpeg = shrink(upload)
    assert identify(jpeg) == image
    return Image.open(BytesIO(jpeg))


def assert_shows(image, colours, within=10):
    spots = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    assert [image.getpixel(spot) for spot in spots] == [pytest.approx(each, abs=within) for each in colours]


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *((kind, "RGB", {}) for kind in FORMATS),
        ("JPEG", "RGB", {"progressive": True}),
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
    assert image.size == (240, 160)
    assert_shows(image, QUARTERS)


@pytest.mark.parametrize("kind", FORMATS[:4])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(kind, orientation):
    undoing = Image.Exif()
    undoing[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    as_shot = flag((240, 160))
    as_shot.info["exif"] = undoing.tobytes()
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = kept(saved(ImageOps.exif_transpose(as_shot), kind, exif=exif, speed=10, method=0))
    assert image.size == (240, 160)
    assert_shows(image, QUARTERS)


def test_cmyk_is_shown_as_it_would_print():
    assert_shows(kept(saved(flag().convert("CMYK"), "JPEG")), QUARTERS, within=75)


@pytest.mark.parametrize("options", [{}, {"transparency": 7}])
def test_sixteen_bit_greys_keep_their_tones(options):
    upload = saved(flag(colours=[0, 16448, 32896, 65535], mode="I;16"), "PNG", **options)
    assert_shows(kept(upload), [(level,) * 3 for level in (0, 64, 128, 255)])


@pytest.mark.parametrize("kind", FORMATS[1:])
@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), (255, 253, 247)), ((255, 255, 255), (43, 38, 51))])
def test_a_transparent_drawing_gets_a_ground_that_shows_it(kind, ink, ground):
    drawing = flag(colours=[(*ink, 255), *[(0, 0, 0, 0)] * 3], mode="RGBA")
    assert_shows(kept(saved(drawing, kind)), [ink, *[ground] * 3])


@pytest.mark.parametrize(("size", "expected"), [((1, 1), (16, 16)), ((20_000, 4), (640, 1)), ((3, 9000), (1, 640))])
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


@pytest.mark.parametrize("side", [16, 24, 64, 100])
def test_a_sprite_keeps_its_own_colours(side):
    rng, palette = Random(side), [(255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 0, 255), (0, 0, 0), (255, 255, 0)]
    sprite = Image.new("RGB", (side, side), "white")
    for spot in ((rng.randrange(side), rng.randrange(side)) for _ in range(400)):
        sprite.putpixel(spot, rng.choice(palette))
    back = kept(saved(sprite, "PNG")).resize(sprite.size, Image.Resampling.NEAREST)
    assert max(ImageChops.difference(back, sprite).tobytes()) <= (4 if side <= 80 else 40)


def test_a_standing_figure_is_cropped_to_the_face():
    figure = Image.new("RGB", (800, 2000), "white")
    figure.paste(QUARTERS[0], (280, 20, 520, 320))
    face = tile(shrink(saved(figure, "PNG"))[1], 80, 80, 0)
    assert [face.getpixel((40, y)) for y in (5, 28)] == [pytest.approx(QUARTERS[0], abs=10)] * 2


def png_header(width, height, colour=2, interlaced=0):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, 8, colour, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT")


def jpeg_header(width, height, **options):
    small = saved(flag(), "JPEG", **options)
    return small.replace(struct.pack(">BHH", 8, 160, 240), struct.pack(">BHH", 8, height, width), 1)


@pytest.mark.parametrize(
    ("kind", "mode", "size", "options"),
    [
        ("JPEG", "RGB", (8160, 6144), {}),
        ("JPEG", "RGB", (4032, 3024), {"progressive": True}),
        ("PNG", "RGBA", (4961, 7016), {"compress_level": 1}),
        ("WEBP", "RGB", (8000, 6000), {"method": 0}),
    ],
)
def test_a_phones_photo_and_a_scan_are_taken(kind, mode, size, options):
    assert_shows(kept(saved(flag(size).convert(mode), kind, **options)), QUARTERS)


def test_a_decoder_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr("bot.maps.uploads.DECODING_SECONDS", 0.001)
    with pytest.raises(Refusal, match="takes too long"):
        shrink(saved(flag(), "PNG"))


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
        *((png_header(side, side), "too many pixels") for side in (10_001, 60_000)),
        (png_header(20_000, 3000, colour=6), "too many pixels"),
        (png_header(5000, 5000, interlaced=1), "too many pixels"),
        (jpeg_header(8000, 6000, progressive=True), "progressive JPEG"),
        (png_header(1, 10**6), "too long"),
        (saved(Image.new("RGBA", (4500, 4500)), "WEBP", method=0), "too many pixels"),
        (saved(Image.new("RGB", (2400, 2400)), "AVIF", speed=10), "too many pixels"),
        (saved(Image.new("P", (5000, 5000)), "GIF"), "too many pixels"),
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
    whole, rng, read = saved(index_card(0, (60, 40)), kind), Random(1), 0
    for _ in range(150):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[rng.randrange(min(len(whole), rng.choice((60, 400, 9999))))] = rng.randrange(256)
        with suppress(decoding.Undecoded):
            read += Image.open(BytesIO(decoding.decode(bytes(damaged), 640))).format == "PNG"
    assert read < 150

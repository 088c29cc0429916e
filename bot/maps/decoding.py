"""Decoding an upload with libvips, as a program of its own: a file goes in, and a small PNG or a cause comes out.

A process gives all its memory back, and a decoder that crashes or hangs takes nothing with it. It imports nothing of
ours, so that it starts quickly and stays small.
"""

import sys
from typing import Any

MAX_COST = 70 * 2**20
"""Bytes of memory, the file's own included."""
MAX_PIXELS, MAX_LENGTH = 100_000_000, 65_535
REFUSED = 3
"""The exit code that goes with a cause."""

_LOADERS = ("Jpeg", "Png", "Webp", "Heif", "Nsgif")
_ROWS_HELD = 2500
_HARD_LIMIT = 256 * 2**20
"""Of address space for data, in case a header lies."""


class Undecoded(Exception):
    """Its one argument names the cause."""


def decode(upload: bytes, side: int) -> bytes:
    """Return an upright sRGB copy that fits in a square."""
    import pyvips  # type: ignore[import-untyped]

    pyvips.concurrency_set(1)
    pyvips.cache_set_max(0)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for each in _LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{each}", False)
    try:
        if upload[4:12] == b"ftypavis":  # libvips reads an animated AVIF's first frame, but does not know its brand.
            upload = upload.replace(b"avis", b"avif", 1)
        source = pyvips.Source.new_from_memory(upload)
        _require_affordable(pyvips.Image.new_from_source(source, ""), upload)
        options = {"option_string": "fail_on=truncated", "size": "down", "output_profile": "srgb"}
        small = pyvips.Image.thumbnail_source(source, side, **options)
        return bytes(small.colourspace("srgb").pngsave_buffer(compression=0, keep="none"))
    except pyvips.Error:
        raise Undecoded("damaged") from None


def _require_affordable(header: Any, upload: bytes) -> None:
    """Work out what decoding would hold. The factors were measured, and `benchmarks.speed files` checks them."""
    kind = header.get("vips-loader").partition("load")[0]
    pixels, depth = header.width * header.height, 2 if header.format == "ushort" else 1
    strip = header.width * min(header.height, _ROWS_HELD) * header.bands * depth
    whole = "interlaced" in header.get_fields()
    if kind == "jpeg":  # It is decoded at as little as an eighth of its size, but a progressive one is held first.
        samples = 2 if header.get("jpeg-chroma-subsample") == "4:2:0" else header.bands
        cost = strip // 8 + whole * pixels * samples * 2
    elif kind == "png":
        cost = strip + whole * pixels * header.bands * depth
    elif kind == "webp":
        cost = pixels * 5 * (header.hasalpha() or b"VP8L" in upload)
    else:
        cost = pixels * (4 if kind == "gif" else 19 * depth) + strip * (kind == "gif")
    if max(header.width, header.height) > MAX_LENGTH:
        raise Undecoded("long")
    if cost + len(upload) > MAX_COST or (kind != "jpeg" and pixels > MAX_PIXELS):
        raise Undecoded("progressive" if kind == "jpeg" and whole else "large")


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        limits = (_HARD_LIMIT, *resource.getrlimit(resource.RLIMIT_DATA))
        resource.setrlimit(resource.RLIMIT_DATA, (min(each for each in limits if each > 0),) * 2)
    try:
        sys.stdout.buffer.write(decode(sys.stdin.buffer.read(), int(sys.argv[1])))
    except Undecoded as cause:
        sys.stdout.write(str(cause))
        sys.exit(REFUSED)

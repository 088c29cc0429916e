"""Zipping a file that is too big to upload, and unpacking one within a limit."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable
from typing import IO, NamedTuple, cast

from rules.refusal import Refusal, require

MIB = 2**20
MAX_PACKED = 10 * MIB
MAX_UNPACKED = 100 * MIB


class Packed(NamedTuple):
    """A file, or a zip of it."""

    content: bytes
    size: int
    """Of the file itself."""


def packed(name: str, pieces: Iterable[bytes], limit: int) -> Packed:
    """Join a file's pieces or, once they pass a limit, zip them as they come. Every system opens a zip by itself."""
    plain, rest = io.BytesIO(), iter(pieces)
    for piece in rest:
        plain.write(piece)
        if plain.tell() > limit:
            break
    else:
        return Packed(plain.getvalue(), plain.tell())
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        with archive.open(name, "w") as member:
            member.write(plain.getbuffer())
            member.writelines(rest)
        (written,) = archive.infolist()
        written.external_attr = 0o644 << 16
    return Packed(content.getvalue(), written.file_size)


def require_importable(size: int) -> None:
    """Refuse a file by its size alone, which is known before it is downloaded."""
    advice = "If it is a .json file, zip it and import the zip."
    require(size <= MAX_PACKED, f"That file is too large: an import takes {MAX_PACKED // MIB} MiB. {advice}")


def unpacked(content: bytes) -> IO[bytes]:
    """Open what a zip or a gzip holds, or the content itself if it is neither. Ask `unpacked_size` first."""
    if content.startswith(b"PK"):
        return _unzipped(content)
    if content.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.GzipFile(fileobj=io.BytesIO(content)))
    return io.BytesIO(content)


def unpacked_size(content: bytes) -> int:
    """Read a file through without keeping it, and refuse one that is damaged or passes the limit."""
    size = 0
    try:
        with unpacked(content) as file:
            while block := file.read(MIB):
                _require_within_limit(size := size + len(block))
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError):
        raise Refusal("That archive is damaged or cut short. Download the export again.") from None
    return size


def _require_within_limit(size: int) -> None:
    require(size <= MAX_UNPACKED, f"That file is too large: unpacked, it is over {MAX_UNPACKED // MIB} MiB.")


def _unzipped(content: bytes) -> IO[bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # macOS adds a hidden twin of every file that it zips.
        found = [
            each
            for each in archive.infolist()
            if each.filename.lower().endswith(".json") and not each.filename.rpartition("/")[2].startswith("._")
        ]
        require(len(found) == 1, f"That zip holds {len(found)} .json files. It must hold just one: the export.")
        require(not found[0].flag_bits & 1, "That zip has a password. Zip the export without one.")
        # Python unpacks the other methods a whole block at a time, however large that comes out.
        ordinary = found[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(ordinary, "That zip uses an unusual compression. Zip the export with the usual one, Deflate.")
        _require_within_limit(found[0].file_size)
        return archive.open(found[0])

"""Zipping a file that is too big to upload, and unpacking one within a limit."""

import gzip
import io
import zipfile
import zlib

from rules.refusal import Refusal, require

MIB = 2**20
MAX_PACKED = 10 * MIB
MAX_UNPACKED = 100 * MIB


def zipped(name: str, content: bytes) -> bytes:
    """Return a zip of one file. Every system opens those without another program."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        member = zipfile.ZipInfo(name)
        member.external_attr = 0o644 << 16
        archive.writestr(member, content, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def require_importable(size: int) -> None:
    """Refuse a file by its size alone, which is known before it is downloaded."""
    advice = "If it is a .json file, zip it and import the zip."
    require(size <= MAX_PACKED, f"That file is too large: an import takes {MAX_PACKED // MIB} MiB. {advice}")


def unpacked(content: bytes) -> bytes:
    """Return what a zip or a gzip holds, or the content itself if it is neither. It stops reading at the limit."""
    try:
        if content.startswith(b"PK"):
            content = _unzipped(content)
        elif content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_UNPACKED + 1)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError):
        raise Refusal("That archive is damaged or cut short. Download the export again.") from None
    _require_within_limit(len(content))
    return content


def _require_within_limit(size: int) -> None:
    require(size <= MAX_UNPACKED, f"That file is too large: unpacked, it is over {MAX_UNPACKED // MIB} MiB.")


def _unzipped(content: bytes) -> bytes:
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
        with archive.open(found[0]) as member:
            return member.read(MAX_UNPACKED + 1)

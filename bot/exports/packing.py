"""Zipping a file that is too big to upload, and unpacking one within a limit."""

import gzip
import zipfile
import zlib
from collections.abc import Iterable
from typing import IO, Any, cast

from bot.store.sizes import MAX_IMPORTED
from rules.messages import _
from rules.refusal import Refusal, require

MIB = 2**20
MAX_PACKED = 25 * MIB
"""Of one uploaded file."""


def pack(file: IO[bytes], name: str, pieces: Iterable[bytes], limit: int) -> bool:
    """Write a file's pieces or, once they pass a limit, a zip of them. Return whether they were zipped."""
    plain, rest = bytearray(), iter(pieces)
    for piece in rest:
        plain += piece
        if len(plain) > limit:
            break
    else:
        file.write(plain)
        return False
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(name, "w") as member:
            member.write(plain)
            member.writelines(rest)
        archive.infolist()[0].external_attr = 0o644 << 16
    return True


def require_importable(size: int) -> None:
    """Refuse a file by its size alone, which is known before it is downloaded."""
    advice = _("If it is a .json file, zip it and import the zip.")
    require(
        size <= MAX_PACKED,
        _("That file is too large: an import takes {n} MiB at a time. {advice}", n=MAX_PACKED // MIB, advice=advice),
    )


class _Borrowed:
    """A file that its reader cannot close, nor take a large piece of: zipfile reads a zip's whole index at once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        require(size <= MIB, _("That zip holds too many files. It must hold just one: the export."))
        return self._file.read(size)

    def close(self) -> None:
        """Leave it open."""


def unpacked(file: IO[bytes]) -> IO[bytes]:
    """Open what a zip or a gzip holds, or the file itself if it is neither. Ask `unpacked_size` first."""
    file.seek(0)
    start, borrowed = file.read(2), cast("IO[bytes]", _Borrowed(file))
    file.seek(0)
    if start == b"PK":
        return _unzipped(borrowed)
    return cast("IO[bytes]", gzip.GzipFile(fileobj=borrowed, mode="rb")) if start == b"\x1f\x8b" else borrowed


def is_small(file: IO[bytes]) -> bool:
    """Whether a file is short work to import. An archive may unpack to anything."""
    file.seek(0)
    return file.read(1) == b"{" and file.seek(0, 2) <= MIB // 4


def unpacked_size(file: IO[bytes]) -> int:
    """Read a file through without keeping it, and refuse one that is damaged or passes the limit."""
    size = 0
    try:
        content = unpacked(file)
        while block := content.read(MIB):
            _require_within_limit(size := size + len(block))
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError):
        raise Refusal(_("That archive is damaged or cut short. Download the export again.")) from None
    return size


def _require_within_limit(size: int) -> None:
    require(size <= MAX_IMPORTED, _("That file is too large: unpacked, it is over {n} MiB.", n=MAX_IMPORTED // MIB))


def _unzipped(file: IO[bytes]) -> IO[bytes]:
    with zipfile.ZipFile(file) as archive:
        # macOS adds a hidden twin of every file that it zips.
        found = [
            each
            for each in archive.infolist()
            if each.filename.lower().endswith(".json") and not each.filename.rpartition("/")[2].startswith("._")
        ]
        require(len(found) == 1, _("That zip holds {n} .json files. It must hold just one: the export.", n=len(found)))
        require(not found[0].flag_bits & 1, _("That zip has a password. Zip the export without one."))
        # Python unpacks the other methods a whole block at a time, however large that comes out.
        ordinary = found[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(ordinary, _("That zip uses an unusual compression. Zip the export with the usual one, Deflate."))
        _require_within_limit(found[0].file_size)
        return archive.open(found[0])

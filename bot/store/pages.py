"""Zeroing the unused space in the pages of a SQLite file. The layout is that of https://sqlite.org/fileformat.html.

A b-tree page has a header and a list of cell offsets at its start, and the cells at its end. SQLite never reads the gap
between them, and leaves old copies of cells there when it moves rows to a neighbouring page.
"""

import struct
from pathlib import Path
from typing import BinaryIO

MOST_PAGES = 2**25
"""Overflow and free-list pages start with a page's number. Below this, its first byte is no b-tree page's type."""

_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
"""By the type in a page's first byte. The first page starts otherwise, and holds only the schema."""
_WAL_HEADER, _FRAME_HEADER = 32, 24


def zero_gaps(file: BinaryIO, page_size: int, first: int, count: int = 1) -> None:
    """Zero the gaps of some pages, numbered from 1. Nothing else may be writing to the file."""
    offset = file.seek((first - 1) * page_size)
    pages = file.read(count * page_size)
    for page in range(0, len(pages), page_size):
        if header := _HEADER_SIZES.get(pages[page]):
            cells, content = struct.unpack_from(">HH", pages, page + 3)
            start, end = page + header + 2 * cells, page + (content or 65536)
            if start < end <= page + page_size and pages[start:end] != (zeroes := bytes(end - start)):
                file.seek(offset + start)
                file.write(zeroes)


def pages_in_wal(wal: Path, page_size: int) -> set[int]:
    """Return the numbers of the pages that a write-ahead log holds."""
    numbers = set()
    with wal.open("rb") as frames:
        frames.seek(_WAL_HEADER)
        while frame := frames.read(_FRAME_HEADER + page_size):
            numbers.add(int.from_bytes(frame[:4]))
    return numbers - {0}

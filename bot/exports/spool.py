"""Files that wait on disk and not in memory, one after another in a single temporary file."""

import os
from dataclasses import dataclass
from typing import IO


@dataclass(frozen=True, slots=True)
class Spooled:
    """A named stretch of a temporary file."""

    name: str
    spool: IO[bytes]
    start: int
    length: int
    heading: bytes = b""
    """What goes before the stretch."""
    alt: str = ""

    @property
    def size(self) -> int:
        return len(self.heading) + self.length

    def read(self) -> bytes:
        self.spool.seek(self.start)
        return self.heading + self.spool.read(self.length)


def spooled(spool: IO[bytes], name: str, content: bytes | bytearray, alt: str = "") -> Spooled:
    """Add a file to the end of a spool."""
    return Spooled(name, spool, spool.seek(0, os.SEEK_END), spool.write(content), alt=alt)

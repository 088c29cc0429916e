"""An export that is too large for one upload: its zip, cut into parts that each start with a line about themselves."""

import hashlib
import weakref
import zlib
from dataclasses import replace
from typing import IO, Annotated, Literal

from pydantic import Field, ValidationError

from bot.exports.spool import Spooled, spooled
from bot.store.sizes import MAX_IMPORTED
from rules.messages import _
from rules.refusal import Refusal, require
from rules.values import Model

_START, _ROOM = b'{"format":"spacebetween-part"', 512
"""How a heading starts, and the most bytes that it takes."""


class _Heading(Model):
    format: Literal["spacebetween-part"] = "spacebetween-part"
    name: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,200}$")]
    export: str
    """A hash of the whole zip."""
    part: Annotated[int, Field(ge=1)]
    of: Annotated[int, Field(ge=2, le=999)]
    crc32: int

    def name_of(self, part: int) -> str:
        return f"{self.name}-part-{part}-of-{self.of}.bin"


def split(whole: Spooled, stem: str, limit: int) -> list[Spooled]:
    """Cut a file into parts of at most `limit` bytes."""
    step, digest, sums = limit - _ROOM, hashlib.sha256(), list[int]()
    starts = range(0, whole.length, step)
    cuts = [replace(whole, start=whole.start + at, length=min(step, whole.length - at)) for at in starts]
    for content in map(Spooled.read, cuts):
        digest.update(content)
        sums.append(zlib.crc32(content))
    parts = []
    for nth, (cut, crc32) in enumerate(zip(cuts, sums, strict=True), 1):
        heading = _Heading(name=stem, export=digest.hexdigest()[:32], part=nth, of=len(cuts), crc32=crc32)
        parts.append(replace(cut, name=heading.name_of(nth), heading=f"{heading.model_dump_json()}\n".encode()))
    return parts


def is_part(file: IO[bytes]) -> bool:
    """Whether a file says that it is a part of an export."""
    file.seek(0)
    return file.read(len(_START)) == _START


class Parts:
    """The parts of one export that have come so far. It closes its spool when it is dropped."""

    def __init__(self, spool: IO[bytes], name: str, first: IO[bytes]) -> None:
        weakref.finalize(self, spool.close)
        self._spool, self._first = spool, _heading_of(name, first)
        self._held: dict[int, Spooled] = {}

    def includes(self, name: str, file: IO[bytes]) -> bool:
        """Whether a file is a part of this export."""
        heading = _heading_of(name, file)
        return (heading.export, heading.of) == (self._first.export, self._first.of) and heading.part <= heading.of

    def add(self, name: str, file: IO[bytes]) -> None:
        """Take a part, or refuse it by its name."""
        require(
            self.includes(name, file),
            _("{name} is a part of another export. All must come from the same one.", name=name),
        )
        heading, content = _heading_of(name, file), file.read()
        require(
            zlib.crc32(content) == heading.crc32, _("{name} is damaged or cut short. Download it again.", name=name)
        )
        if heading.part not in self._held:
            total = len(content) + sum(each.length for each in self._held.values())
            require(
                total <= MAX_IMPORTED,
                _("{name} takes the parts past the {n} MiB of an import.", name=name, n=MAX_IMPORTED >> 20),
            )
            self._held[heading.part] = spooled(self._spool, name, content)

    @property
    def missing(self) -> list[str]:
        return [self._first.name_of(nth) for nth in range(1, self._first.of + 1) if nth not in self._held]

    def join(self, into: IO[bytes]) -> None:
        """Write the zip that the parts were cut from."""
        into.writelines(self._held[nth].read() for nth in sorted(self._held))


def _heading_of(name: str, file: IO[bytes]) -> _Heading:
    require(is_part(file), _("{name} is not a part of an export.", name=name))
    file.seek(0)
    try:
        return _Heading.model_validate_json(file.readline(_ROOM))
    except ValidationError:
        raise Refusal(_("{name} is damaged or cut short. Download it again.", name=name)) from None

"""A finished picture, with its markers and what it left out."""

from dataclasses import dataclass
from typing import Literal

from rules.messages import Wording, joined, plural


@dataclass(frozen=True, slots=True)
class LeftOut:
    """What a picture had no room for. `pairs` counts missing numbers between people who are themselves shown."""

    hometowns: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    pairs: int = 0
    series: int = 0
    places: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.summary)

    @property
    def summary(self) -> Wording:
        """Such as "3 people, 1 pair", or nothing. It holds no user's text."""
        counts = (
            plural(len(self.hometowns), "{n} Hometown", "{n} Hometowns"),
            plural(len(self.places), "{n} place", "{n} places"),
            plural(len(self.people), "{n} person", "{n} people"),
            plural(self.pairs, "{n} pair", "{n} pairs"),
            plural(self.series, "{n} line", "{n} lines"),
        )
        return joined((each for each in counts if each.count), ", ")


@dataclass(frozen=True, slots=True)
class Rendering:
    """An image file. `markers` pairs each marker drawn in it, such as "[1]", with the unescaped text it stands for."""

    data: bytes
    extension: Literal["png", "gif", "webp"]
    markers: tuple[tuple[str, str], ...]
    left_out: LeftOut
    frames: int = 1


class PictureTooLarge(ValueError):
    """Even the smallest time-lapse is over the size allowed."""


@dataclass(frozen=True, slots=True)
class FontSupport:
    """What this computer can letter. Names that need what is missing are drawn as numbered markers."""

    shaping: bool
    """Arabic, Hebrew, Devanagari, Thai and joined emoji. Needs libfribidi."""
    cjk: bool
    """Chinese, Japanese and Korean. Needs Noto Sans CJK."""
    emoji: bool
    """Needs Noto Color Emoji."""

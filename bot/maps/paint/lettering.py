"""Setting a line of text: which face draws each part, in what order, and how much room it takes."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import ceil

import regex

from bot.maps.paint import fonts
from bot.maps.paint.fonts import Typeface
from rules.typed import emoji_as_text

_JOINER, _NON_JOINER, _AS_EMOJI, _KEYCAP = "\u200d", "\u200c", "\ufe0f", "\u20e3"
_MOST_MARKS = 3  # No script we set stacks more on one letter, and more would climb into the next label.
_EAST_ASIAN: tuple[Typeface, ...] = ("cjk", "hangul")
EMOJI_WIDTH = 1.25


@dataclass(frozen=True, slots=True)
class Style:
    """A face and a size."""

    face: Typeface
    size: int


TITLE = Style("bold", 30)
NAME = Style("bold", 25)
FIGURE = Style("bold", 23)
NPC_NAME = Style("italic", 25)
PLAIN = Style("regular", 23)
NOTE = Style("italic", 22)


@dataclass(frozen=True, slots=True)
class Stretch:
    """A stretch of text in one face."""

    text: str
    face: Typeface
    width: float


@dataclass(frozen=True, slots=True)
class Lettering:
    """A line that the fonts can draw. `runs` go from left to right; `above` and `below` its baseline are pixels."""

    text: str
    style: Style
    runs: tuple[Stretch, ...]
    right_to_left: bool
    above: int
    below: int

    @property
    def height(self) -> int:
        return self.above + self.below

    @property
    def width(self) -> int:
        return ceil(sum(run.width for run in self.runs))


def tidy(text: str) -> str:
    """Put text on one line, without the invisible controls that could turn it backwards."""
    spaced = " ".join(unicodedata.normalize("NFC", emoji_as_text(text)).split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf") or _is_glue(c)).strip()


def clusters(text: str) -> list[str]:
    """Split text where it may be cut: never inside an accented letter, a conjunct, a flag or a joined emoji."""
    return regex.findall(r"\X", text)


@lru_cache(maxsize=2048)
def letter(text: str, style: Style) -> Lettering | None:
    """Set tidied text, or return None if it would come out blank, boxed, unjoined or in the wrong order."""
    parts: list[tuple[Typeface, str]] = []
    for cluster in clusters(text):
        face = _face_for(cluster, style.face)
        if face is None:
            return None
        parts.append((face, "".join(c for c in cluster if face == "emoji" or not _is_selector(c))))
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in "\u115f\u1160\u3164\uffa0" for c in text):
        return None

    stretches: list[tuple[Typeface, str]] = []
    for face, group in groupby(parts, key=lambda part: part[0]):
        pieces = [piece for _, piece in group]
        stretches += [(face, piece) for piece in (pieces if face == "emoji" else ["".join(pieces)])]

    strong = [way != "L" for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")]
    # The shaper orders one face's text. Across faces we can only order text that all runs one way.
    if len(stretches) > 1 and len(set(strong)) > 1:
        return None
    right_to_left = bool(strong) and strong[0]
    runs = [Stretch(piece, face, _width(piece, face, style.size, right_to_left)) for face, piece in stretches]
    return Lettering(text, style, tuple(reversed(runs) if right_to_left else runs), right_to_left, *_reach(runs, style))


def own(text: str, style: Style) -> Lettering:
    """Set text that no user typed, which the bundled font can always draw."""
    lettering = letter(text, style)
    if lettering is None:
        raise ValueError(f"The bundled font cannot draw {text!r}.")
    return lettering


def _reach(runs: list[Stretch], style: Style) -> tuple[int, int]:
    above, below = round(style.size * 0.95), round(style.size * 0.25)
    for run in runs:
        # Thai, Devanagari, Arabic and Vietnamese stack marks beyond a Latin line.
        if run.face != "emoji" and any("\u0100" <= character < "\u2000" for character in run.text):
            with fonts.IN_USE:
                _, top, _, bottom = fonts.font(run.face, style.size).getbbox(run.text, anchor="ls")
            above, below = max(above, ceil(-top)), max(below, ceil(bottom))
    return above, below


def _width(text: str, face: Typeface, size: int, right_to_left: bool) -> float:
    if face == "emoji":
        return size * EMOJI_WIDTH
    with fonts.IN_USE:
        return fonts.font(face, size).getlength(text, direction="rtl" if right_to_left else None)


def _face_for(cluster: str, preferred: Typeface) -> Typeface | None:
    if cluster.isascii() and cluster.isprintable():
        return preferred
    visible = "".join(c for c in cluster if not _is_glue(c) and not _is_selector(c))
    if not visible or _is_mark(visible[0]) or any(unicodedata.category(c) == "Co" for c in visible):
        return None
    if not fonts.can_shape() and (len(visible) > 1 or _needs_shaping(visible) or any(map(_is_glue, cluster))):
        return None
    if any(sum(1 for _ in run) > _MOST_MARKS for mark, run in groupby(visible, _is_mark) if mark):
        return None
    pictorial = _KEYCAP in cluster or (_AS_EMOJI in cluster and not cluster[0].isascii())
    faces: tuple[Typeface, ...] = ("emoji", preferred) if pictorial else (preferred, "emoji")
    for face in (*faces, *_EAST_ASIAN):
        if fonts.covers(face, visible) and (face == "emoji" or not any(map(_is_tag, cluster))):
            return face
    return None


def _needs_shaping(character: str) -> bool:
    indic_or_thai = "\u0900" <= character <= "\u0eff"
    return indic_or_thai or _is_flag_half(character) or unicodedata.bidirectional(character) in ("R", "AL", "AN")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _is_glue(character: str) -> bool:
    return character in (_JOINER, _NON_JOINER) or _is_tag(character)


def _is_tag(character: str) -> bool:
    return "\U000e0020" <= character <= "\U000e007f"


def _is_selector(character: str) -> bool:
    return "\ufe00" <= character <= "\ufe0f"


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"

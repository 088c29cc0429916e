"""Fitting users' text into a picture: whole, cut short, or as a numbered marker."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from bot.maps.paint.lettering import Lettering, Style, clusters, letter, own, tidy

_LIKE_A_MARKER = re.compile(r"\[\d+\]")


class Names:
    """The names of one picture. A name keeps its marker wherever it appears, through every frame."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._tidied = {tidy(name) for name in set(names)}
        self._markers: dict[str, str] = {}

    def fit(self, name: str, style: Style, width: float) -> tuple[Lettering, ...]:
        """Set a name within a width. Only a bare marker may be wider than asked."""
        text = tidy(name)
        whole = None if _LIKE_A_MARKER.search(text) else letter(text, style)
        if whole and whole.width <= width:
            return (whole,)
        cut = _cut(whole, width) if whole else None
        if cut and not self._could_be_another(cut, text):
            return (cut,)
        marker = own(self._markers.setdefault(name, f"[{len(self._markers) + 1}]"), style)
        cut = _cut(whole, width - marker.width - style.size / 3) if whole and cut else None
        return (cut, marker) if cut else (marker,)

    def explain(self, drawn: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """List the markers among the texts that were drawn, each with what it stands for."""
        texts = set(drawn)
        return tuple((marker, name) for name, marker in self._markers.items() if marker in texts)

    def _could_be_another(self, cut: Lettering, text: str) -> bool:
        stem = cut.text.removesuffix("…")
        return any(other != text and other.startswith(stem) for other in self._tidied)


def _cut(whole: Lettering, width: float) -> Lettering | None:
    parts = clusters(whole.text)
    # Measuring is slow, so look no further than a generous guess at how much could fit.
    most = min(len(parts), int(1.3 * len(parts) * width / max(whole.width, 1)) + 3)

    def first(count: int) -> Lettering | None:
        return letter("".join(parts[:count]).rstrip(" ,") + "…", whole.style)

    def too_wide(count: int) -> bool:
        lettering = first(count)
        return lettering is None or lettering.width > width

    fitting = bisect_left(range(1, most), True, key=too_wide)
    return first(fitting) if fitting >= 2 else None

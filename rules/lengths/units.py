"""The units of length that players may use, each an exact number of metres."""

from fractions import Fraction
from typing import NamedTuple


class Unit(NamedTuple):
    """A unit's size, how a card writes one and several of it, and its other spellings."""

    metres: Fraction
    one: str
    many: str
    spellings: tuple[str, ...]

    @property
    def templates(self) -> tuple[str, str]:
        return f"{{n}} {self.one}", f"{{n}} {self.many}"


def _unit(metres: str, one: str, many: str, *spellings: str) -> Unit:
    return Unit(Fraction(metres), one, many, spellings)


# The keys are stored in campaigns and exports: add to them, but never rename one.
UNITS = {
    "mm": _unit("0.001", "mm", "mm", "millimetre", "millimeter"),
    "cm": _unit("0.01", "cm", "cm", "centimetre", "centimeter"),
    "dm": _unit("0.1", "dm", "dm", "decimetre", "decimeter"),
    "m": _unit("1", "m", "m", "metre", "meter", "mtr"),
    "km": _unit("1000", "km", "km", "kilometre", "kilometer", "klick", "click"),
    "in": _unit("0.0254", "in", "in", "inch", "inches", '"'),
    "hand": _unit("0.1016", "hand", "hands"),
    "ft": _unit("0.3048", "ft", "ft", "foot", "feet", "'"),
    "cubit": _unit("0.4572", "cubit", "cubits"),
    # The marching step of 30 inches, which is what people mean by "ten paces", and not the Roman double one.
    "pace": _unit("0.762", "pace", "paces"),
    "step": _unit("0.762", "step", "steps"),
    "yd": _unit("0.9144", "yd", "yd", "yard"),
    "fathom": _unit("1.8288", "fathom", "fathoms"),
    "rod": _unit("5.0292", "rod", "rods"),
    "chain": _unit("20.1168", "chain", "chains"),
    "furlong": _unit("201.168", "furlong", "furlongs"),
    "mile": _unit("1609.344", "mile", "miles", "mi", "statute mile"),
    "nautical mile": _unit("1852", "nautical mile", "nautical miles", "nmi", "sea mile"),
    "league": _unit("4828.032", "league", "leagues"),
    "light second": _unit("299792458", "light second", "light seconds"),
    "light minute": _unit("17987547480", "light minute", "light minutes"),
    "AU": _unit("149597870700", "AU", "AU", "astronomical unit"),
    "light year": _unit("9460730472580800", "light year", "light years", "ly", "light yr"),
    # A parsec is 648000/π AU, which no fraction is: this is the nearest metre.
    "parsec": _unit("30856775814913673", "parsec", "parsecs", "pc"),
}

_BY_SPELLING = {
    spelling.lower().replace(" ", ""): key for key, unit in UNITS.items() for spelling in (key, *unit.spellings)
}
SPELLINGS = tuple(spelling for key, unit in UNITS.items() for spelling in (unit.many, *unit.spellings))


def unit_named(words: list[str]) -> str | None:
    """Return the key of the unit that these lower-case words name, in the singular or the plural."""
    name = "".join(words)
    # "ms" is milliseconds, not metres.
    return _BY_SPELLING.get(name) or (_BY_SPELLING.get(name.removesuffix("s")) if len(name) > 2 else None)

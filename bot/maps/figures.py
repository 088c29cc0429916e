"""Numbers of any size, made short enough to draw."""

import math
import re
from fractions import Fraction

from bot.language import said
from rules.messages import Numeral

_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def log10(value: Fraction | int) -> float:
    """The logarithm of a number that may be far too large or small for a float."""
    return math.log10(value.numerator) - math.log10(value.denominator)


def raise_powers(label: str) -> str:
    """Turn "10^61" into "10⁶¹"."""
    return re.sub(r"\^([-−]?[0-9]+)", lambda power: power[1].translate(_RAISED), label)


def figure(number: int) -> str:
    """A count, exact below 100,000 and to two figures from there."""
    if number < 100_000:
        return said(number)
    power = math.floor(log10(number))
    tenths = round(Fraction(number, 10 ** (power - 1)))
    if tenths >= 100:
        tenths, power = 10, power + 1
    return raise_powers(said(Numeral(f"{tenths / 10}×10^{power}")))


def power_of_ten(power: int) -> str:
    """Ten to a power, written out while that is short."""
    if 0 <= power <= 5:
        return said(10**power)
    return said(Numeral(f"{10.0**power:g}")) if -3 <= power < 0 else raise_powers(f"10^{power}")


def has_changed(number: int, old: int | None) -> bool:
    """Whether there is an old number worth showing."""
    return old is not None and old != number


def change(number: int, old: int | None) -> str:
    """A number, after the one it replaced if that was different."""
    return figure(number) if old is None or old == number else f"{figure(old)}→{figure(number)}"

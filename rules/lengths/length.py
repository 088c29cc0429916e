"""A physical distance: exact, and kept in the player's own unit."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Annotated, final

from pydantic import AfterValidator, PlainSerializer, PlainValidator

from rules.lengths.figures import figure
from rules.lengths.units import UNITS
from rules.messages import Message, _
from rules.refusal import Refusal
from rules.values import Model

# Reading digits takes quadratic time, so a stored amount needs some bound. This one is 66,000 doublings away.
MAX_DIGITS = 20_000
_TOO_MANY_DIGITS: int = 10**MAX_DIGITS
_STORED = re.compile(rf"([0-9]{{1,{MAX_DIGITS}}})(?:/([1-9][0-9]{{0,{MAX_DIGITS - 1}}}))?")


def _storable(amount: Fraction | int) -> bool:
    return max(amount.numerator, amount.denominator) < _TOO_MANY_DIGITS


def _read_amount(value: object) -> Fraction:
    # Decimal converts to and from digits without the limit of 4,300 that int has.
    if isinstance(value, str) and (stored := _STORED.fullmatch(value)):
        return Fraction(int(Decimal(stored[1])), int(Decimal(stored[2] or 1)))
    if isinstance(value, Fraction | int) and not isinstance(value, bool) and value >= 0 and _storable(value):
        return Fraction(value)
    raise ValueError(f'an amount is a whole number or a fraction like "48/5", from 0 up, within {MAX_DIGITS:,} digits')


def _write_amount(amount: Fraction) -> str:
    whole = str(Decimal(amount.numerator))
    return whole if amount.denominator == 1 else f"{whole}/{Decimal(amount.denominator)}"


def _known_unit(unit: str) -> str:
    if unit not in UNITS:
        raise ValueError(f"the unit must be one of: {', '.join(UNITS)}")
    return unit


@final
class Length(Model):
    """An exact amount of one unit. Only `str` rounds."""

    amount: Annotated[Fraction, PlainValidator(_read_amount), PlainSerializer(_write_amount, return_type=str)]
    unit: Annotated[str, AfterValidator(_known_unit)]

    @property
    def metres(self) -> Fraction:
        return self.amount * UNITS[self.unit].metres

    @property
    def is_metric(self) -> bool:
        return self.unit in ("mm", "cm", "dm", "m", "km")

    def times(self, factor: Fraction | int) -> "Length":
        """Return this length scaled by a factor of 0 or more."""
        return self if factor == 1 else self._of(self.amount * factor)

    def plus(self, other: "Length") -> "Length":
        """Return the sum, in this length's unit."""
        return self._of(self.amount + other.metres / UNITS[self.unit].metres)

    def _of(self, amount: Fraction) -> "Length":
        if not _storable(amount):
            raise Refusal(
                _("That distance would pass {most} digits. Ask a GM to set it to something nearer.", most=MAX_DIGITS)
            )
        return Length(amount=amount, unit=self.unit)

    @property
    def message(self) -> Message:
        """It in words, to be translated."""
        if not self.amount:
            return _("here")
        shown, (one, many) = figure(self.amount), UNITS[self.unit].templates
        return Message(one, (("n", shown),), many, 1 if shown == "1" else max(ceil(self.amount) % 1000, 2))

    def __str__(self) -> str:
        if not self.amount:
            return "here"
        shown, unit = figure(self.amount), UNITS[self.unit]
        return f"{shown} {unit.one if shown == '1' else unit.many}"

    def __repr__(self) -> str:
        return f"Length(amount={_write_amount(self.amount)!r}, unit={self.unit!r})"

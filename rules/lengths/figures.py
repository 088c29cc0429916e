"""An exact amount as a short figure for a card. Nothing here is ever stored or computed with."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from rules.messages import Message, Numeral, _

_NAMES = {2: _("{n} million"), 3: _("{n} billion"), 4: _("{n} trillion")}
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(amount: Fraction) -> Numeral | Message:
    """Write a non-negative amount as 0.0125, 9.6, 1,600, 1.2 million or 8.0 × 10⁶¹."""
    if amount.denominator == 1 and amount.numerator < 10**6:
        return Numeral(f"{amount.numerator:,}")
    # The size is judged after rounding, so that 999,999.9 becomes "1 million".
    power = _rounded(amount, 6).adjusted()
    if -4 <= power < 6:
        # Two decimals from 1 up: with three, a figure typed back in would read two ways.
        return Numeral(f"{_rounded(amount, max(3, power + 3) if power < 3 else power + 1):,f}")
    short = _rounded(amount, 3)
    if name := _NAMES.get(short.adjusted() // 3):
        return _(name, n=Numeral(f"{short.scaleb(-3 * (short.adjusted() // 3)):f}"))
    lead, _e, exponent = f"{_rounded(amount, 2):.1e}".partition("e")
    return Numeral(f"{lead} × 10{exponent.removeprefix('+').translate(_SUPERSCRIPT)}")


def _rounded(amount: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.normalize(context.divide(amount.numerator, amount.denominator))

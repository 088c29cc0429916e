"""Physical distances: exact, kept in the player's own unit, and read as people type them."""

import re
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator, PlainSerializer, PlainValidator

from rules.refusal import Refusal
from rules.values import Model
from rules.wastes.figures import figure
from rules.wastes.numbers import is_numeric, is_part, read_number, split_sign, tokens
from rules.wastes.units import SPELLINGS, UNITS, unit_named

MAX_TYPED_METRES = 10**30
MIN_TYPED_METRES = Fraction(1, 10**30)
# Reading digits takes quadratic time, so a stored amount needs some bound. This one is 66,000 doublings away.
MAX_DIGITS = 20_000
_TOO_MANY_DIGITS: int = 10**MAX_DIGITS
_STORED = re.compile(rf"([0-9]{{1,{MAX_DIGITS}}})(?:/([1-9][0-9]{{0,{MAX_DIGITS - 1}}}))?")

_EXAMPLES = "such as 16 feet, 1.5 km or half a mile"
_HEDGES = {"about", "around", "roughly", "approx", "approximately", "exactly", "some", "~", "≈"}
_TAILS = {"away", "apart", "off", "long", "wide", "ahead", "back", "up", "down", "north", "south", "east", "west"}
# "5 foot 6" and "1m80": the smaller unit that goes without saying, and the counts of it that can be meant.
_UNSPOKEN = {"ft": ("in", 0, 12), "m": ("cm", 10, 100)}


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


class Length(Model):
    """An exact amount of one unit. Only `str` rounds."""

    amount: Annotated[Fraction, PlainValidator(_read_amount), PlainSerializer(_write_amount, return_type=str)]
    unit: Annotated[str, AfterValidator(_known_unit)]

    @property
    def metres(self) -> Fraction:
        return self.amount * UNITS[self.unit].metres

    def times(self, factor: Fraction | int) -> "Length":
        """Return this length scaled by a factor of 0 or more."""
        return self if factor == 1 else self._of(self.amount * factor)

    def plus(self, other: "Length") -> "Length":
        """Return the sum, in this length's unit."""
        return self._of(self.amount + other.metres / UNITS[self.unit].metres)

    def _of(self, amount: Fraction) -> "Length":
        if not _storable(amount):
            raise Refusal(f"That distance would pass {MAX_DIGITS:,} digits. Ask a GM to set it to something nearer.")
        return Length(amount=amount, unit=self.unit)

    def __str__(self) -> str:
        shown, unit = figure(self.amount), UNITS[self.unit]
        return f"{shown} {unit.one if shown == '1' else unit.many}"

    def __repr__(self) -> str:
        return f"Length(amount={_write_amount(self.amount)!r}, unit={self.unit!r})"


def bare_number(typed: str) -> Fraction | None:
    """Return the value of text that is a number and nothing else. Never refuses: `parse_length` names the cause."""
    try:
        sign, words = _signed_words(typed)
        number = None if words in (["a"], ["an"]) else read_number(words)
    except Refusal:
        return None
    return None if number is None else sign * number


def parse_length(typed: str) -> Length:
    """Read a length above zero. One in several units, such as 5 ft 6 in, is kept in the first."""
    sign, words = _signed_words(typed)
    if not words:
        raise Refusal(f"The length is empty. Type a number and a unit, {_EXAMPLES}.")
    _refuse_non_numbers(words)
    runs = [list(run) for _, run in groupby((word for word in words if word != ","), is_numeric)]
    if not runs or not is_numeric(runs[0][0]):
        raise Refusal(f"That does not start with a number. Type a number and a unit, {_EXAMPLES}.")
    length = last = _term(runs[0], runs[1] if len(runs) > 1 else [])
    for at in range(2, len(runs), 2):
        if at + 1 == len(runs):
            term = _remainder(runs[at], last.unit)
        else:
            term = _term(_without_and(runs[at]), runs[at + 1])
            if UNITS[term.unit].metres >= UNITS[last.unit].metres:
                raise Refusal("That is more than one length. Type one, larger unit first, such as 5 ft 6 in.")
        length, last = length.plus(term), term
    if sign < 0:
        raise Refusal("A length cannot be negative. Type it without the minus.")
    if not length.amount:
        raise Refusal(f"A length cannot be zero. Type one above it, {_EXAMPLES}.")
    if length.metres > MAX_TYPED_METRES:
        raise Refusal("That length is too large. The most you can type is 10³⁰ m.")
    if length.metres < MIN_TYPED_METRES:
        raise Refusal("That length is too small. The least you can type is 10⁻³⁰ m.")
    return length


def _signed_words(typed: str) -> tuple[int, list[str]]:
    words = tokens(typed)
    words = words[1:] if words and words[0] in _HEDGES else words
    return split_sign(words[:-1] if words and words[-1] in _TAILS else words)


def _refuse_non_numbers(words: list[str]) -> None:
    if found := {"nan", "inf", "infinity", "infinite", "∞"}.intersection(words):
        raise Refusal(f"“{min(found)}” is not a number that can be measured. Type a length, {_EXAMPLES}.")
    if {"-", "to", "or"}.intersection(words):
        raise Refusal(f"That looks like a range or a sum. Type one length, {_EXAMPLES}.")
    if {"*", "^", "+", "/", "×", "x", "÷", "(", ")"}.intersection(words):
        raise Refusal(f"Sums, powers and rates are not worked out. Type one plain length, {_EXAMPLES}.")


def _without_and(words: list[str]) -> list[str]:
    return words[1:] if words[0] == "and" and words[1:] else words


def _count(words: list[str]) -> Fraction:
    number = read_number(words)
    if number is None:
        raise Refusal(f"“{' '.join(words)[:40]}” is not a number. Type a number and a unit, {_EXAMPLES}.")
    return number


def _term(count: list[str], name: list[str]) -> Length:
    amount = _count(count)
    if not name:
        raise Refusal(f"That has no unit. Add one, {_EXAMPLES}.")
    unit = unit_named(name)
    if unit is None:
        said = " ".join(name)[:40]
        near = get_close_matches(said, SPELLINGS, n=1, cutoff=0.8)
        fix = f"Did you mean {near[0]}?" if near else "Use one such as feet, yards, miles, m, km, paces or leagues."
        raise Refusal(f"“{said}” is not a unit of length that I know. {fix}")
    return Length(amount=amount, unit=unit)


def _remainder(words: list[str], after: str) -> Length:
    """Read a last number that has no unit of its own: a mile "and a half", or 5 foot "6"."""
    amount = _count(_without_and(words))
    if words[0] == "and" and is_part(words) and amount < 1:
        return Length(amount=amount, unit=after)
    unit, least, limit = _UNSPOKEN.get(after, (after, 0, 0))
    # A fraction alone, as in "5 ft 1/2", could be of either unit.
    if not least <= amount < limit or 0 < amount < 1 or words[-1] in ("a", "an"):
        raise Refusal("The last number has no unit. Add one, as in 5 ft 6 in.")
    return Length(amount=amount, unit=unit)

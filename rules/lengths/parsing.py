"""Lengths as people type them."""

import re
from contextlib import suppress
from difflib import get_close_matches
from fractions import Fraction
from itertools import dropwhile, groupby, takewhile

from rules.language import ENGLISH, Language
from rules.lengths.length import Length
from rules.lengths.numbers import (
    UnclearNumeral,
    is_number,
    is_numeric,
    is_part,
    read_number,
    split_sign,
    tokens,
    without_article,
)
from rules.lengths.units import SPELLINGS, UNITS, unit_named
from rules.messages import Message, Run, Wording, _
from rules.refusal import Ambiguous, Reading, Refusal

MAX_TYPED_METRES = 10**30
MIN_TYPED_METRES = Fraction(1, 10**30)

_EXAMPLES = _("such as 16 feet, 1.5 km or half a mile")
_HEDGES = {"about", "around", "roughly", "approx", "approximately", "exactly", "some", "just", "another", "~", "≈"}
# Words after a length that change nothing. Any others may, as "from Cistern" or "an hour" would, and are asked about.
_TAIL = re.compile(
    r"away|apart|off|long|wide|high|tall|deep|out|further|farther|more|ahead|behind|due|straight|left|right|here|there"
    r"|(up|down|back|for|on|((north|south)?(east|west)|north|south))(wards?)?|[ns][ew]"
    r"|to|towards?|the|of|from|or|so|ish|space|distance|room|ground|road|between|us|them|,"
)
_CHANGES = dict.fromkeys(("+", "plus", "another", "more", "farther", "further"), 1) | dict.fromkeys(
    ("-", "minus", "less", "closer", "nearer"), -1
)
_OPERATORS = {"*", "^", "+", "/", "×", "x", "÷"}
_CLOSERS = (")", "]")
# How far the two sides of "30 ft (9 m)" may differ, as a share of the first.
_ROUNDING = Fraction(1, 10)
# "5 foot 6" and "1m80": the smaller unit that goes without saying, and the counts of it that can be meant.
_UNSPOKEN = {"ft": ("in", 0, 12), "m": ("cm", 10, 100)}


def bare_number(typed: str, language: Language = ENGLISH) -> Fraction | None:
    """Return the value of text that is a number and nothing else. Never refuses: `parse_length` names the cause."""
    try:
        sign, words = _signed_words(_tokens_in(language, typed))
        number = None if words in (["a"], ["an"]) else read_number(words)
    except Refusal:
        return None
    return None if number is None else sign * number


def parse_length(typed: str, language: Language = ENGLISH) -> Length:
    """Read a length above zero. One in several units, such as 5 ft 6 in or 30 ft (9 m), is kept in the first."""
    try:
        return _read(typed, _tokens_in(language, typed))
    except Refusal as refusal:
        refusal.message = language.quoting(refusal.message, typed, "length")
        raise


def parse_change(typed: str, language: Language) -> tuple[int, Length]:
    """Read a length that may be a change: 1 for "+3 km" or "3 km farther", -1 for "3 km closer", or else 0."""
    words = _tokens_in(language, typed)
    tail = [*takewhile(lambda word: _TAIL.fullmatch(word) or (word.isalpha() and word in _CHANGES), reversed(words))]
    if words[1:] and words[0] in _CHANGES:
        sign, words = _CHANGES[words[0]], words[1:]
    elif (changes := [word for word in tail if word in _CHANGES]) and "or" not in tail:
        sign, words = _CHANGES[changes[0]], words[: -len(tail)]
    else:
        return 0, parse_length(typed, language)
    try:
        return sign, _read(typed, words)
    except Ambiguous as unclear:
        signed = [Reading(label, "+-"[sign < 0] + text) for label, text in unclear.readings]
        raise Ambiguous(language.quoting(unclear.message, typed, "length"), typed, signed) from None


def _read(typed: str, words: list[str]) -> Length:
    try:
        return _restated(typed, words) or _length(words)
    except UnclearNumeral as unclear:
        ways = [[reading if word == unclear.digits else word for word in words] for reading in unclear.readings]
        raise _which(unclear.message, typed, *ways) from None
    except Ambiguous:
        raise
    except Refusal:
        if start := _leading_length(words):
            extra = " ".join(words[len(start) :])[:40]
            raise _which(
                _("“{extra}” is no part of a length. Is it just {length}?", extra=extra, length=_length(start)),
                typed,
                start,
            ) from None
        raise


def _tokens_in(language: Language, typed: str) -> list[str]:
    """Where a comma marks decimals, 1,500 is as unclear as 1.500 is anywhere."""
    if language is ENGLISH:
        return tokens(typed)
    words = tokens(language.in_english(" ".join(tokens(typed)), "length"))
    unclear = r"[1-9]\d{0,2},\d{3}" if language.decimal == "," else ""
    return [word.replace(",", ".") if re.fullmatch(unclear, word) else word for word in words]


def _label(words: list[str], text: str) -> Wording:
    with suppress(Refusal):
        return _length(words).message
    return text


def _which(question: Message | Run, typed: str, *ways: list[str]) -> Ambiguous:
    texts = [" ".join(word for word in words if word != ",") for words in ways]
    return Ambiguous(question, typed, map(Reading, map(_label, ways, texts), texts))


def _restated(typed: str, words: list[str]) -> Length | None:
    """Read a length that is said twice, as in "30 ft (9 m)", if the two agree. Ask if they do not."""
    if any(map(is_number, dropwhile(lambda word: word not in _CLOSERS, words))):
        return None  # A number after the brackets belongs to neither side.
    plain = [word for word in words if word not in _CLOSERS]
    for at in range(1, len(plain)):
        marked = plain[at] in ("(", "[", "/", "=", "≈", "or")
        if not marked and (not is_number(plain[at]) or is_numeric(plain[at - 1])):
            continue
        sides = plain[:at], plain[at + marked :]
        first, second = map(_length_if_any, sides)
        if not (first and second):
            continue
        rounding = _ROUNDING if first.unit != second.unit else 0
        agree = abs(first.metres - second.metres) <= first.metres * rounding
        if marked and agree:
            return first
        if marked:
            raise _which(
                _("That is more than one length: {first} and {second}. Which is it?", first=first, second=second),
                typed,
                *sides,
            )
        if agree and UNITS[second.unit].metres < UNITS[first.unit].metres:  # 9 m 30 ft
            total = [*sides[0], "and", *sides[1]]
            raise _which(_("That could be one length said twice, or two to add up."), typed, sides[0], total)
        return None
    return None


def _leading_length(words: list[str]) -> list[str]:
    """Return the words of a length that has only other words after it, and no number."""
    for end in range(len(words) - 1, 1, -1):
        if is_number(words[end]) or words[end] in _OPERATORS:
            break
        if (unit_named(words[end - 1 : end]) or unit_named(words[end - 2 : end])) and _length_if_any(words[:end]):
            return words[:end]
    return []


def _length_if_any(words: list[str]) -> Length | None:
    try:
        return _length(words)
    except UnclearNumeral:
        raise
    except Refusal:
        return None


def _length(words: list[str]) -> Length:
    sign, words = _signed_words(words)
    if not words:
        raise Refusal(_("The length is empty. Type a number and a unit, {examples}.", examples=_EXAMPLES))
    _refuse_non_numbers(words)
    runs = [list(run) for _numeric, run in groupby((word for word in words if word != ","), is_numeric)]
    if not runs or not is_numeric(runs[0][0]):
        raise Refusal(_("That does not start with a number. Type a number and a unit, {examples}.", examples=_EXAMPLES))
    length = last = _term(runs[0], runs[1] if len(runs) > 1 else [])
    for at in range(2, len(runs), 2):
        if at + 1 == len(runs):
            term = _remainder(runs[at], last.unit)
        else:
            term = _term(_without_and(runs[at]), runs[at + 1])
            if UNITS[term.unit].metres >= UNITS[last.unit].metres:
                raise Refusal(_("That is more than one length. Type one, larger unit first, such as 5 ft 6 in."))
        length, last = length.plus(term), term
    if sign < 0:
        raise Refusal(_("A length cannot be negative. Type it without the minus."))
    if not length.amount:
        raise Refusal(_("A length cannot be zero. Type one above it, {examples}.", examples=_EXAMPLES))
    if length.metres > MAX_TYPED_METRES:
        raise Refusal(_("That length is too large. The most you can type is 10³⁰ m."))
    if length.metres < MIN_TYPED_METRES:
        raise Refusal(_("That length is too small. The least you can type is 10⁻³⁰ m."))
    return length


def _signed_words(words: list[str]) -> tuple[int, list[str]]:
    words = words[1:] if words and words[0] in _HEDGES else words[:]
    while words[1:] and _TAIL.fullmatch(words[-1]):
        words.pop()
    sign, words = split_sign(words)
    return sign, without_article(words)


def _refuse_non_numbers(words: list[str]) -> None:
    if found := {"nan", "inf", "infinity", "infinite", "∞"}.intersection(words):
        raise Refusal(
            _(
                "“{word}” is not a number that can be measured. Type a length, {examples}.",
                word=min(found),
                examples=_EXAMPLES,
            )
        )
    if {"-", "to", "or"}.intersection(words):
        raise Refusal(_("That looks like a range or a sum. Type one length, {examples}.", examples=_EXAMPLES))
    if _OPERATORS.intersection(words):
        raise Refusal(
            _("Sums, powers and rates are not worked out. Type one plain length, {examples}.", examples=_EXAMPLES)
        )
    if {"(", ")"}.intersection(words):
        raise Refusal(_("Brackets may hold only the same length in another unit, as in 30 ft (9 m). Leave them out."))


def _without_and(words: list[str]) -> list[str]:
    return words[1:] if words[0] == "and" and words[1:] else words


def _count(words: list[str]) -> Fraction:
    number = read_number(words)
    if number is None:
        raise Refusal(
            _(
                "“{word}” is not a number. Type a number and a unit, {examples}.",
                word=" ".join(words)[:40],
                examples=_EXAMPLES,
            )
        )
    return number


def _term(count: list[str], name: list[str]) -> Length:
    amount = _count(count)
    if not name:
        raise Refusal(_("That has no unit. Add one, {examples}.", examples=_EXAMPLES))
    unit = unit_named(name)
    if unit is None:
        said = " ".join(name)[:40]
        near = get_close_matches(said, SPELLINGS, n=1, cutoff=0.8)
        fix = (
            _("Did you mean {near}?", near=near[0])
            if near
            else _("Use one such as feet, yards, miles, m, km, paces or leagues.")
        )
        raise Refusal(_("“{word}” is not a unit of length that I know. {fix}", word=said, fix=fix))
    return Length(amount=amount, unit=unit)


def _remainder(words: list[str], after: str) -> Length:
    """Read a last number that has no unit of its own: a mile "and a half", or 5 foot "6"."""
    amount = _count(_without_and(words))
    if words[0] == "and" and is_part(words) and amount < 1:
        return Length(amount=amount, unit=after)
    unit, least, limit = _UNSPOKEN.get(after, (after, 0, 0))
    # A fraction alone, as in "5 ft 1/2", could be of either unit.
    if not least <= amount < limit or 0 < amount < 1 or words[-1] in ("a", "an"):
        raise Refusal(_("The last number has no unit. Add one, as in 5 ft 6 in."))
    return Length(amount=amount, unit=unit)

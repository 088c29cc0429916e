from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.lengths.length import MAX_DIGITS, Length
from rules.lengths.parsing import bare_number, parse_length
from rules.lengths.units import UNITS
from rules.refusal import Refusal

READINGS = {
    ("16", "ft"): ["16 feet", "16ft", "16 FT.", " 16\xa0ft ", "１６ ft", "١٦ ft", "+16 ft", "sixteen-foot", "16'"],
    ("11/2", "ft"): ["5'6\"", "5’6”", "5′ 6″", "5'6''", "5'6", "5'-6\"", "5 ft 6 in", "5 ft. 6 in.", "five foot six"],
    ("133/24", "ft"): ["5 feet, 6½ inches", "5 feet and 6 1/2 inches", "5ft.6.5in"],
    ("1000", "ft"): ["1,000 ft", "a thousand feet", "1k ft", "1e3 ft", "10^3 ft", "10³ ft", "about 1000 feet away"],
    ("1000", "m"): ["1 000 m", "1\u2009000\u202fm", "1'000 m", "1000 meters", "1000 metres", "1\u200b000m"],
    ("2001/2", "m"): ["1,000.5 m", "1.000,5 m", "1 000,5 m", "1000.500 m"],
    ("1000000", "m"): ["1.000.000 m", "1,000,000 m", "10,00,000 m", "a million metres"],
    ("9/5", "m"): ["1m80", "1 m 80 cm"],
    ("3/2", "km"): ["1.5 km", "1,5 km", "1,50 kms", "1 km 500 m", "one point five kilometers"],
    ("1/8", "km"): ["0.125 km", "0,125 km", ".125 km", "an eighth of a kilometre"],
    ("3/2", "mile"): ["1 1/2 miles", "1½ mi", "1-1/2 miles", "1¹⁄₂ mi", "a mile and a half", "one and a half miles"],
    ("1/2", "mile"): ["½ mile", "half a mile", "a half-mile", "1/2 a mile", "half of a mile", "1 / 2 mile"],
    ("1/4", "mile"): ["a 1/4 mile", "a quarter mile", "point twenty five miles", "point two five miles"],
    ("3/4", "mile"): ["three quarters of a mile", "three-quarter mile", "¾ mile"],
    ("1", "mile"): ["a mile", "One Mile", "1 mile."],
    ("2000", "mile"): ["2 thousand miles", "two thousand miles", "a couple of thousand miles", "twenty hundred miles"],
    ("1500000", "mile"): ["1.5 million miles", "a million and a half miles", "one and a half million miles"],
    ("500000", "mile"): ["half a million miles", "five hundred thousand miles"],
    ("1225", "yd"): ["one thousand two hundred and twenty-five yards", "one thousand, two hundred twenty five yds"],
    ("10", "yd"): ["ten yards", "10-yard"],
    ("6", "in"): ["half a dozen inches", '6"'],
    ("3", "league"): ["3 leagues", "3. leagues", "3 leagues north"],
    ("10", "pace"): ["10 paces"],
    ("2", "light year"): ["2 light years", "2 light-years", "2 lightyears", "2ly"],
    ("1", "AU"): ["an astronomical unit", "1 A.U."],
    (str(10**30), "m"): ["1e30 m", "1.0 × 10³⁰ m"],
}
REFUSALS = {
    "is not a number": ["3 km a 500 m"],
    "empty": ["", " \u200b "],
    "no unit": ["16", "ten", "5k", "1 km 500", "5 ft 20", "5 ft 1/2", "1 m 5"],
    "not a unit of length": ["5 kg", "3 days", "5 ms", "5 square feet", "a few miles"],
    "Did you mean miles": ["5 milez"],
    "zero": ["0 ft", "0.0 m", "zero miles", "0'0\"", "1/0 m"],
    "negative": ["-5 ft", "−5 ft", "minus five feet", "- 1/2 mile"],
    "not a number": ["nan", "NaN ft", "inf m", "∞ miles", "1.2.3 m", "5 6 ft", "two two miles", "1,2,3 m"],
    "start with a number": ["miles", "far"],
    "not worked out": ["9**9**9 ft", "9^9 ft", "2+2 m", "5 m²", "5 km/h"],
    "range": ["5-6 ft", "5 to 6 ft"],
    "too large": ["1e999999 m", "1e31 m", "1e30 km", "9" * 200 + " ft"],
    "too small": ["1e-999999 m", "1e-31 m"],
    "two ways": ["1.000 m", "12.500 km", "1.609 km"],
    "more than one length": ["5 ft 6 ft", "6 in 5 ft"],
    "characters long": ["1" * 5000 + " m"],
}


def length(amount, unit="mile"):
    return Length(amount=amount, unit=unit)


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in READINGS.items() for typed in ways])
def test_a_length_is_read_as_it_was_meant(typed, meant):
    assert parse_length(typed) == length(*meant)
    assert bare_number(typed) is None


@pytest.mark.parametrize(
    ("typed", "cause"), [(typed, cause) for cause, ways in REFUSALS.items() for typed in ways], ids=lambda v: v[:20]
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_length(typed)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3", 3), ("three", 3), ("+3", 3), ("2.5", 2.5), ("0", 0), ("-1", -1), ("−1", -1), ("1,000", 1000), ("3.", 3)],
)
def test_a_number_alone_is_bare(typed, value):
    assert bare_number(typed) == value


@pytest.mark.parametrize("typed", ["", "a", "and", "-", "nan", "1/0", "1e999999", "1.000", "5 kg", "3 4"])
def test_anything_else_is_not_a_bare_number(typed):
    assert bare_number(typed) is None


def test_scaling_is_exact_and_a_sum_keeps_its_own_unit():
    assert length(16, "ft").times(Fraction(3, 5)) == length("48/5", "ft")
    assert length(16, "ft").times(0) == length(0, "ft")
    assert length(50).plus(length(16, "ft")) == length(50 + Fraction(16, 5280))


def test_the_units_agree_with_their_definitions():
    feet = {"in": Fraction(1, 12), "hand": Fraction(1, 3), "cubit": 1.5, "pace": 2.5, "yd": 3, "fathom": 6}
    feet |= {"rod": 16.5, "chain": 66, "furlong": 660, "mile": 5280, "league": 3 * 5280}
    assert {unit: length(1, unit).metres / Fraction("0.3048") for unit in feet} == feet
    assert length(1, "light year").metres == length(31_557_600, "light second").metres
    assert float(length(1, "parsec").metres / length(1, "AU").metres) == pytest.approx(206_264.806247096, rel=1e-13)


@pytest.mark.parametrize(
    ("amount", "shown"),
    [
        (0, "here"),
        (1, "1 mile"),
        ("1001/1000", "1 mile"),
        ("48/5", "9.6 miles"),
        ("67/12", "5.58 miles"),
        (100, "100 miles"),
        (1600, "1,600 miles"),
        (819_200, "819,200 miles"),
        ("9999999/10", "1 million miles"),
        (1_200_000, "1.2 million miles"),
        (120_000_000, "120 million miles"),
        (999_999_999, "1 billion miles"),
        (10**15 - 1, "1.0 × 10¹⁵ miles"),
        (50 * 2**200, "8.0 × 10⁶¹ miles"),
        ("1/330", "0.00303 miles"),
        (Fraction(1, 3 * 10**400), "3.3 × 10⁻⁴⁰¹ miles"),
        pytest.param(10**5000, "1.0 × 10⁵⁰⁰⁰ miles", id="5000 digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_length_is_shown_short(amount, shown):
    assert str(length(amount)) == shown


@settings(deadline=None)
@given(st.fractions(Fraction(1, 1000), 10**6), st.integers(-15, 6), st.sampled_from(list(UNITS)))
def test_what_a_card_shows_can_be_typed_back_in(amount, power, unit):
    shown = length(amount * Fraction(10) ** power, unit)
    read = parse_length(str(shown))
    assert read.unit == unit
    assert abs(read.amount / shown.amount - 1) <= Fraction(1, 20)


def test_a_length_is_stored_exactly_however_long():
    assert length("48/5", "ft").model_dump_json() == '{"amount":"48/5","unit":"ft"}'
    vast = length(50).times(Fraction(2**20_000, 3**10_000))
    assert Length.model_validate_json(vast.model_dump_json()) == vast
    assert Length.model_validate(vast.model_dump()) == vast
    assert repr(vast).endswith("unit='mile')")


def test_a_length_never_grows_past_what_can_be_read_back():
    longest = length("9" * MAX_DIGITS)
    with pytest.raises(Refusal, match="digits"):
        longest.times(2)


@pytest.mark.parametrize(
    "amount",
    ["1e999999999", "1/0", "-1", -1, "9" * 3_000_000, "1/" + "9" * 3_000_000, "", "nan", "1\n", 1.5, True, None, [1]],
    ids=lambda value: str(value)[:12],
)
def test_a_damaged_amount_fails_validation(amount):
    with pytest.raises(ValidationError):
        length(amount)


def test_an_unknown_stored_unit_fails_validation():
    with pytest.raises(ValidationError):
        length(1, "kg")


PIECES = [*"0159.,/-+'\"½²⁄^e ", "000", " a ", " and ", " of ", " half ", " point ", " million ", " two ", " ft ", "m"]


@settings(max_examples=500, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["", " ft", " m"]))
def test_any_text_is_a_length_or_a_refusal(start, end):
    number = bare_number(start + end)
    with suppress(Refusal):
        read = parse_length(start + end)
        assert 0 < read.metres <= 10**30
        assert number is None
        assert len(str(read)) < 40

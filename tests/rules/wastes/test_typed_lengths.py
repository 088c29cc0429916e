"""Words and second lengths after a typed length, and that no number in one is dropped."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.lengths.parsing import parse_length
from rules.refusal import Ambiguous, Refusal

READINGS = {
    "50 miles": ["50 miles to the north", "50 miles due south-west", "another 50 miles or so", "50 mi NE of here"],
    "16 ft": ["16 feet of space", "16 ft between us", "16 feet further back"],
    "30 ft": ["30 ft (9 m)", "30ft/9m", "30' [9m]", "30 ft (about 9 m) away", "30 feet, or 10 yards", "30 ft = 9.1 m"],
    "5.5 ft": ["5 ft 6 in (1.68 m)", "5 ft 6 in to the left"],
}
QUESTIONS = {
    "30 ft (90 m)": ["30 ft", "90 m"],
    "10 ft or 11 ft": ["10 ft", "11 ft"],
    "9 m, 30 ft": ["9 m", "18.14 m"],
    "1.500 km": ["1,500 km", "1.5 km"],
    "1 mile from Cistern": ["1 mile"],
    "2 light years from home": ["2 light years"],
    "5 miles an hour": ["5 miles"],
    "5 feet closer": ["5 ft"],
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in READINGS.items() for typed in ways])
def test_a_direction_or_a_conversion_changes_nothing(typed, meant):
    assert str(parse_length(typed)) == meant


@pytest.mark.parametrize(("typed", "meanings"), QUESTIONS.items())
def test_an_unclear_length_is_asked_about_and_each_reading_goes_through(typed, meanings):
    with pytest.raises(Ambiguous) as asked:
        parse_length(typed)
    assert asked.value.typed == typed
    assert [str(parse_length(reading.text)) for reading in asked.value.readings] == meanings


@pytest.mark.parametrize("typed", ["30 ft (9 m) and 1/2", "30 ft (9 m) and a half", "30 ft [9 m] 2 in"])
def test_a_number_after_a_conversion_is_not_lost_in_its_rounding(typed):
    with pytest.raises(Refusal):
        parse_length(typed)


def outcome(typed):
    try:
        return parse_length(typed)
    except Refusal:
        return None


JOINS = [" ", ", ", " and ", " (", "/", " or ", " to ", " to the north ", " of space ", " from gate ", "-", " x "]
TERMS = st.tuples(st.integers(1, 40), st.sampled_from([" miles", " km", " m", "m", " yd", " ft", "'", " in"]))
FIRST = st.sampled_from([(30, " ft (9 m)"), (5, " ft 6"), (1, " 1/2 miles")]) | TERMS


@settings(max_examples=500, deadline=None)
@given(
    FIRST, st.lists(st.tuples(st.sampled_from(JOINS), TERMS | st.tuples(st.integers(1, 40), st.just(""))), max_size=2)
)
def test_every_number_in_a_length_is_used_or_refused(first, extras):
    """A number is used if the text no longer reads the same with one that no rounding could hide."""
    typed = "".join(f"{join}{number}{unit}" for join, (number, unit) in [("", first), *extras])
    if read := outcome(typed):
        for number in re.finditer(r"\d+", typed):
            assert outcome(f"{typed[: number.start()]}987654{typed[number.end() :]}") != read
    else:
        assert extras

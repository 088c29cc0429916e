"""Ranges, zones, timestamps and intervals inside a typed time, and that no number in one is dropped."""

import re
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Ambiguous, Refusal
from rules.schedule.recurrence import Weekly, parse_weekly

NOW = datetime(2026, 1, 1, tzinfo=UTC)
LONDON = Weekly(weekday=0, hour=0, zone="Europe/London")
STAMP = "<t:1799434800:F>"  # Friday 8 January 2027, 19:00 UTC

READINGS = {
    "Fridays at 19:00, Europe/London": [
        *("Friday 7pm ~ 10pm", "Friday 7pm, 11pm", "Friday 19〜22", "Friday 7-10pm", "Friday 7pm – 10pm"),
        *(
            "from 7 to 10pm on Friday",
            "fri 7pm 10pm",
            "fri 19h 22h",
            "fri 19h 10pm",
            "fri 19h 22:00",
            "fri 1900 2200",
            "fri 7pm till midnight",
        ),
        *("every week on Friday at 7pm", "once a week, fri 19:00", "Friday 7pm UK time"),
        *(STAMP, f"{STAMP} (<t:1799434800:R>)"),
    ],
    "Fridays at 11:00, Europe/London": ["Friday 11-2pm"],
    "Fridays at 22:00, Europe/London": ["Friday night 10-1", "Friday 22:00-02:00"],
    "Fridays at 19:30, Europe/London": [
        "fri 19 30",
        "fri 19h 30",
        "fri 19 h 30",
        "fri 19,30",
        "fri seven-thirty pm",
        "fri 7:30-10 in the evening",
    ],
    "Fridays at 19:00, America/New_York": ["Friday 7pm EST", "7pm ET Friday", "fri 7-10pm Eastern Time (US & Canada)"],
    "Fridays at 19:00, Europe/Paris": ["Friday 19:00 Paris, France", "Europe/Paris, Friday 19h"],
    "Fridays at 19:00, UTC+2 all year": ["Friday 7pm GMT+2", "Friday 7pm (UTC +02:00)"],
    "Saturdays at 04:00, Asia/Tokyo": [f"{STAMP} JST"],
}
QUESTIONS = {
    "Friday 7": ["Fridays at 19:00", "Fridays at 07:00"],
    "Friday 7-10": ["Fridays at 19:00", "Fridays at 07:00"],
    "Friday 19 22": ["Fridays at 19:00", "Fridays at 19:22"],
    "Friday 19h 22": ["Fridays at 19:00", "Fridays at 19:22"],
    "Friday ten to eight pm": ["Fridays at 19:50", "Fridays at 22:00", "Fridays at 10:00"],
    "Sunday midnight": ["Mondays at 00:00", "Sundays at 00:00"],
    "every other Friday night at 1": ["Every other Saturday at 01:00", "Every other Friday at 01:00"],
    "biweekly Friday 7pm": ["Every other Friday at 19:00", "Fridays at 19:00"],
    f"Bi-weekly {STAMP}": ["Every other Friday at 19:00", "Fridays at 19:00"],
    "Friday 7:30 EST": ["Fridays at 19:30, America/New_York", "Fridays at 07:30, America/New_York"],
    "Friday 7pm MST": ["Fridays at 19:00, America/Denver", "Fridays at 19:00, America/Phoenix"],
}


def weekly(when, zone="", fortnightly=None, usual=LONDON):
    return parse_weekly(when, zone, fortnightly=fortnightly, now=NOW, usual=usual)


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in READINGS.items() for typed in ways])
def test_a_time_is_read_with_all_that_it_says(typed, meant):
    assert str(weekly(typed)) == meant


@pytest.mark.parametrize(("typed", "meanings"), QUESTIONS.items())
def test_an_unclear_time_is_asked_about_and_each_reading_goes_through(typed, meanings):
    with pytest.raises(Ambiguous) as asked:
        weekly(typed)
    assert asked.value.typed == typed
    assert [str(weekly(each.text)).removesuffix(", Europe/London") for each in asked.value.readings] == meanings


def test_the_zone_option_settles_an_abbreviation_that_it_agrees_with():
    assert weekly("Friday 7pm MST", "Phoenix").zone == "America/Phoenix"
    assert weekly("Friday 7pm EST", "Toronto").zone == "America/Toronto"


def test_a_timestamp_needs_no_zone_and_sets_the_weeks_of_a_fortnight():
    assert str(weekly(STAMP, usual=None)) == "Fridays at 19:00, UTC"
    assert weekly(STAMP, "Tokyo", fortnightly=True).anchor == date(2027, 1, 9)


def test_a_fortnight_is_kept_unless_the_words_or_the_option_say_weekly():
    usual = weekly("biweekly Friday 7pm", fortnightly=True)
    assert weekly("Thursday 8pm", usual=usual).anchor == date(2026, 1, 1)
    assert weekly("every week on Friday at 8pm", usual=usual).every == 1
    assert weekly("Friday 8pm", fortnightly=False, usual=usual).every == 1


def outcome(when):
    try:
        return weekly(when)
    except Ambiguous as unclear:
        for reading in unclear.readings:
            weekly(reading.text)  # It must not be asked about again.
        return None
    except Refusal:
        return None


@st.composite
def times(draw):
    """Draw an hour, a minute, and a way to write them that has one meaning."""
    hour, minute = draw(st.integers(0, 23)), draw(st.sampled_from([0, 0, 10, 15, 22, 30]))
    twelve, half = (hour - 1) % 12 + 1, "pm" if hour >= 12 else "am"
    ways = [f"{twelve}:{minute:02}{half}", f"{twelve}.{minute:02} {half}", f"{hour}h{minute:02}"]
    ways += [f"{hour:02}:{minute:02}"] * (hour not in (10, 11)) + [f"{twelve}{half}", f"{hour}h"] * (minute == 0)
    return hour, minute, draw(st.sampled_from(ways))


MARKS = st.sampled_from([" ", " to ", " until ", ", ", " - ", *"-–~〜,;|&*→"])


@settings(max_examples=300, deadline=None)
@given(times(), MARKS, times())
def test_a_second_time_never_changes_the_first(start, mark, end):
    alone = weekly(f"Friday {start[2]}")
    assert (alone.hour, alone.minute) == start[:2]
    assert outcome(f"Friday {start[2]}{mark}{end[2]}") in (alone, None)


@settings(max_examples=500, deadline=None)
@given(times(), st.lists(st.tuples(MARKS, st.integers(0, 60)), max_size=2), st.sampled_from(["", "pm", " GMT+2"]))
def test_every_number_in_a_time_is_used_or_refused(start, extras, ending):
    """A number is used if the text no longer reads the same with 99 in its place."""
    typed = f"Friday {start[2]}{''.join(f'{mark}{number}' for mark, number in extras)}{ending}"
    if read := outcome(typed):
        for number in re.finditer(r"\d+", typed):
            assert outcome(f"{typed[: number.start()]}99{typed[number.end() :]}") != read
    else:
        assert extras or ending == "pm"

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.schedule.recurrence import Weekly, parse_weekly

NOW = datetime(2026, 1, 1, tzinfo=UTC)  # a Thursday

READINGS = {
    "Fridays at 19:00": ["Friday 7pm", "7 PM, fri.", "fri 19", "Friday evening at 7", "friday night seven o’clock"],
    "Fridays at 19:30": ["fri 19:30", "Fri 1930", "fri 730pm", "Fri 19h30", "Friday half past seven pm", "fri-19.30"],
    "Fridays at 19:45": ["a quarter to 8 in the evening on Fridays", "every Friday @ 19:45:00"],
    "Thursdays at 19:30": ["Thursdays at 7.30 p.m.", "thurs seven thirty pm", "Thu ７:３０\u202fPM"],
    "Saturdays at 19:00": ["7pm on Sat", "sat 19h", "sat 7p", "Saturday 1900 hrs"],
    "Sundays at 12:00": ["sunday noon", "Sun 12pm", "sun 12 noon", "Sunday 12:00", "midday Sunday"],
    "Tuesdays at 07:30": ["Tues 07:30", "tue 7h30", "Tuesday morning 7:30", "tue 0730", "tue 7:30 a.m."],
    "Wednesdays at 00:00": ["Weds 12am", "wed 00:00", "wed 0:00"],
    "Every other Monday at 20:00": ["every other Monday 8pm", "Mondays 20:00 fortnightly", "every 2 weeks, mon 8pm"],
}
REFUSALS = {
    "Add am or pm": ["Friday 7", "Friday 7:30", "fri 10.30", "friday at seven", "Friday 12", "fri half past 7"],
    "no day of the week": ["", "7pm", "tomorrow 7pm", "Fryday 7pm"],
    "more than one day": ["Friday or Saturday 7pm"],
    "no time of day": ["Friday", "Friday evening"],
    "either of two days": ["Friday midnight", "Friday 24:00", "Friday night at 1am"],
    "no such time": ["Friday 25:00", "Friday 19:60", "Friday 19am", "Friday 0pm", "Friday morning 7pm"],
    "a date": [
        "Friday 12/25",
        "Friday 15 - 7pm",
        "Thursday 15th",
        "Friday 20 at 19",
        "Friday 20 at noon",
        "Friday 19-15",
    ],
    "cannot read": [
        "Friday teatime",
        "Friday 19:3",
        "Friday 15, 7pm",
        "Friday 20 19:00",
        "Friday 7pm or 8pm",
        "fri 7pm-9pm-11pm",
    ],
    "two time zones": ["Friday 7pm EST"],
    "offset or an end": ["Friday 7pm GMT - 8", "Friday 7pm -8", "Friday 19:00-05:00", "Friday 19:00+02:00"],
    "both every week and": ["weekly on Friday 7pm, fortnightly"],
    "one timestamp": ["<t:1799434800:F> 8pm", "Monday <t:1799434800:t>", "<t:1799434800> <t:1799438400>"],
    "day before": ["Friday quarter to 12am"],
    "characters long": ["Friday " * 100],
}


def weekly(when, zone="Europe/London", fortnightly=False, now=NOW):
    return parse_weekly(when, zone, fortnightly=fortnightly, now=now)


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in READINGS.items() for typed in ways])
def test_a_day_and_time_are_read_as_they_were_meant(typed, meant):
    assert str(weekly(typed)) == f"{meant}, Europe/London"


@pytest.mark.parametrize(
    ("typed", "cause"), [(typed, cause) for cause, ways in REFUSALS.items() for typed in ways], ids=lambda v: v[:24]
)
def test_a_refused_time_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        weekly(typed)


@pytest.mark.parametrize("fortnightly", [False, True])
@pytest.mark.parametrize(
    ("zone", "when", "skipped"),
    [
        ("Europe/London", "Sunday 01:30", {date(2026, 3, 29): "02:30"}),
        ("America/New_York", "Sunday 02:30", {date(2026, 3, 8): "03:30"}),
        ("America/New_York", "Sunday 01:30", {}),
        ("Australia/Lord_Howe", "Sunday 02:15", {date(2026, 10, 4): "02:45"}),
    ],
)
def test_a_year_of_hourly_looks_finds_one_occurrence_a_period(zone, when, skipped, fortnightly):
    schedule = weekly(when, zone, fortnightly)
    found = {schedule.next_after(NOW + timedelta(hours=hour)) for hour in range(24 * 364)}
    local = [moment.astimezone(ZoneInfo(zone)) for moment in sorted(found)]
    assert local[0].date() == date(2026, 1, 4)
    assert {(b.date() - a.date()).days for a, b in pairwise(local)} == {14 if fortnightly else 7}
    assert [f"{moment:%H:%M}" for moment in local] == [skipped.get(moment.date(), when[-5:]) for moment in local]


def test_a_repeated_time_happens_the_first_time_only():
    schedule, first = weekly("Sunday 01:30"), datetime(2026, 10, 25, 0, 30, tzinfo=UTC)
    assert schedule.next_after(first - timedelta(seconds=1)) == first
    assert schedule.next_after(first) == datetime(2026, 11, 1, 1, 30, tzinfo=UTC)


def test_a_fortnight_starts_with_the_next_such_day_and_keeps_its_rhythm_through_a_53_week_year():
    just_missed = datetime(2026, 12, 18, 19, 1, tzinfo=UTC)
    schedule = weekly("Friday 7pm", fortnightly=True, now=just_missed)
    first = schedule.next_after(just_missed)
    assert (first.date(), schedule.next_after(first).date()) == (date(2026, 12, 25), date(2027, 1, 8))
    assert Weekly.model_validate_json(schedule.model_dump_json()) == schedule


def test_a_moment_without_a_zone_is_a_mistake():
    with pytest.raises(ValueError, match="time zone"):
        weekly("Friday 7pm").next_after(NOW.replace(tzinfo=None))


@pytest.mark.parametrize(
    "damage",
    [{"weekday": 7}, {"hour": 24}, {"zone": "../x"}, {"every": 3}, {"every": 2}, {"every": 2, "anchor": "2026-01-01"}],
)
def test_a_damaged_schedule_fails_validation(damage):
    with pytest.raises(ValidationError):
        Weekly.model_validate(weekly("Friday 7pm").model_dump() | damage)


PIECES = [*"01279:.- h", "am", "pm", " night ", " noon ", " half ", " quarter to ", " at ", " every other "]


@settings(max_examples=300, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "Fri " + "".join(pieces)))
def test_any_text_is_a_time_or_a_refusal(when):
    with suppress(Refusal):
        assert NOW < weekly(when).next_after(NOW) <= NOW + timedelta(days=7)
